//! The flags of `spielwerk train`.

use std::path::PathBuf;

use clap::value_parser;

use crate::cli::args::{RuleArgs, game_names};

/// Train the spielwerk bot's evaluation, or tune the classic bot's values, by self-play
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spielwerk train checkers --rule order=5 --threads 4 --out order5
  spielwerk match checkers --rule order=5 --weights mine=order5/checkers.weights --bot mine --bot spielwerk
  spielwerk train duell --step selfplay --games 500 --shards 10 && spielwerk train duell --step fit
  spielwerk train puff --bot classic --rule bear_off=anywhere --out anywhere.toml")]
pub(in crate::cli) struct Args {
    #[arg(help = game_names())]
    pub(super) game: String,
    #[command(flatten)]
    pub(super) rules: RuleArgs,
    /// The bot to train
    #[arg(long, value_enum, default_value_t)]
    pub(super) bot: Bot,
    /// Take only this step, where a whole run takes all four in each generation
    #[arg(long, value_enum)]
    pub(super) step: Option<Step>,
    /// The generations to train; a folder with fewer is carried on [default: by the game]
    #[arg(long, value_name = "N", conflicts_with = "step", value_parser = value_parser!(u32).range(1..=100_000))]
    pub(super) generations: Option<u32>,
    /// The games of each generation, shard or match, or for classic of the whole run [default: by the game]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
    pub(super) games: Option<u64>,
    /// The shards that --step selfplay adds [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    pub(super) shards: Option<u32>,
    /// How often --step fit goes through the shards [default: 6]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    pub(super) epochs: Option<u32>,
    /// Weights for a new run to start from, or for --step selfplay to play with
    #[arg(long, value_name = "FILE")]
    pub(super) from: Option<PathBuf>,
    /// The same seed gives the same result, on any number of threads [default: 1, or the folder's; for --step selfplay
    /// a fresh one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..1 << 53))]
    pub(super) seed: Option<u64>,
    /// Threads to play and fit on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
    /// The folder for the shards, the checkpoint and the weights [default: GAME-training], or for classic the profile to write
    /// [default: GAME-classic.toml, unless that exists]
    #[arg(long, value_name = "PATH")]
    pub(super) out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(super) enum Bot {
    #[default]
    Spielwerk,
    Classic,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Step {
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
    pub(super) fn threads(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }
}
