//! `spielwerk worker`.

use std::sync::Arc;

use anyhow::Result;
use spielwerk_engine::Control;

use crate::{
    bots::Bots,
    cli::interrupt::on_interrupt,
    matches::{Spec, nats::Worker},
};

/// Play the games of matches that were started with --nats, until interrupted
///
/// It runs the built-in bots and those given here, and never a path or a command from the queue.
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk worker --nats nats://127.0.0.1:4222 --bot exec:./new --bot exec:./old")]
pub(crate) struct Args {
    /// The NATS server, which needs JetStream
    #[arg(long, value_name = "URL")]
    nats: String,
    /// A bot that matches may ask for. Its name, options and build must be the match's
    #[arg(long = "bot", value_name = "SPEC")]
    bots: Vec<Spec>,
    /// Games at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
}

pub(crate) fn run(Args { nats, bots, concurrency }: Args) -> Result<()> {
    let control = Arc::new(Control::default());
    let worker = Worker::connect(&nats, Bots::installed(), bots, control.clone())?;
    on_interrupt(move || control.stop())?;
    eprintln!("waiting for games");
    worker.run(concurrency.into());
    Ok(())
}
