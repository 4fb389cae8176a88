//! `spielwerk worker`.

use std::sync::Arc;

use anyhow::Result;
use spielwerk_arena::nats::Worker;
use spielwerk_engine::Control;
use spielwerk_resources::BotSpec;

use crate::cli::{interrupt::on_interrupt, resources::ResourceArgs};

/// Play the games of matches that were started with --nats, until interrupted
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
    /// Games at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    #[command(flatten)]
    resources: ResourceArgs,
}

pub(crate) fn run(Args { nats, bots, concurrency, resources }: Args) -> Result<()> {
    let control = Arc::new(Control::default());
    let worker = Worker::connect(&nats, resources.load()?, bots, control.clone())?;
    on_interrupt(move || control.stop())?;
    eprintln!("waiting for games");
    worker.run(concurrency.into());
    Ok(())
}
