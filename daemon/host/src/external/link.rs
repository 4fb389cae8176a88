//! Lines to and from a child or a TCP peer. Nothing here waits without a deadline or starts a thread.

use std::{
    borrow::Cow,
    collections::VecDeque,
    io,
    net::{TcpStream, ToSocketAddrs},
    time::{Duration, Instant},
};

use spielwerk_engine::{Fault, Usage};
use spielwerk_protocol::LineSplitter;

use super::{
    failure::Failure,
    process::Process,
    setup::{Endpoint, Setup},
    trace::Trace,
};
use crate::os::NonBlocking;

const MAX_LINE_BYTES: usize = 4 << 20;
/// After each line sent, the peer may write this much at once, and then so much a second.
const BURST_BYTES: f64 = (16 << 20) as f64;
const BYTES_A_SECOND: f64 = (4 << 20) as f64;
/// What a line counts as at least, since short ones take time too.
const LEAST_LINE_BYTES: f64 = 1024.0;
/// How often a child's health is looked at while it is waited for.
const CHECKUP: Duration = Duration::from_millis(10);
/// How long a child gets to end by itself once a pipe is closed.
const EXIT_TIME: Duration = Duration::from_millis(200);

/// Dropping it kills a child at once; [`close`](Link::close) is the polite way.
pub(crate) struct Link {
    incoming: NonBlocking,
    outgoing: NonBlocking,
    process: Option<Process>,
    buffer: Box<[u8]>,
    splitter: LineSplitter,
    lines: VecDeque<String>,
    /// The bytes that the peer may still write, as of then.
    allowance: (f64, Instant),
    next_checkup: Instant,
    trace: Option<Trace>,
    translation: Option<fn(&mut [u8])>,
}

impl Link {
    pub(crate) fn open(setup: &Setup, deadline: Instant) -> Result<Self, Failure> {
        Self::try_open(setup, deadline)
            .map_err(|error| Failure::new(Fault::NeverStarted, format_args!("did not start: {error}")))
    }

    fn try_open(setup: &Setup, deadline: Instant) -> io::Result<Self> {
        match &setup.endpoint {
            Endpoint::Program(_) | Endpoint::Sandbox(_) => {
                let (process, incoming, outgoing) = Process::start(setup)?;
                Self::new(Some(process), incoming, outgoing, setup)
            }
            Endpoint::Tcp(address) => {
                let socket = connect(address, deadline)
                    .map_err(|error| io::Error::other(format!("cannot connect to {address}: {error}")))?;
                Self::of_socket(socket, setup)
            }
        }
    }

    pub(crate) fn of_socket(socket: TcpStream, setup: &Setup) -> io::Result<Self> {
        socket.set_nodelay(true)?;
        let (incoming, outgoing) = NonBlocking::of_socket(socket)?;
        Self::new(None, incoming, outgoing, setup)
    }

    fn new(process: Option<Process>, incoming: NonBlocking, outgoing: NonBlocking, setup: &Setup) -> io::Result<Self> {
        let now = Instant::now();
        Ok(Self {
            incoming,
            outgoing,
            process,
            buffer: vec![0; 16 << 10].into(),
            splitter: LineSplitter::default(),
            lines: VecDeque::new(),
            allowance: (BURST_BYTES, now),
            next_checkup: now + CHECKUP,
            trace: Trace::open(setup)?,
            translation: None,
        })
    }

    /// For a peer that ends its messages otherwise than with a line feed. The translation serves both directions.
    pub(crate) fn translated(self, translation: fn(&mut [u8])) -> Self {
        Self { translation: Some(translation), ..self }
    }

    /// Writes whole lines, which bring their own line feeds. If the peer has gone, the next
    /// [`receive`](Link::receive) says so, after the last words that it may have left.
    pub(crate) fn send(&mut self, lines: &[u8], deadline: Instant) -> Result<(), Failure> {
        self.allowance = (BURST_BYTES, Instant::now());
        if let Some(trace) = &mut self.trace {
            trace.note('>', &String::from_utf8_lossy(lines));
        }
        let mut translated = Cow::from(lines);
        self.translation.inspect(|translate| translate(translated.to_mut()));
        let mut lines = &translated[..];
        while !lines.is_empty() {
            let written = self.outgoing.write(lines);
            // After the write, so that it wakes only once.
            self.process.iter_mut().for_each(|process| process.set_paused(false));
            match written {
                Ok(Some(count)) => lines = &lines[count..],
                Ok(None) if Instant::now() >= deadline => {
                    return Err(Failure::new(Fault::Stall, "does not read its input"));
                }
                Ok(None) => self.outgoing.wait_for_room(deadline),
                Err(_) => break,
            }
        }
        Ok(())
    }

