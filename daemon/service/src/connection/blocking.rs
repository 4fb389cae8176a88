//! Both sides of a connection for transports that have a thread to wait on, which WebAssembly has not.

use event_listener::Listener;

use super::{Connection, Flow, Replies, Step};

impl Connection {
    /// Handles all the lines in `input`, waiting for room where it must. Says whether the connection goes on.
    pub fn receive_blocking(&mut self, mut input: &[u8]) -> bool {
        loop {
            match self.receive(&mut input) {
                Flow::Read => return true,
                Flow::Wait(room) => room.wait(),
                Flow::Close => return false,
            }
        }
    }
}

impl Replies {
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
}
