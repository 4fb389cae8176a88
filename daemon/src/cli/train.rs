//! `spielwerk train`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::value_parser;
use serde_json::{Value, json};
use spielwerk_engine::BotError;
use spielwerk_train::{
    Margin,
    classic::{self, BOT, MIN_GAMES, Request, Tuned},
};

use super::{args::RuleArgs, bad_input, output};
use crate::{commands, settings_file::SettingsFile};

/// Tune the values of the classic bot by self-play, and save them as a profile
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk train puff --rule bear_off=anywhere --out anywhere.toml")]
pub(super) struct Args {
    /// puff or backgammon
    game: String,
    #[command(flatten)]
    rules: RuleArgs,
    /// The games to tune with; a tenth as many more measure the result
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = value_parser!(u64).range(MIN_GAMES..=1 << 32))]
    games: u64,
    /// The same seed gives the same values, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(..1 << 53))]
    seed: u64,
    /// Threads to play on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The profile to write [default: GAME-classic.toml, unless that exists]
    #[arg(long, value_name = "FILE.toml")]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Args { game, rules, games, seed, threads, out, json }: Args) -> Result<()> {
    let start = commands::open(&game, &rules.resolve(&game)?, None)?;
    let path = destination(out, &game)?;
    let bar = output::progress_bar(1000);
    let request = Request { games, seed, threads: threads.into() };
    let tuned = classic::tune(&*start, &request, &|share| bar.set_position((1000.0 * share) as u64));
    bar.finish_and_clear();
    let Tuned { values, games, against_guesses, against_defaults } = tuned.map_err(|error| match error {
        BotError::Game(refusal) => bad_input(refusal),
        failure => failure.into(),
    })?;
    // The values are printed even if they cannot be saved, and saved even if they cannot be printed.
    let saved =
        SettingsFile { game: Some(game.clone()), bot: Some(BOT.to_owned()), values: values.clone() }.save(&path);
    if json {
        output::json(&json!({
            "game": game, "rules": start.rules(), "bot": BOT, "games": games, "seed": seed, "options": values,
            "against_guesses": margin_json(against_guesses), "against_defaults": margin_json(against_defaults),
            "profile": path.to_string_lossy(),
        }))?;
        return saved;
    }
    let rows: Vec<Vec<String>> = values.iter().map(|(name, value)| vec![name.clone(), value.to_string()]).collect();
    output::line(format_args!("{}\n\nAfter {games} games with seed {seed}:", output::columns(&rows, 1)))?;
    for (name, Margin { games, points_per_game, standard_error }) in
        [("first guesses", against_guesses), ("defaults", against_defaults)]
    {
        output::line(format_args!(
            "{points_per_game:+.3} ± {standard_error:.3} points a game against the {name}, in {games} further games"
        ))?;
    }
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
        Ok(path)
    }
}

fn margin_json(Margin { games, points_per_game, standard_error }: Margin) -> Value {
    json!({"games": games, "points_per_game": points_per_game, "standard_error": standard_error})
}
