//! The `perft` job.

use spielwerk_engine::perft;
use spielwerk_games::GameState;
use spielwerk_protocol::{Error, ErrorCode, NamesPosition, Perft, PerftCount, PerftProgress, Reason, make};
use spielwerk_resources::{bounds::within, wire};

use super::{Job, JobContext, Session, memory::no_hash_memory};

pub(super) const MAX_PERFT_DEPTH: u32 = 100;
/// A count that is over sooner needs no `info`, and none needs more than ten a second.
const REPORT_INTERVAL_MS: u64 = 100;

impl Session {
    pub(crate) fn perft(&self, request: &Perft) -> Result<Job, Error> {
        let state = self.query(request.place())?.without_history().map_err(wire::game_error)?;
        within("depth", request.depth.max(1).into(), MAX_PERFT_DEPTH.into())?;
        let threads = within("threads", request.threads.unwrap_or(1) as u64, 1024)? as usize;
        let wanted = perft::Request { depth: request.depth, threads, hash: request.hash.unwrap_or(0) };
        let (divide, extra_bytes) = (request.divide == Some(true), state.bytes());
        let mut job = Job::new(move |context, _| count(&*state, wanted, divide, context));
        job.extra_bytes = extra_bytes;
        Ok(job)
    }
}

fn count(
    state: &dyn GameState,
    wanted: perft::Request,
    divide: bool,
    context: &JobContext<'_>,
) -> Result<PerftCount, Error> {
    let _hash = context.daemon.hash.take(wanted.hash).ok_or_else(|| no_hash_memory(wanted.hash).at("hash"))?;
    let helpers = context.daemon.extra_threads.take_up_to(wanted.threads - 1);
    let reported = std::sync::atomic::AtomicU64::new(0);
    let progress = |nodes, progress| {
        let interval = context.elapsed_ms() / REPORT_INTERVAL_MS;
        if reported.fetch_max(interval, std::sync::atomic::Ordering::Relaxed) < interval {
            context.report(make!(PerftProgress { nodes, progress }));
        }
    };
    let request = perft::Request { threads: 1 + helpers.amount(), ..wanted };
    let counts = perft::run(state, &request, context.control, &progress).map_err(wire::bot_error)?;
    if counts.nodes == u64::MAX {
        return Err(Error::new(ErrorCode::TooLarge, "the count does not fit into 64 bits").at("depth"));
    }
    Ok(make!(PerftCount {
        nodes: counts.nodes,
        time: context.elapsed_ms(),
        reason: if context.control.is_stopped() { Reason::Stopped } else { Reason::Depth },
        divide: divide.then(|| counts.divide.into_iter().map(|(text, nodes)| (text, nodes.into())).collect()),
    }))
}
