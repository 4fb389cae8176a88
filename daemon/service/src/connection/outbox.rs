//! A connection's replies on their way out. Sending never waits for the peer.

use std::{mem, sync::Mutex, time::Duration};

use event_listener::{Event, EventListener};
use serde_json::{Value, json};
use spielwerk_games::platform::Instant;
use spielwerk_protocol::{Body, Id, Reply};

use super::lock::lock;
use crate::{commands::Delivery, daemon::MAX_UNSENT_BYTES};

/// A vanished peer shows only when a write fails, so a running job repeats its last `info` after this long.
const HEARTBEAT: Duration = Duration::from_millis(700);

/// Writes as much as the transport takes without waiting. It spares most replies the way through the writer's thread.
pub(super) type WriteNow = Box<dyn Fn(&[u8]) -> usize + Send + Sync>;

pub(super) struct Outbox {
    state: Mutex<State>,
    write_now: WriteNow,
    /// The writer may have something to do.
    work: Event,
    /// Whoever waits for this connection's backlog to shrink should look again.
    pub(super) room: Event,
}

#[derive(Default)]
struct State {
    pending: Vec<u8>,
    /// The bytes that the writer has taken and not yet written.
    in_flight: usize,
    job: Option<Running>,
    /// Whether the writer will look again by itself within a heartbeat.
    ticking: bool,
    complete: bool,
    broken: bool,
}

struct Running {
    id: Option<Id>,
    started: Instant,
    /// Only the newest is kept.
    info: Value,
    unsent: bool,
    last_sent: Instant,
}

impl Running {
    fn take_line(&mut self) -> Vec<u8> {
        (self.unsent, self.last_sent) = (false, Instant::now());
        self.info["time"] = json!(self.started.elapsed().as_millis() as u64);
        Reply::new(self.id.clone(), Body::Info(&self.info)).to_line().expect("a JSON value can be written")
    }
}

/// What the writer is to do next.
pub enum Step {
    Write(Vec<u8>),
    Wait(EventListener, Option<Duration>),
    Finish,
}

impl Outbox {
    pub(super) fn new(write_now: WriteNow) -> Self {
        Self { state: Mutex::default(), write_now, work: Event::new(), room: Event::new() }
    }

    pub(super) fn send(&self, line: &[u8]) {
        self.push(&mut lock(&self.state), line);
    }

    fn push(&self, state: &mut State, line: &[u8]) {
        let written = if state.backlog() == 0 && !state.broken { (self.write_now)(line) } else { 0 };
        if written < line.len() && !state.broken {
            state.pending.extend_from_slice(&line[written..]);
            self.work.notify(1);
        }
    }

    pub(super) fn begin_job(&self, id: Option<Id>) {
        let (mut state, now) = (lock(&self.state), Instant::now());
        state.job = Some(Running { id, started: now, info: json!({}), unsent: false, last_sent: now });
        if !state.ticking {
            self.work.notify(1);
        }
    }

    pub(super) fn report(&self, info: Value, delivery: Delivery) {
        let mut state = lock(&self.state);
        let clear = match delivery {
            Delivery::Newest => state.backlog() == 0,
            // Half the room stays free, so that the connection still reads a `stop`.
            Delivery::Each => state.backlog() < MAX_UNSENT_BYTES / 2,
        };
        let Some(job) = &mut state.job else { return };
        (job.info, job.unsent) = (info, true);
        if clear {
            let line = job.take_line();
            self.push(&mut state, &line);
        }
    }

    /// No `info` of the job follows.
    pub(super) fn end_job(&self) {
        lock(&self.state).job = None;
    }

    /// No reply follows.
    pub(super) fn complete(&self) {
        lock(&self.state).complete = true;
        self.work.notify(1);
    }

    /// The peer is gone, so replies are dropped from now on.
    pub(super) fn fail(&self) {
        *lock(&self.state) = State { broken: true, ..State::default() };
        self.room.notify(usize::MAX);
    }

    pub(super) fn is_broken(&self) -> bool {
        lock(&self.state).broken
    }

    pub(super) fn is_full(&self) -> bool {
        lock(&self.state).backlog() >= MAX_UNSENT_BYTES
    }

    /// For the writer, once it has written all that the last step gave it.
    pub(super) fn next_step(&self) -> Step {
        let mut state = lock(&self.state);
        if state.backlog() >= MAX_UNSENT_BYTES {
            // They look again once this lock is released.
            self.room.notify(usize::MAX);
        }
        let mut bytes = mem::take(&mut state.pending);
        if let Some(job) = state.job.as_mut().filter(|job| job.unsent || job.last_sent.elapsed() >= HEARTBEAT) {
            bytes.append(&mut job.take_line());
        }
        state.in_flight = bytes.len();
        if !bytes.is_empty() {
            return Step::Write(bytes);
        }
        if state.complete {
            return Step::Finish;
        }
        // One more tick after a job, so that a stream of short jobs need not wake the writer for each.
        let beat = state.job.as_ref().map(|job| HEARTBEAT.saturating_sub(job.last_sent.elapsed()));
        let timeout = beat.or((!state.ticking).then_some(HEARTBEAT));
        state.ticking = timeout.is_some();
        Step::Wait(self.work.listen(), timeout)
    }
}

impl State {
    fn backlog(&self) -> usize {
        self.pending.len() + self.in_flight
    }
}
