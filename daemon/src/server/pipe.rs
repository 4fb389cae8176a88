//! A connection over two byte streams, on plain threads: standard input and output, or pipes within this process.

use std::{
    io::{self, Read, Write},
    sync::Arc,
    thread,
};

use event_listener::Listener;
use spielwerk_protocol::Client;

use super::{
    READ_BYTES,
    connection::{Connection, Flow, Peer},
    outbox::Step,
};
use crate::{daemon::Daemon, os::Stream};

/// Returns when the last reply is written or cannot be. The reading thread is left behind if its input stays open.
pub(crate) fn serve(daemon: &Arc<Daemon>, input: Stream, output: Stream) -> io::Result<()> {
    let output = Arc::new(output);
    let shortcut = output.clone();
    let (connection, replies) =
        Connection::open(daemon, Peer::Parent, Box::new(move |bytes| shortcut.write_now(bytes)));
    thread::Builder::new().name("requests".into()).spawn(move || read_requests(connection, input))?;
    loop {
        match replies.outbox.next_step() {
            Step::Write(bytes) => (&*output).write_all(&bytes).inspect_err(|_| replies.abandon())?,
            Step::Wait(work, Some(timeout)) => drop(work.wait_timeout(timeout)),
            Step::Wait(work, None) => work.wait(),
            Step::Finish => return Ok(()),
        }
    }
}

fn read_requests(mut connection: Connection, mut input: Stream) {
    let mut buffer = vec![0; READ_BYTES];
    while let Ok(count @ 1..) = input.read(&mut buffer) {
        let mut bytes = &buffer[..count];
        loop {
            match connection.receive(&mut bytes) {
                Flow::Read => break,
                Flow::Wait(room) => room.wait(),
                Flow::Close => return,
            }
        }
    }
    connection.end_input();
}

/// A new connection to a daemon in this process, as the ends to read replies from and write requests to.
pub(crate) fn connect(daemon: &Arc<Daemon>) -> io::Result<(io::PipeReader, io::PipeWriter)> {
    let ((requests, to_daemon), (from_daemon, replies)) = (io::pipe()?, io::pipe()?);
    let daemon = daemon.clone();
    thread::Builder::new()
        .name("replies".into())
        .spawn(move || serve(&daemon, Stream::new(requests), Stream::new(replies)))?;
    Ok((from_daemon, to_daemon))
}

pub(crate) fn client(daemon: &Arc<Daemon>) -> io::Result<Client> {
    connect(daemon).map(|(input, output)| Client::new(input, output))
}
