//! The analysis of a record, move by move.

use std::{path::Path, process::ExitCode};

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::json;
use spielwerk_protocol::{
    Client, Color, Decision, Go, Import, ImportedGame, Line, NewGame, Position, State, Turn, make,
};

use super::{Args, position::status, verdict};
use crate::cli::{self, bad_input, files, output};

/// With its line ends escaped, a file of this size still fits into one request.
const MAX_FILE_BYTES: u64 = 12 << 20;
/// The losses, in the bot's unit, that earn a move its mark.
const MARKS: [(f64, &str); 3] = [(0.8, "??"), (0.3, "?"), (0.12, "?!")];

/// A move that somebody chose.
#[derive(Serialize)]
struct Annotation {
    ply: usize,
    side: Color,
    #[serde(rename = "move")]
    played: String,
    /// From the mover's view.
    score: f64,
    mate_plies: Option<i32>,
    bestmove: String,
    best_score: f64,
    best_mate_plies: Option<i32>,
    /// How much worse the move is than the best; none where a proven result changes, as that has no size.
    loss: Option<f64>,
    mark: &'static str,
    depth: u32,
}

pub(super) fn run(args: &Args, game: Option<&str>, path: &Path) -> Result<ExitCode> {
    if !args.rules.is_empty() {
        return Err(bad_input("a record brings its own rules, so it takes no --rule or --rules"));
    }
    let mut client = cli::connect()?;
    let request = make!(Import { text: Some(files::read_text(path, MAX_FILE_BYTES)?), game: game.map(str::to_owned) });
    let imported = client.call(&request).with_context(|| path.display().to_string())?;
    let count = imported.games.len() + imported.errors.len();
    if let Some(index) = args.index.filter(|index| !(1..=count).contains(index)) {
        return Err(bad_input(format!("{} has the games 1 to {count}, not {index}", path.display())));
    }

    let (mut games, mut errors) = (imported.games.iter(), imported.errors.iter().peekable());
    let mut code = ExitCode::SUCCESS;
    for index in 1..=count {
        let wanted = args.index.is_none_or(|wanted| wanted == index);
        if let Some(error) = errors.next_if(|error| error.index == index) {
            if wanted {
                eprintln!("error: {}: line {}: {}", path.display(), error.line, output::printable(&error.message));
                code = ExitCode::from(2);
            }
        } else if let Some(game) = games.next().filter(|_| wanted) {
            report(args, &mut client, index, game)?;
        }
    }
    Ok(code)
}

fn report(args: &Args, client: &mut Client, index: usize, game: &ImportedGame) -> Result<()> {
    let search = args.search(&game.game, 200.0)?;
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
        // Not `play`, which would refuse the moves after a draw that the players did not claim.
        state =
            client.call(&make!(Position { position: position.clone(), moves: Some(game.moves[..=ply].to_vec()) }))?;
        bar.inc(1);
    }
    state.outcome.clone_from(&game.outcome);
    print(format!("\n{}\n", status(&state)))?;
    bar.finish_and_clear();
    if args.json {
        output::json(
            &json!({ "index": index, "game": game.game, "tags": game.tags, "moves": annotations, "outcome": game.outcome }),
        )?;
    }
    Ok(())
}

fn annotate(client: &mut Client, search: &Go, state: &State, played: &str) -> Result<Option<Annotation>> {
    let (Turn::White | Turn::Black, Some(side)) = (state.turn, state.side) else { return Ok(None) };
    let first_line = |decision: Decision| decision.analysis.lines.into_iter().next().context("the bot named no move");
    let decision = client.call(search)?;
    let depth = decision.analysis.depth;
    let mut best = first_line(decision)?;
    let mut own = best.clone();
    if best.text != played {
        // The two are compared in one search, since scores of different depths differ by chance.
        let mut duel = search.clone();
        (duel.searchmoves, duel.multipv) = (Some(vec![best.text.clone(), played.to_owned()]), Some(2));
        let lines = client.call(&duel)?.analysis.lines;
        own =
            lines.iter().find(|line| line.text == played).context("the bot left out the move that was played")?.clone();
        best = lines.into_iter().next().filter(|line| line.score > own.score).unwrap_or_else(|| own.clone());
    }
    let loss = loss(&best, &own);
    Ok(Some(Annotation {
        ply: state.ply + 1,
        side,
        played: own.text,
        score: own.score,
        mate_plies: own.mate_plies,
        bestmove: best.text,
        best_score: best.score,
        best_mate_plies: best.mate_plies,
        loss,
        mark: MARKS.iter().find(|(least, _)| loss.is_none_or(|loss| loss >= *least)).map_or("", |(_, mark)| mark),
        depth,
    }))
}

fn loss(best: &Line, own: &Line) -> Option<f64> {
    match (best.mate_plies.map(i32::signum), own.mate_plies.map(i32::signum)) {
        (None, None) => Some(((best.score - own.score) * 1e6).round() / 1e6),
        (before, after) => (before == after).then_some(0.0),
    }
}

impl Annotation {
    fn comment(&self) -> String {
        let own = verdict(self.score, self.mate_plies);
        if self.bestmove == self.played {
            return format!("{own:>7}");
        }
        format!("{own:>7}  best {} {}", self.bestmove, verdict(self.best_score, self.best_mate_plies))
    }
}
