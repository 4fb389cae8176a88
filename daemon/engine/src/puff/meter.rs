//! The budget that the threads of a search share.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Budget, Reason, Task};

/// A thread takes so many nodes from the budget at a time, so that it seldom needs the lock and the clock.
const RATION: u64 = 128;

/// The budget, and the nodes that have been taken from it.
pub(super) struct Meter<'a>(Mutex<(Budget<'a>, u64)>);

impl<'a> Meter<'a> {
    pub(super) fn new(task: &Task<'a>) -> Self {
        Self(Mutex::new((Budget::new(task), 0)))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, (Budget<'a>, u64)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// At least `needed` nodes, or why the search ends.
    pub(super) fn take(&self, needed: u64) -> Result<u64, Reason> {
        let (budget, nodes) = &mut *self.lock();
        budget.exhausted(*nodes).map_or(Ok(()), Err)?;
        let taken = needed.max(RATION).min(budget.nodes_left(*nodes).unwrap_or(u64::MAX));
        if taken < needed {
            return Err(Reason::Nodes);
        }
        *nodes += taken;
        Ok(taken)
    }
}
