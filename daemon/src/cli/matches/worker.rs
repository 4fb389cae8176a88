//! `spielwerk worker`.

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use spielwerk_arena::nats::Worker;
use spielwerk_engine::Control;
use spielwerk_host::sandbox;
use spielwerk_resources::BotSpec;

use crate::{
    cli::{interrupt::on_interrupt, resources::ResourceArgs},
    complaint::bad_input,
};

/// Play the games of matches and leagues that were started with --nats, until interrupted
///
/// It runs the built-in bots and those given here, and never a path or a command from the queue.
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk worker --nats nats://127.0.0.1:4222 --bot exec:./new --bot exec:./old")]
pub(crate) struct Args {
    /// The NATS server, which needs JetStream; commas part several
    #[arg(long, value_name = "URL")]
    nats: String,
    /// A bot that matches may ask for. Its options and build must be the match's
    #[arg(long = "bot", value_name = "SPEC")]
    bots: Vec<BotSpec>,
    /// A copy of a league's entries, which play in the league's sandbox
    #[arg(long, value_name = "DIR")]
    entries: Option<PathBuf>,
    /// Also play for a league that was started with --trust, whose entries run unconfined
    #[arg(long, requires = "entries")]
    trust: bool,
    /// Games at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    #[command(flatten)]
    resources: ResourceArgs,
}

pub(crate) fn run(Args { nats, bots, entries, trust, concurrency, resources }: Args) -> Result<()> {
    let control = Arc::new(Control::default());
    if let Some(entries) = &entries {
        entries.read_dir().map_err(|error| bad_input(format!("cannot read {}: {error}", entries.display())))?;
        sandbox::check().or_else(|why| if trust { Ok(()) } else { Err(bad_input(why)) })?;
    }
    let resources = resources.load()?;
    let bots = bots.into_iter().map(|bot| resources.locate(bot)).collect();
    let mut worker = Worker::connect(&nats, resources, bots, control.clone())?;
    (worker.entries, worker.trusts_entries) = (entries, trust);
    on_interrupt(move || control.stop())?;
    eprintln!("waiting for games");
    worker.run(concurrency.into());
    Ok(())
}
