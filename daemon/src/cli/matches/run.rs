//! `spielwerk match`.

use std::{process::ExitCode, sync::Arc};

use anyhow::{Result, bail};
use spielwerk_arena::Runner;
use spielwerk_engine::Control;
use spielwerk_protocol::{MatchEnd, MatchSummary};

use super::{args::Args, config::Config, print, progress::Progress};
use crate::cli::interrupt::on_interrupt;

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (resources, json) = (args.resources.load()?, args.json);
    let Config { request, specs, output } = Config::new(args, &resources)?;
    let runner = Runner::new(&request, specs, &resources)?;
    let control = Arc::new(Control::default());
    let interrupted = control.clone();
    on_interrupt(move || interrupted.stop())?;
    let mut progress = Progress::new(json);
    let summary = runner.run(&output, &control, &mut |event| progress.hear(event))?;
    exit_code(&summary, output.folder.is_some())
}

fn exit_code(summary: &MatchSummary, is_resumable: bool) -> Result<ExitCode> {
    let advice = if is_resumable { "the same command resumes the match" } else { "a match with --out can be resumed" };
    match summary.reason {
        Some(MatchEnd::Stopped) => bail!("interrupted after {} games; {advice}", summary.games),
        _ => Ok(print::verdict_code(summary)),
    }
}
