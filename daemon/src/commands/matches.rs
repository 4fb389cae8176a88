//! The `match` job.

use std::{ops::ControlFlow, sync::Arc};

use spielwerk_arena::{LocalVenue, PairResult, Tally, conduct};
use spielwerk_engine::Control;
use spielwerk_protocol::{Error, ErrorCode, Match, MatchSummary};

use super::{Job, JobContext, memory::no_hash_memory};
use crate::{
    bots::Bots,
    matches::{self, Prepared, Seat, Source, Spec},
    wire::bad_request,
};

/// Instant games would otherwise spend their time on reports.
const REPORT_INTERVAL_MS: u64 = 50;

pub(crate) fn play_match(request: &Match, bots: &Bots) -> Result<Job, Error> {
    let by_name = |text: &String| match text.parse::<Spec>()? {
        spec @ Spec { source: Source::Named(_), .. } => Ok(spec),
        _ => Err(bad_request("bot", "a request can only name a bot of the daemon, not a file, a program or a host")),
    };
    matches::check_bot_count(request.bots.len())?;
    let specs = request
        .bots
        .iter()
        .enumerate()
        .map(|(place, text)| by_name(text).map_err(|error| error.at(format_args!("bots[{place}]"))));
    let prepared = Prepared::new(request, specs.collect::<Result<_, _>>()?, bots)?;
    Ok(Job::new(|context, _| run(prepared, context)))
}

fn run(mut prepared: Prepared, context: &JobContext<'_>) -> Result<MatchSummary, Error> {
    let daemon = context.daemon;
    let amounts = |name, default| {
        let amount =
            move |seat: &Seat| seat.choice.as_ref().map_or(default, |choice| choice.options.integer::<usize>(name));
        prepared.seats.iter().map(amount)
    };
    let (threads, hash) = (amounts("threads", 1).max().unwrap_or(1), amounts("hash", 0).sum::<usize>());
    let granted = daemon.extra_threads.take_up_to(prepared.concurrency * threads - 1);
    // Fewer games at once give the same result; fewer threads for a bot would not.
    let concurrency = (1 + granted.amount()) / threads;
    if concurrency == 0 {
        return Err(Error::new(
            ErrorCode::Busy,
            format!("a bot needs {threads} threads, and the daemon has fewer free"),
        ));
    }
    let _hash = daemon.hash.take(concurrency * hash).ok_or_else(|| no_hash_memory(concurrency * hash).at("bots"))?;

    // The games have a control of their own, since they are also stopped when an SPRT decides.
    let games = Arc::new(Control::default());
    prepared.try_bots(&daemon.bots, &games)?;
    let (plan, host) = (Arc::new(prepared.plan.clone()), Arc::new(prepared.host(&daemon.bots, games)?));
    let mut venue = LocalVenue::new(&plan, host, concurrency).map_err(matches::failure)?;
    let (mut tally, mut reported) = (Tally::new(&plan), None);
    let mut watch = |tally: &Tally, _: Option<&PairResult>| {
        let now = context.elapsed_ms();
        if reported
            .is_none_or(|(pairs, time)| pairs < tally.pairs() && (pairs == 0 || now >= time + REPORT_INTERVAL_MS))
        {
            reported = Some((tally.pairs(), now));
            context.report(matches::summary(tally, &prepared.skipped, false));
        }
        if context.control.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    conduct(&plan, &prepared.openings, &mut venue, None, &mut tally, &mut watch).map_err(matches::failure)?;
    let mut summary = matches::summary(&tally, &prepared.skipped, true);
    summary.time = context.elapsed_ms();
    Ok(summary)
}
