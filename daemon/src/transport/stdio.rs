//! A connection over standard input and output, on plain threads.

use std::{
    io::{self, Read, Write},
    sync::Arc,
    thread,
};

use spielwerk_host::os::Stream;
use spielwerk_service::{
    connection::{Connection, Peer},
    daemon::{Daemon, READ_BYTES},
};

/// Returns when the last reply is written or cannot be. The reading thread is left behind if its input stays open.
pub(crate) fn serve(daemon: &Arc<Daemon>) -> io::Result<()> {
    let (input, output) = Stream::standard()?;
    let output = Arc::new(output);
    let shortcut = output.clone();
    let (connection, replies) =
        Connection::open(daemon, Peer::Parent, Box::new(move |bytes| shortcut.write_now(bytes)));
    thread::Builder::new().name("requests".into()).spawn(move || read_requests(connection, input))?;
    while let Some(bytes) = replies.next_blocking() {
        (&*output).write_all(&bytes).inspect_err(|_| replies.abandon())?;
    }
    Ok(())
}

fn read_requests(mut connection: Connection, mut input: Stream) {
    let mut buffer = vec![0; READ_BYTES];
    while let Ok(count @ 1..) = input.read(&mut buffer) {
        if !connection.receive_blocking(&buffer[..count]) {
            return;
        }
    }
    connection.end_input();
}
