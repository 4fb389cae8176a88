//! `spielwerk train`.

use anyhow::Result;

/// Tune a bot by self-play
#[derive(clap::Args)]
pub(super) struct Args {
    game: String,
}

pub(super) fn run(args: Args) -> Result<()> {
    Err(super::bad_input(format!("{} has nothing to train", args.game)))
}