    /// The next line that is not blank, or `None` if there is none by the deadline.
    pub(crate) fn receive(&mut self, deadline: Instant) -> Result<Option<String>, Failure> {
        while self.lines.is_empty() {
            if self.incoming.wait_for_input(deadline.min(self.next_checkup)) {
                self.read()?;
            }
            let now = Instant::now();
            if now >= self.next_checkup {
                self.next_checkup = now + CHECKUP;
                self.check_up()?;
            }
            if now >= deadline {
                break;
            }
        }
        let line = self.lines.pop_front();
        if let Some((trace, line)) = self.trace.as_mut().zip(line.as_ref()) {
            trace.note('<', line);
        }
        Ok(line)
    }

    /// Says that the peer's turn is over. One in a sandbox then gets no CPU until it is sent something.
    pub(crate) fn rest(&mut self) {
        self.process.iter_mut().for_each(|process| process.set_paused(true));
    }

    pub(crate) fn usage(&self) -> Option<Usage> {
        self.process.as_ref()?.usage()
    }

    /// Ends the peer's input, and gives a child a moment to finish before it is killed.
    pub(crate) fn close(self) {
        drop(self.outgoing);
        if let Some(mut process) = self.process {
            process.set_paused(false);
            process.ending(EXIT_TIME);
        }
    }

    fn read(&mut self) -> Result<(), Failure> {
        let count = match self.incoming.read(&mut self.buffer) {
            Ok(None) => return Ok(()),
            Ok(Some(count @ 1..)) => count,
            Ok(Some(0)) | Err(_) => {
                let last = self.splitter.finish().ok_or_else(|| self.hung_up())?;
                self.lines.push_back(String::from_utf8_lossy(&last).into_owned());
                return Ok(());
            }
        };
        self.translation.inspect(|translate| translate(&mut self.buffer[..count]));
        let (mut bytes, before) = (&self.buffer[..count], self.lines.len());
        while let Some(line) = self.splitter.next(&mut bytes, MAX_LINE_BYTES) {
            let line = line.map_err(|_| flood(format!("a line of more than {} MiB", MAX_LINE_BYTES >> 20)))?;
            self.lines.push_back(String::from_utf8_lossy(&line).into_owned());
        }
        let ((allowed, then), now) = (self.allowance, Instant::now());
        let cost = (count as f64).max((self.lines.len() - before) as f64 * LEAST_LINE_BYTES);
        self.allowance = ((allowed + (now - then).as_secs_f64() * BYTES_A_SECOND).min(BURST_BYTES) - cost, now);
        if self.allowance.0 < 0.0 { Err(flood("thousands of lines or megabytes a second".to_owned())) } else { Ok(()) }
    }

    fn hung_up(&mut self) -> Failure {
        let how = match &mut self.process {
            Some(process) => process.ending(EXIT_TIME).unwrap_or_else(|| "closed its output".to_owned()),
            None => "closed the connection".to_owned(),
        };
        Failure::new(Fault::Crash, how)
    }

    fn check_up(&mut self) -> Result<(), Failure> {
        let Some(process) = &mut self.process else { return Ok(()) };
        if let Some(limit) = process.exceeded_memory() {
            return Err(Failure::new(Fault::Crash, format_args!("took more than {limit} MiB of memory")));
        }
        // Its own children can keep the pipe open after its death.
        match process.ending(Duration::ZERO) {
            Some(how) if self.lines.is_empty() && !self.incoming.wait_for_input(Instant::now()) => {
                Err(Failure::new(Fault::Crash, how))
            }
            _ => Ok(()),
        }
    }
}

fn flood(what: String) -> Failure {
    Failure::new(Fault::Flood, format_args!("flooded its output with {what}"))
}

fn connect(address: &str, deadline: Instant) -> io::Result<TcpStream> {
    let mut outcome = Err(io::Error::other("the host has no address"));
    for address in address.to_socket_addrs()? {
        let left = deadline.saturating_duration_since(Instant::now()).max(Duration::from_millis(1));
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, left));
    }
    outcome
}
