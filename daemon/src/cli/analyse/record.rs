//! The analysis of a record, move by move.

use std::{path::Path, process::ExitCode};

use anyhow::{Context, Result};
use serde_json::json;
use spielwerk_files as files;
use spielwerk_games::Turn;
use spielwerk_protocol::{Client, Go, Import, ImportedGame, Millis, NewGame, Play, Position, Settings, make};
use spielwerk_resources::lookup;

use super::{Args, annotation::annotate, errors::Errors, position::status};
use crate::{cli::output, complaint::bad_input};

/// With its line ends escaped, a file of this size still fits into one request.
const MAX_FILE_BYTES: u64 = 12 << 20;
/// With dice, a search of this depth takes some milliseconds.
const DICE_DEPTH: u32 = 3;

pub(super) fn run(args: &Args, game: Option<&str>, path: &Path) -> Result<ExitCode> {
    if !args.rules.is_empty() {
        return Err(bad_input("a record brings its own rules, so it takes no --rule or --rules"));
    }
    let mut client = args.bot.connect()?;
    let request = make!(Import { text: Some(files::read_text(path, MAX_FILE_BYTES)?), game: game.map(str::to_owned) });
    let imported = client.call(&request).with_context(|| path.display().to_string())?;
    let count = imported.games.len() + imported.errors.len();
    if let Some(index) = args.index.filter(|index| !(1..=count).contains(index)) {
        return Err(bad_input(format!("{} has the games 1 to {count}, not {index}", path.display())));
    }

    let (mut games, mut errors) = (imported.games.iter(), imported.errors.iter().peekable());
    let (mut code, mut all) = (ExitCode::SUCCESS, Errors::default());
    for index in 1..=count {
        let wanted = args.index.is_none_or(|wanted| wanted == index);
        if let Some(error) = errors.next_if(|error| error.index == index) {
            if wanted {
                eprintln!("error: {}: line {}: {}", path.display(), error.line, output::printable(&error.message));
                code = ExitCode::from(2);
            }
        } else if let Some(game) = games.next().filter(|_| wanted) {
            all.add(report(args, &mut client, index, game)?);
        }
    }
    if !args.json && !all.is_empty() {
        output::line(all.text())?;
    }
    Ok(code)
}

fn report(args: &Args, client: &mut Client, index: usize, game: &ImportedGame) -> Result<Errors> {
    let has_dice = lookup::open(&game.game, &Settings::new(), None)?.turn() == Turn::Chance;
    let default = match has_dice {
        true => make!(Go { depth: Some(DICE_DEPTH) }),
        false => make!(Go { movetime: Some(Millis(200.0)) }),
    };
    let search = args.search(&game.game, default)?;
    let (name, rules, position) = (Some(game.game.clone()), Some(game.rules.clone()), Some(game.position.clone()));
    let mut state = client.call(&make!(NewGame { game: name, rules, position: position.clone() }))?;
    let bar = output::progress_bar(game.moves.len() as u64);
    let print = |text: String| if args.json { Ok(()) } else { bar.suspend(|| output::line(text)) };
    let tags = game.tags.iter().map(|(name, value)| format!("  {name}: {}", value.as_str().unwrap_or_default()));
    print(tags.fold(format!("Game {index}"), |text, tag| format!("{text}\n{}", output::printable(&tag))) + "\n")?;

    let width = game.moves.iter().map(String::len).max().unwrap_or(0) + 2;
    let mut annotations = Vec::new();
    for (ply, played) in game.moves.iter().enumerate() {
        let annotation = annotate(client, &search, &state, played)?;
        let side = state.side.map_or_else(String::new, |side| format!("{side:?}"));
        let (mark, comment) = annotation.as_ref().map_or(("", String::new()), |note| (note.mark, note.comment()));
        print(
            format!("{:>4}  {side:<5}  {:<width$}  {comment}", ply + 1, format!("{played}{mark}"))
                .trim_end()
                .to_owned(),
        )?;
        annotations.extend(annotation);
        // `play` refuses the move after a draw that the players did not claim, and only then is the whole game sent.
        state = client.call(&make!(Play { moves: vec![played.clone()] })).or_else(|_| {
            client.call(&make!(Position { position: position.clone(), moves: Some(game.moves[..=ply].to_vec()) }))
        })?;
        bar.inc(1);
    }
    state.outcome.clone_from(&game.outcome);
    print(format!("\n{}\n", status(&state)))?;
    bar.finish_and_clear();
    annotations.first().and_then(|annotation| annotation.notice.as_deref()).inspect(|notice| output::note(notice));
    let errors = Errors::of(index, &game.tags, &annotations);
    if args.json {
        let mut line = json!({ "index": index, "game": game.game, "tags": game.tags, "moves": annotations, "outcome": game.outcome });
        if !errors.is_empty() {
            line["errors"] = errors.json();
        }
        output::json(&line)?;
    }
    Ok(errors)
}
