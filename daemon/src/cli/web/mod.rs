//! `spielwerk web`.

use anyhow::{Result, bail};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<()> {
    bail!("this build has no `web` command")
}
