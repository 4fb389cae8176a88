//! Threads and stopping for the long operations.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{panic, thread};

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
        self.stop.load(Relaxed)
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
        let next = AtomicUsize::new(0);
        let take_tasks = |finished: &mut dyn FnMut(usize)| {
            let mut state = new_state();
            loop {
                let task = next.fetch_add(1, Relaxed);
                if task >= tasks || self.stopped() {
                    return state;
                }
                work(&mut state, task);
                finished(task + 1);
            }
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its part.
            let others: Vec<_> = (1..self.threads.min(tasks))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, || take_tasks(&mut |_| {})).ok())
                .collect();
            let mut percent = 0;
            let mut states = vec![take_tasks(&mut |done| {
                if done * 100 / tasks > percent {
                    percent = done * 100 / tasks;
                    progress(Progress { done: done as u64, total: tasks as u64 });
                }
            })];
            states.extend(others.into_iter().map(|other| other.join().unwrap_or_else(|p| panic::resume_unwind(p))));
            states
        })
    }
}
