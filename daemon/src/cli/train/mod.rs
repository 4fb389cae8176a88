//! `spielwerk train`.

mod classic;
mod weights;

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use spielwerk_engine::BotError;
use spielwerk_train::Margin;

use super::{
    args::{RuleArgs, game_names},
    bad_input,
};
use crate::lookup;

/// Train the spielwerk bot's evaluation, or tune the classic bot's values, by self-play
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spielwerk train checkers --rule order=5 --threads 4 --out order5
  spielwerk match checkers --rule order=5 --weights mine=order5/checkers.weights --bot mine --bot spielwerk
  spielwerk train puff --bot classic --rule bear_off=anywhere --out anywhere.toml")]
pub(super) struct Args {
    #[arg(help = game_names())]
    game: String,
    #[command(flatten)]
    rules: RuleArgs,
    /// The bot to train
    #[arg(long, value_enum, default_value_t)]
    bot: Pupil,
    /// The generations to train; a folder with fewer is carried on [default: by the game]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    generations: Option<u32>,
    /// The games of each generation, or for classic of the whole run [default: by the game]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: Option<u64>,
    /// Weights for a new run to start from
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The same seed gives the same result, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(..1 << 53))]
    seed: u64,
    /// Threads to play on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The folder for the weights and the checkpoint [default: GAME-training], or for classic the profile to write
    /// [default: GAME-classic.toml, unless that exists]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Pupil {
    #[default]
    Spielwerk,
    Classic,
}

pub(super) fn run(args: Args) -> Result<()> {
    let start = lookup::open(&args.game, &args.rules.resolve(&args.game)?, None)?;
    match args.bot {
        Pupil::Spielwerk => weights::run(&*start, args),
        Pupil::Classic => classic::run(&*start, args),
    }
}

fn failure(error: BotError) -> anyhow::Error {
    match error {
        BotError::Game(refusal) => bad_input(refusal),
        failure => failure.into(),
    }
}

fn margin_text(Margin { games, points_per_game, standard_error }: Margin, opponent: &str) -> String {
    format!("{points_per_game:+.3} ± {standard_error:.3} points a game against {opponent}, in {games} games")
}
