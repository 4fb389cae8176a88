//! `spielwerk train`.

mod classic;
mod referee;
mod weights;

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use spielwerk_resources::lookup;
use spielwerk_train::{Error, Margin};

use super::args::{RuleArgs, game_names};
use crate::complaint::bad_input;

/// Train the spielwerk bot's evaluation, or tune the classic bot's values, by self-play
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spielwerk train checkers --rule order=5 --threads 4 --out order5
  spielwerk match checkers --rule order=5 --weights mine=order5/checkers.weights --bot mine --bot spielwerk
  spielwerk train duell --step selfplay --games 500 --shards 10 && spielwerk train duell --step fit
  spielwerk train puff --bot classic --rule bear_off=anywhere --out anywhere.toml")]
pub(super) struct Args {
    #[arg(help = game_names())]
    game: String,
    #[command(flatten)]
    rules: RuleArgs,
    /// The bot to train
    #[arg(long, value_enum, default_value_t)]
    bot: Bot,
    /// Take only this step, where a whole run takes all four in each generation
    #[arg(long, value_enum)]
    step: Option<Step>,
    /// The generations to train; a folder with fewer is carried on [default: by the game]
    #[arg(long, value_name = "N", conflicts_with = "step", value_parser = value_parser!(u32).range(1..=100_000))]
    generations: Option<u32>,
    /// The games of each generation, shard or match, or for classic of the whole run [default: by the game]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: Option<u64>,
    /// The shards that --step selfplay adds [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    shards: Option<u32>,
    /// How often --step fit goes through the shards [default: 6]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: Option<u32>,
    /// Weights for a new run to start from, or for --step selfplay to play with
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The same seed gives the same result, on any number of threads [default: 1, or the folder's; for --step selfplay
    /// a fresh one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..1 << 53))]
    seed: Option<u64>,
    /// Threads to play and fit on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The folder for the shards, the checkpoint and the weights [default: GAME-training], or for classic the profile to write
    /// [default: GAME-classic.toml, unless that exists]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Bot {
    #[default]
    Spielwerk,
    Classic,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Step {
    /// Play games with the latest weights, and add them to the folder's shards
    Selfplay,
    /// Fit the checkpoint's net to all shards
    Fit,
    /// Write the checkpoint's net as weights
    Export,
    /// Play the weights against the ones before them
    Match,
}

impl Args {
    fn threads(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }
}

pub(super) fn run(args: Args) -> Result<()> {
    for (is_misplaced, flag, place) in [
        (args.shards.is_some() && args.step != Some(Step::Selfplay), "--shards", "--step selfplay"),
        (args.epochs.is_some() && args.step != Some(Step::Fit), "--epochs", "--step fit"),
        (args.games.is_some() && matches!(args.step, Some(Step::Fit | Step::Export)), "--games", "steps that play"),
    ] {
        if is_misplaced {
            return Err(bad_input(format!("{flag} is for {place}")));
        }
    }
    let start = lookup::open(&args.game, &args.rules.resolve(&args.game)?, None)?;
    match args.bot {
        Bot::Spielwerk => weights::run(&*start, &args),
        Bot::Classic => classic::run(&*start, args),
    }
}

fn failure(error: Error) -> anyhow::Error {
    match error {
        Error::Refused(refusal) | Error::UnfitWeights(refusal) => bad_input(refusal),
        Error::File(error) => error.into(),
        Error::Bot(error) => error.into(),
    }
}

fn margin_text(Margin { games, points_per_game, standard_error }: Margin, opponent: &str) -> String {
    format!("{points_per_game:+.3} ± {standard_error:.3} points a game against {opponent}, in {games} games")
}
