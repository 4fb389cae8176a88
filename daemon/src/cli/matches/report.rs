//! `spielwerk report`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use spielwerk_arena::Merged;

use super::print;
use crate::cli::output;

/// Give the results of one or more matches from their output folders, without playing
///
/// Bots of the same name are one bot, and must be the same build. A game that is in several folders counts once.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spielwerk report test-1
  spielwerk report monday tuesday --out week

Exit status: 0 done or SPRT passed, 2 bad input, 3 SPRT failed, 4 SPRT undecided")]
pub(crate) struct Args {
    /// The --out of a match
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder for the summary, the report and the games [default: DIR if there is one, else none]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(Args { folders, out, json }: Args) -> Result<ExitCode> {
    let (summary, notes) = Merged::open(&folders)?.report(out.as_deref())?;
    notes.iter().for_each(output::note);
    print::result(&summary, json)?;
    Ok(print::verdict_code(&summary))
}
