//! `spielwerk match`.

mod args;
mod config;
mod openings;
mod print;
pub(super) mod worker;

use std::{
    ops::ControlFlow,
    process::ExitCode,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
pub(super) use args::Args;
use spielwerk_arena::{LocalVenue, PairResult, Tally, Venue, conduct};
use spielwerk_engine::Control;
use spielwerk_protocol::{MatchEnd, MatchSummary, Verdict};

use self::{config::Config, print::Progress};
use super::{interrupt::on_interrupt, output};
use crate::{
    bots::Bots,
    matches::{self, Prepared, folder::Folder, nats::NatsVenue},
};

const SPRT_FAILED: u8 = 3;
const SPRT_UNDECIDED: u8 = 4;
const REFRESH: Duration = Duration::from_millis(200);

pub(super) fn run(args: Args) -> Result<ExitCode> {
    args.bot_files.install()?;
    let (started, bots, json) = (Instant::now(), Bots::installed(), args.json);
    let Config { request, specs, tables, out, nats } = Config::new(args)?;
    let mut prepared = Prepared::new(&request, specs, &bots)?;
    prepared.plan.tables = tables;
    let mut folder = out.as_deref().map(Folder::open).transpose()?;
    if let Some(folder) = &folder {
        prepared.plan.seed = request.seed.or(folder.journal.plan().map(|plan| plan.seed)).unwrap_or(prepared.plan.seed);
        prepared.seats.iter_mut().enumerate().for_each(|(place, seat)| seat.log = Some(folder.log(place, &seat.name)));
    }
    let control = Arc::new(Control::default());
    let interrupted = control.clone();
    on_interrupt(move || interrupted.stop())?;
    prepared.try_bots(&bots, &control)?;
    prepared.skipped.values().for_each(|cause| eprintln!("warning: left out: {}", output::printable(cause)));
    prepared.notices.iter().for_each(|(bot, notice)| output::note(format_args!("{bot}: {notice}")));
    if folder.is_some() || nats.is_some() {
        prepared.note_builds();
    }

    let (plan, host) = (Arc::new(prepared.plan.clone()), Arc::new(prepared.host(&bots, control.clone())?));
    let mut tally = folder.as_mut().map_or_else(|| Ok(Tally::new(&plan)), |folder| folder.resume(&plan))?;
    if !tally.is_complete() {
        let mut venue: Box<dyn Venue> = match &nats {
            Some(url) => Box::new(NatsVenue::connect(url, &plan, prepared.concurrency)?),
            None => Box::new(LocalVenue::new(&plan, host.clone(), prepared.concurrency).map_err(matches::failure)?),
        };
        let (mut progress, mut shown) = (Progress::new(&tally), Instant::now());
        let mut watch = |tally: &Tally, counted: Option<&PairResult>| {
            counted.into_iter().for_each(|result| progress.note_forfeits(result));
            if shown.elapsed() >= REFRESH {
                shown = Instant::now();
                progress.show(&matches::summary(tally, &prepared.skipped, false));
            }
            if control.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let journal = folder.as_mut().map(|folder| &mut folder.journal);
        conduct(&plan, &prepared.openings, &mut *venue, journal, &mut tally, &mut watch).map_err(matches::failure)?;
    }

    let mut summary = matches::summary(&tally, &prepared.skipped, true);
    summary.time = started.elapsed().as_millis() as u64;
    // The verdict and the files must not depend on whether anybody still reads the output.
    let _closed_pipe = if json { output::json(&summary) } else { output::line(print::summary(&summary)) };
    if let Some(folder) = &mut folder {
        folder.write_reports(&tally, &*host, &summary)?;
    }
    exit_code(&summary, folder.is_some())
}

fn exit_code(summary: &MatchSummary, resumable: bool) -> Result<ExitCode> {
    match (summary.reason, summary.sprt.as_ref().map(|sprt| sprt.verdict)) {
        (Some(MatchEnd::Stopped), _) if resumable => {
            bail!("interrupted after {} games; the same command resumes the match", summary.games)
        }
        (Some(MatchEnd::Stopped), _) => {
            bail!("interrupted after {} games; a match with --out can be resumed", summary.games)
        }
        (_, None | Some(Verdict::Pass)) => Ok(ExitCode::SUCCESS),
        (_, Some(Verdict::Fail)) => Ok(SPRT_FAILED.into()),
        (_, Some(_)) => Ok(SPRT_UNDECIDED.into()),
    }
}
