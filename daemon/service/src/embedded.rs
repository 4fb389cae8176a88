//! A connection within this process, as the two byte streams that a client needs.

use std::{
    collections::VecDeque,
    io::{self, Read, Write},
};

use spielwerk_protocol::Client;
use spielwerk_resources::Resources;

use crate::{
    connection::{Connection, Peer, Replies},
    daemon::{Caps, Daemon},
};

/// Opens a session that plays with these resources. It gets whatever threads and hash memory its requests ask for.
///
/// Quick commands run on the calling thread, and jobs on a thread of the session. Dropping the client stops its jobs.
pub fn connect(resources: &Resources) -> Client {
    let caps = Caps { max_threads: 1024, max_hash: 1 << 20, ..Caps::default() };
    let daemon = Daemon::new(resources.clone(), caps, None);
    let (connection, replies) = Connection::open(&daemon, Peer::Parent, Box::new(|_| 0));
    Client::new(ReplyStream { replies, unread: VecDeque::new() }, RequestStream(Some(connection)))
}

/// `None` once the connection has closed.
struct RequestStream(Option<Connection>);

impl Write for RequestStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.0.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.receive_blocking(bytes) {
            self.0 = None;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct ReplyStream {
    replies: Replies,
    unread: VecDeque<u8>,
}

impl Read for ReplyStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            self.unread = self.replies.next_blocking().unwrap_or_default().into();
        }
        self.unread.read(buffer)
    }
}

impl Drop for ReplyStream {
    fn drop(&mut self) {
        self.replies.abandon();
    }
}
