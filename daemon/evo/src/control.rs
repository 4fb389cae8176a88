//! Threads and stopping for the long operations.

use std::sync::atomic::AtomicBool;
use std::sync::mpsc;

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use spielwerk_games::platform;

/// How a long operation runs. No result depends on `threads`, and progress is reported on the calling thread.
#[derive(Clone, Copy, Debug)]
pub struct Control<'a> {
    pub threads: usize,
    pub stop: &'a AtomicBool,
}

/// How much of an operation's work is done, in units of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}

/// With fewer pairings than this, starting a thread takes longer than the work that it would take over.
const PAIRINGS_PER_THREAD: u64 = 250;

impl Control<'_> {
    pub(crate) fn stopped(self) -> bool {
        platform::is_stopped(self.stop)
    }

    pub(crate) fn for_pairings(self, pairings: u64) -> Self {
        Self { threads: (self.threads as u64).min(pairings / PAIRINGS_PER_THREAD) as usize, ..self }
    }

    /// Runs tasks `0..tasks` until a stop, each on the state of the thread that takes it, and returns the states.
    pub(crate) fn share<State: Send>(
        self,
        tasks: usize,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, usize) + Sync,
        mut progress: impl FnMut(Progress),
    ) -> Vec<State> {
        let waiting = (0..tasks).take_while(|_| !self.stopped());
        let mut report = |done: usize| {
            if done * 100 / tasks > (done - 1) * 100 / tasks {
                progress(Progress { done: done as u64, total: tasks as u64 });
            }
        };
        let threads = self.threads.min(tasks);
        // If the system refuses the threads, this one does the work.
        let Some(Ok(pool)) = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build()) else {
            let mut state = new_state();
            for task in waiting {
                work(&mut state, task);
                report(task + 1);
            }
            return vec![state];
        };
        let (finished, finishes) = mpsc::channel();
        let work = &work;
        let step = move |mut state, task| {
            work(&mut state, task);
            finished.send(()).map(|()| state).expect("the caller listens until the last task has ended")
        };
        let mut states = Vec::new();
        pool.in_place_scope(|scope| {
            // The bridge hands the tasks out in their order, on which the search for best replies relies for its speed.
            scope.spawn(|_| states = waiting.par_bridge().fold(&new_state, step).collect());
            (1..).zip(&finishes).for_each(|(done, ())| report(done));
        });
        states
    }
}
