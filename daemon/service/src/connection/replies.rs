//! The writing side of a connection.

use std::sync::Arc;

use super::{
    outbox::{Outbox, Step},
    queue::Queue,
};

pub struct Replies {
    pub(super) outbox: Arc<Outbox>,
    pub(super) queue: Arc<Queue>,
}

impl Replies {
    /// What the writer is to do, once it has written all that the last step gave it.
    pub fn next_step(&self) -> Step {
        self.outbox.next_step()
    }

    pub fn stop_jobs(&self) {
        self.queue.cancel();
    }

    /// Drops the replies and stops the jobs, since nobody reads any more.
    pub fn abandon(&self) {
        self.outbox.fail();
        self.stop_jobs();
    }
}
