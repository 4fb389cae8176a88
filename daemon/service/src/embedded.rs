//! A connection within this process, as the two byte streams that a client needs.

use std::{
    collections::VecDeque,
    io::{self, Read, Write},
    sync::Arc,
};

use spielwerk_protocol::Client;

use crate::{
    connection::{Connection, Peer, Replies},
    daemon::Daemon,
};

pub(crate) fn client(daemon: &Arc<Daemon>) -> Client {
    let (connection, replies) = Connection::open(daemon, Peer::Parent, Box::new(|_| 0));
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
