//! The flags of `spielwerk analyse`.

use std::path::PathBuf;

use crate::cli::args::{BotArgs, RuleArgs};

/// Analyse a position, every move of a game record, or a folder of records
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spielwerk analyse checkers --position B:W18,24,27:B10,11,K15 --depth 14
  spielwerk analyse games.pdn --index 3 --threads 2
  spielwerk analyse match.mat --out review.html
  spielwerk analyse matches/ --player Ann")]
pub(in crate::cli) struct Args {
    /// The game, where it cannot be told from the position or the file
    #[arg(value_name = "GAME")]
    pub(super) first: Option<String>,
    /// A game record, or a folder of them; - is standard input
    #[arg(value_name = "FILE", conflicts_with = "position")]
    pub(super) second: Option<String>,
    /// The position, in any format that the game reads [default: the start]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    pub(super) position: Option<String>,
    /// Only this game of the file, counted from 1
    #[arg(long, value_name = "N")]
    pub(super) index: Option<usize>,
    /// Write the findings: as a page if the name ends in .html, else as an annotated record
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
    /// Whose trend a folder shows [default: the player who is in most files]
    #[arg(long, value_name = "NAME")]
    pub(super) player: Option<String>,
    #[command(flatten)]
    pub(super) rules: RuleArgs,
    #[command(flatten)]
    pub(super) bot: BotArgs,
    /// The most plies to look ahead
    #[arg(long, value_name = "N")]
    pub(super) depth: Option<u32>,
    /// The most positions for a search
    #[arg(long, value_name = "N")]
    pub(super) nodes: Option<u64>,
    /// The most time for a search [default: 1000 for a position, 200 for a move of a record, or with dice depth 3]
    #[arg(long, value_name = "MS")]
    pub(super) movetime: Option<f64>,
    /// With dice, play each of the best moves to the end so many times
    #[arg(long, value_name = "GAMES")]
    pub(super) rollout: Option<u32>,
    /// The depth of a rollout's players, from 1 to 4 [default: 1]
    #[arg(long, value_name = "N", requires = "rollout")]
    pub(super) rollout_depth: Option<u32>,
    /// End each game of a rollout after so many throws, with the evaluation
    #[arg(long, value_name = "THROWS", requires = "rollout")]
    pub(super) rollout_truncate: Option<u32>,
    /// Give no more games to a play that is clearly behind
    #[arg(long, requires = "rollout")]
    pub(super) rollout_early_stop: bool,
    /// How many of a position's best moves to show
    #[arg(long, value_name = "N", default_value_t = 3)]
    pub(super) multipv: usize,
    /// Print JSON; for a record, one line for each game
    #[arg(long)]
    pub(super) json: bool,
}
