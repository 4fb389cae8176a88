//! Tuning the `classic` bot's values into a profile.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;
use spielwerk_games::Table;
use spielwerk_train::classic::{self, BOT, Request, Tuned};

use super::{Args, failure, margin_text, referee::play_pair};
use crate::{cli::output, complaint::bad_input, settings_file::SettingsFile};

pub(super) fn run(start: &dyn Table, args: Args) -> Result<()> {
    let (seed, threads) = (args.seed.unwrap_or(1), args.threads());
    let Args { game, step, generations, games, from, out, json, .. } = args;
    if step.is_some() || generations.is_some() || from.is_some() {
        return Err(bad_input("--step, --generations and --from are for the spielwerk bot, not for classic"));
    }
    let path = destination(out, &game)?;
    let bar = output::progress_bar(1000);
    let request = Request { games, seed, threads, referee: play_pair };
    let tuned = classic::tune(start, &request, &|share| bar.set_position((1000.0 * share) as u64));
    bar.finish_and_clear();
    let Tuned { values, games, against_guesses, against_defaults } = tuned.map_err(failure)?;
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
