//! The threads that read from the peer and from the daemon, so that either is heard while the other is silent.

use std::{
    io::{self, Read},
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
};

use anyhow::anyhow;
use spielwerk_protocol::{Client, LineSplitter, Reply};

const MAX_LINE_BYTES: usize = 4 << 20;

pub(crate) enum Arrival {
    Line(String),
    EndOfInput,
    Reply(Reply),
    Failure(anyhow::Error),
}

pub(crate) fn listen(client: Client, peer: impl Read + Send + 'static) -> io::Result<Receiver<Arrival>> {
    let (lines, arrivals) = mpsc::sync_channel(64);
    let replies = lines.clone();
    thread::Builder::new().name("daemon".into()).spawn(move || read_replies(client, &replies))?;
    thread::Builder::new().name("peer".into()).spawn(move || read_lines(peer, &lines))?;
    Ok(arrivals)
}

/// Like [`read_lines`], it returns `None` as soon as nobody listens.
fn read_replies(mut client: Client, arrivals: &SyncSender<Arrival>) -> Option<()> {
    loop {
        match client.receive() {
            Ok(reply) => arrivals.send(Arrival::Reply(reply)).ok()?,
            Err(error) => return arrivals.send(Arrival::Failure(anyhow!("{error}"))).ok(),
        }
    }
}

fn read_lines(mut input: impl Read, arrivals: &SyncSender<Arrival>) -> Option<()> {
    let pass_on = |line: &[u8]| arrivals.send(Arrival::Line(String::from_utf8_lossy(line).into_owned())).ok();
    let (mut splitter, mut buffer) = (LineSplitter::default(), [0; 8192]);
    loop {
        let mut bytes = match input.read(&mut buffer) {
            Ok(count @ 1..) => &buffer[..count],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => break,
        };
        while let Some(line) = splitter.next(&mut bytes, MAX_LINE_BYTES) {
            let Ok(line) = line else {
                let error = anyhow!("the peer sent a line of more than {} MiB", MAX_LINE_BYTES >> 20);
                return arrivals.send(Arrival::Failure(error)).ok();
            };
            pass_on(&line)?;
        }
    }
    splitter.finish().map_or(Some(()), |line| pass_on(&line))?;
    arrivals.send(Arrival::EndOfInput).ok()
}
