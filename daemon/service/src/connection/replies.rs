//! The writing side of a connection.

use std::sync::Arc;

use event_listener::Listener;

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

    /// Waits for the next bytes to write. `None` comes after the last reply.
    pub fn next_blocking(&self) -> Option<Vec<u8>> {
        loop {
            match self.next_step() {
                Step::Write(bytes) => return Some(bytes),
                Step::Wait(work, Some(timeout)) => drop(work.wait_timeout(timeout)),
                Step::Wait(work, None) => work.wait(),
                Step::Finish => return None,
            }
        }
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
