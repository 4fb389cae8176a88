//! `spielwerk bot`.

mod check;
mod list;
mod new;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use spielwerk_host::plugin::{self, HostEvaluation};

/// List the bots, begin one of your own, or test one
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk bot new mybot --lang rust")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    List(list::Args),
    New(new::Args),
    Check(Box<check::Args>),
    /// Load a plugin and serve it on standard input and output, as the daemon's child does
    #[command(hide = true)]
    Host {
        library: PathBuf,
        /// Keep the built-in evaluation from the plugin
        #[arg(long)]
        no_evaluation: bool,
    },
    /// Build the sandbox that the parent has described, and run a bot in it
    #[command(hide = true)]
    Confine,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::List(args) => list::run(args)?,
        Command::New(args) => new::run(args)?,
        Command::Check(args) => return check::run(*args),
        Command::Confine => return Ok(spielwerk_host::sandbox::launch()),
        Command::Host { library, no_evaluation } => {
            plugin::child::serve(&library, if no_evaluation { HostEvaluation::Denied } else { HostEvaluation::Lent })?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
