//! Work on a given number of threads, which exist only while the work does.

use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

/// The threads of one job. They start when they are first needed, and one thread is just the caller's.
pub struct Threads {
    count: usize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Threads {
    pub fn new(count: usize) -> Self {
        Self { count, pool: OnceLock::new() }
    }

    /// Runs every job, each with some thread's `state`. The results are in the order of the jobs.
    pub fn try_map<J: Sync, S, R: Send, E: Send>(
        &self,
        jobs: &[J],
        state: impl Fn() -> S + Sync,
        run: impl Fn(&mut S, &J) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        let Some(pool) = (self.count > 1 && jobs.len() > 1).then(|| self.pool()).flatten() else {
            let mut state = state();
            return jobs.iter().map(|job| run(&mut state, job)).collect();
        };
        // Small shares, since one job may take far longer than the next.
        let share = jobs.len().div_ceil(32 * self.count);
        pool.install(|| jobs.par_iter().with_max_len(share).map_init(&state, &run).collect())
    }

    /// Threads that cannot be started only make the work slower.
    fn pool(&self) -> Option<&ThreadPool> {
        self.pool.get_or_init(|| ThreadPoolBuilder::new().num_threads(self.count).build().ok()).as_ref()
    }
}

/// Runs `lead` on this thread, and meanwhile `help` on a thread of its own for each of the `helpers`.
pub(crate) fn with_helpers<H: Send, R>(
    helpers: &mut [H],
    help: impl Fn(usize, &mut H) + Sync,
    lead: impl FnOnce() -> R,
) -> R {
    let threads = Threads::new(helpers.len());
    let Some(pool) = (!helpers.is_empty()).then(|| threads.pool()).flatten() else { return lead() };
    pool.in_place_scope(|scope| {
        for (number, helper) in helpers.iter_mut().enumerate() {
            let help = &help;
            scope.spawn(move |_| help(number, helper));
        }
        lead()
    })
}
