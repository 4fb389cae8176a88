//! The `match` job.

use spielwerk_arena::{
    Event, MAX_BOTS, MAX_CONCURRENCY, MAX_GAMES, MAX_OPENINGS, Output, Runner, check_bot_count, summary,
};
use spielwerk_protocol::{Error, ErrorCode, Match, MatchSummary};
use spielwerk_resources::{BotSpec, ConfiguredBot, Location, Resources, lookup, wire::bad_request};

use super::{Job, JobContext, memory::no_hash_memory};

/// Instant games would otherwise spend their time on reports.
const REPORT_INTERVAL_MS: u64 = 50;

pub(super) const LIMITS: [(&str, u64); 4] = [
    ("match_bots", MAX_BOTS as u64),
    ("match_concurrency", MAX_CONCURRENCY),
    ("match_games", MAX_GAMES),
    ("match_openings", MAX_OPENINGS as u64),
];

pub(crate) fn play_match(request: &Match, resources: &Resources) -> Result<Job, Error> {
    // A bot, with its threads and its hash memory.
    let read = |text: &String| {
        let spec: BotSpec = text.parse()?;
        let Location::Named(name) = &spec.location else {
            let message = "a request can only name a bot of the daemon, not a file, a program or a host";
            return Err(bad_request("bot", message));
        };
        let options = ConfiguredBot::new(resources.find(name, &request.game)?, &spec.options)?.options;
        Ok((spec, options.integer::<usize>("threads"), options.integer::<usize>("hash")))
    };
    lookup::find_game(&request.game)?;
    check_bot_count(request.bots.len())?;
    let numbered = request.bots.iter().enumerate();
    let bots = numbered.map(|(place, text)| read(text).map_err(|error| error.at(format_args!("bots[{place}]"))));
    let (specs, threads, hash): (_, Vec<usize>, Vec<usize>) = bots.collect::<Result<_, _>>()?;
    let (runner, threads) = (Runner::new(request, specs, resources)?, threads.into_iter().max().unwrap_or(1));
    Ok(Job::new(move |context, _| run(runner, threads, hash.iter().sum(), context)))
}

/// One game takes that many threads, and that much hash memory.
fn run(mut runner: Runner, threads: usize, hash: usize, context: &JobContext<'_>) -> Result<MatchSummary, Error> {
    let daemon = context.daemon;
    let granted = daemon.extra_threads.take_up_to(runner.concurrency * threads - 1);
    // Fewer games at once give the same result; fewer threads for a bot would not.
    let concurrency = (1 + granted.amount()) / threads;
    if concurrency == 0 {
        return Err(Error::new(
            ErrorCode::Busy,
            format!("a bot needs {threads} threads, and the daemon has fewer free"),
        ));
    }
    let _hash = daemon.hash.take(concurrency * hash).ok_or_else(|| no_hash_memory(concurrency * hash).at("bots"))?;

    runner.concurrency = concurrency;
    let mut reported = None;
    runner.run(&Output::default(), context.control, &mut |event| {
        let (Event::Begun(tally) | Event::Tick(tally)) = event else { return };
        let now = context.elapsed_ms();
        if reported
            .is_none_or(|(pairs, time)| pairs < tally.pairs() && (pairs == 0 || now >= time + REPORT_INTERVAL_MS))
        {
            reported = Some((tally.pairs(), now));
            context.report(summary(tally, false));
        }
    })
}
