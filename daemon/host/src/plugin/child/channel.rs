//! The pipes to the parent. The writing end is global, since any thread of the plugin can meet a fatal error.

use std::{
    collections::VecDeque,
    fmt::Display,
    io::{self, Read, Write},
    process,
    sync::{Mutex, MutexGuard, PoisonError},
};

use serde::Serialize;
use spielwerk_engine::{Limits, Task};
use spielwerk_protocol::{Body, Empty, Envelope, Error, ErrorCode, Id, LineSplitter, Reply, Request};

use crate::{external::Sequel, os::Stream};

/// With the id of the request that is being served.
static OUTPUT: Mutex<(Option<Stream>, Option<Id>)> = Mutex::new((None, None));

pub(super) enum Order {
    Request(Request),
    Sequel(Box<Sequel>),
}

pub(super) struct Channel {
    input: Stream,
    buffer: Box<[u8]>,
    splitter: LineSplitter,
    requests: VecDeque<(Option<Id>, Result<Order, Error>)>,
}

impl Channel {
    pub(super) fn open() -> io::Result<Self> {
        let (input, replies) = Stream::take_standard()?;
        output().0 = Some(replies);
        let buffer = vec![0; 16 << 10].into();
        Ok(Self { input, buffer, splitter: LineSplitter::default(), requests: VecDeque::new() })
    }

    /// Waits for the next request, which replies then belong to.
    pub(super) fn next(&mut self) -> Option<Order> {
        while self.requests.is_empty() && self.read() {}
        let (id, request) = self.requests.pop_front()?;
        output().1 = id;
        Some(request.unwrap_or_else(|error| fail(error)))
    }

    /// Takes in `stop` and `ponderhit` during a search, without waiting. The input's end stops an unbounded one.
    pub(super) fn steer(&mut self, &Task { control, limits, .. }: &Task<'_>) {
        if self.input.has_input() && !self.read() && (limits == Limits::default() || control.is_pondering()) {
            control.stop();
        }
        let is_notice =
            |(_, next): &mut (_, _)| matches!(next, Ok(Order::Request(Request::Stop(_) | Request::PonderHit(_))));
        while let Some((id, request)) = self.requests.pop_front_if(is_notice) {
            if matches!(request, Ok(Order::Request(Request::Stop(_)))) {
                control.stop()
            } else {
                control.ponder_hit()
            }
            write(&output().0, id, Body::Result(Empty::default()));
        }
    }

    /// Says whether the input goes on.
    fn read(&mut self) -> bool {
        let Ok(count @ 1..) = self.input.read(&mut self.buffer) else { return false };
        let mut bytes = &self.buffer[..count];
        while let Some(Ok(line)) = self.splitter.next(&mut bytes, usize::MAX) {
            self.requests.push_back(parse(&line));
        }
        true
    }
}

fn parse(line: &[u8]) -> (Option<Id>, Result<Order, Error>) {
    if let Ok(sequel) = serde_json::from_slice::<Box<Sequel>>(line) {
        return (Some(Id::Unsigned(sequel.id)), Ok(Order::Sequel(sequel)));
    }
    let Envelope { id, request, .. } = Envelope::parse(line);
    (id, request.map(Order::Request))
}

pub(super) fn inform(info: impl Serialize) {
    let (stream, id) = &*output();
    write(stream, id.clone(), Body::Info(info));
}

pub(super) fn finish(result: impl Serialize) {
    let (stream, id) = &*output();
    write(stream, id.clone(), Body::Result(result));
}

/// Fails the request and ends the process. The output stays locked, so that no other thread answers too.
#[cold]
pub(super) fn fail(cause: impl Display) -> ! {
    refuse(Error::new(ErrorCode::BotFailed, cause.to_string().chars().take(4096).collect::<String>()))
}

/// As [`fail`], with an error of any kind.
#[cold]
pub(super) fn refuse(error: Error) -> ! {
    let output = output();
    write(&output.0, output.1.clone(), Body::<()>::Error(error));
    process::exit(1)
}

fn output() -> MutexGuard<'static, (Option<Stream>, Option<Id>)> {
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write(stream: &Option<Stream>, id: Option<Id>, body: Body<impl Serialize>) {
    let line = Reply::new(id, body).to_line().expect("a reply is JSON");
    if stream.as_ref().is_none_or(|mut stream| stream.write_all(&line).is_err()) {
        process::exit(1);
    }
}
