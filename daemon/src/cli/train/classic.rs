//! Tuning the `classic` bot's values into a profile.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use anyhow::Result;
use serde_json::json;
use spielwerk_arena::{Output, tune::Tuner};
use spielwerk_engine::Control;
use spielwerk_games::GameState;
use spielwerk_protocol::{Match, Settings, make};
use spielwerk_resources::{Resources, settings_file::SettingsFile};
use spielwerk_train::{
    Margin,
    classic::{BOT, Classic},
    spsa::ROUNDS,
};

use super::{
    args::Args,
    text::{failure, margin_text},
};
use crate::{
    cli::{matches::tune::with_progress, output},
    complaint::bad_input,
};

/// The standard errors in half a 95 % interval.
const Z: f64 = 1.96;
/// With fewer, the profile would be little more than the first guesses.
const MIN_GAMES: u64 = 2 * ROUNDS;

pub(super) fn run(start: &dyn GameState, args: Args) -> Result<()> {
    let (seed, threads) = (args.seed.unwrap_or(1), args.threads());
    let Args { game, step, generations, games, from, out, json, .. } = args;
    if step.is_some() || generations.is_some() || from.is_some() {
        return Err(bad_input("--step, --generations and --from are for the spielwerk bot, not for classic"));
    }
    if games.is_some_and(|games| games < MIN_GAMES) {
        return Err(bad_input(format!("tuning {BOT} takes at least {MIN_GAMES} games")));
    }
    let path = destination(out, &game)?;
    let classic = Rc::new(Classic::new(start).map_err(failure)?);
    let request = make!(Match {
        game: game.clone(),
        rules: Some(start.rules()),
        games: games.or(Some(classic.games)),
        depth: classic.limits.depth,
        seed: Some(seed),
        concurrency: Some(threads),
        // These games are far quicker than measuring their luck.
        luck: Some(false),
    });
    let (bot, scale, control) = (format!("{BOT},hash=1").parse()?, classic.clone(), Control::default());
    let adjust = Box::new(move |parameters: &mut [_]| scale.rescale(parameters));
    let tuner = Tuner { request, bot, parameters: classic.parameters(), resources: Resources::default(), adjust };
    let tuned = with_progress(&tuner, &Output::default(), &control)?;
    let (values, games) = (classic.profile(&tuned.values()).map_err(failure)?, 2 * tuned.pairs);
    let against = |name, others| {
        let runner = tuner.final_match(&tuned, (name, others), Some((games / 20).max(2)))?;
        let first = runner.run(&Output::default(), &control, &mut |_| {})?.standings.swap_remove(0);
        anyhow::Ok(Margin {
            games: first.games,
            points_per_game: first.points_per_game,
            standard_error: first.points_error / Z,
        })
    };
    let (against_guesses, against_defaults) =
        (against("guesses", tuner.start_values())?, against("defaults", Settings::new())?);
    // The values are printed even if they cannot be saved, and saved even if they cannot be printed.
    let saved =
        SettingsFile { game: Some(game.clone()), bot: Some(BOT.to_owned()), movetime: None, values: values.clone() }
            .save(&path)
            .map(output::note_backup);
    if json {
        output::json(&json!({
            "game": game, "rules": start.rules(), "bot": BOT, "games": games, "seed": seed, "options": values,
            "against_guesses": against_guesses, "against_defaults": against_defaults,
            "profile": path.to_string_lossy(),
        }))?;
        return saved;
    }
    let rows: Vec<Vec<String>> = values.iter().map(|(name, value)| vec![name.clone(), value.to_string()]).collect();
    output::line(format_args!("{}\n\nAfter {games} games with seed {seed}:", output::columns(&rows, 1)))?;
    output::line(margin_text(against_guesses, "the first guesses"))?;
    output::line(margin_text(against_defaults, "the defaults"))?;
    saved?;
    output::line(format_args!("Saved as {}", path.display()))
}

/// Finds fault with the path before the work and not after it.
fn destination(out: Option<PathBuf>, game: &str) -> Result<PathBuf> {
    let is_chosen = out.is_some();
    let path = out.unwrap_or_else(|| format!("{game}-{BOT}.toml").into());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if path.is_dir() || !folder.is_dir() {
        Err(bad_input(format!("cannot write {}: --out names a file in a folder that exists", path.display())))
    } else if path.exists() && !is_chosen {
        Err(bad_input(format!("{} exists; name it with --out to replace it", path.display())))
    } else {
        SettingsFile { bot: Some(BOT.to_owned()), ..SettingsFile::default() }.check_place(&path)?;
        Ok(path)
    }
}
