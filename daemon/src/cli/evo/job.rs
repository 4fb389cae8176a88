//! Waiting for a job that Ctrl-C can stop.

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use spielwerk_protocol::{Command, EvoReason, NamesTournament, Stop};

use super::input::Input;
use crate::cli::{interrupt::on_interrupt, output};

const STEPS: u64 = 1000;

#[derive(clap::Args)]
pub(super) struct JobFlags {
    /// Threads to work with; no result depends on them [default: one a core]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<usize>,
    /// Print the protocol's result
    #[arg(long)]
    pub(super) json: bool,
}

/// Runs a job on the tournament. `show` may draw on the bar, and gives the share of the work that is done.
pub(super) fn watch<C: Command + NamesTournament>(
    input: &mut Input,
    request: C,
    mut show: impl FnMut(&ProgressBar, C::Info) -> f64,
) -> Result<C::Reply> {
    let request = input.request(request);
    let sender = input.client.sender();
    on_interrupt(move || drop(sender.send(&Stop::default())))?;
    let bar = output::progress_bar(STEPS);
    let reply = input.client.watch(&request, |info| bar.set_position((STEPS as f64 * show(&bar, info)) as u64));
    bar.finish_and_clear();
    reply.map_err(|error| input.blame(error))
}

/// A stopped job's result is printed, but a script must not take it for the whole.
pub(super) fn require_done(reason: EvoReason) -> Result<()> {
    if reason == EvoReason::Stopped {
        bail!("stopped early; this is the best so far");
    }
    Ok(())
}
