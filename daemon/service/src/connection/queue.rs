//! A connection's jobs, which run one at a time on a thread of their own.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Condvar, Mutex, PoisonError},
    thread,
};

use spielwerk_engine::Control;
use spielwerk_protocol::{Error, ErrorCode, Id};

use super::{lock::lock, outbox::Outbox, responder::Responder};
use crate::{
    commands::{BotMemory, Job, JobContext, Work},
    daemon::{Daemon, GUARANTEED_BYTES, MAX_QUEUED_BYTES},
    pool::Lease,
};

/// What a waiting job takes up at least, however short its line was.
const LEAST_JOB_BYTES: usize = 512;

/// What the connection knows of a job that has not been answered.
struct Ticket {
    id: Option<Id>,
    control: Arc<Control>,
    infinite: bool,
    bytes: Lease,
}

impl Ticket {
    fn is_unbounded(&self) -> bool {
        (self.infinite || self.control.is_pondering()) && !self.control.is_stopped()
    }
}

#[derive(Default)]
struct State {
    /// The running job and the waiting ones, in order.
    tickets: VecDeque<Ticket>,
    waiting: VecDeque<Waiting>,
    bytes: usize,
    /// Whether the next job to arrive finds the bots' memory cleared.
    forget: bool,
    has_thread: bool,
    closed: bool,
}

struct Waiting {
    work: Work,
    control: Arc<Control>,
    responder: Responder,
    forget: bool,
}

pub(super) struct Queue {
    daemon: Arc<Daemon>,
    outbox: Arc<Outbox>,
    state: Mutex<State>,
    arrival: Condvar,
    /// A `quit`, which is answered after the last job.
    farewell: Mutex<Option<Responder>>,
}

/// The caller's stand-in for the thread of a connection's jobs.
pub struct Jobs {
    queue: Arc<Queue>,
    memory: BotMemory,
}

impl Jobs {
    /// Runs the jobs that have arrived, each to its end.
    pub fn run_waiting(&mut self) {
        let next = || lock(&self.queue.state).waiting.pop_front();
        while let Some(waiting) = next() {
            self.queue.run(waiting, &mut self.memory);
        }
        self.queue.say_farewell();
    }
}

impl Queue {
    pub(super) fn new(daemon: Arc<Daemon>, outbox: Arc<Outbox>) -> Arc<Self> {
        Arc::new(Self { daemon, outbox, state: Mutex::default(), arrival: Condvar::new(), farewell: Mutex::default() })
    }

    pub(super) fn without_thread(self: &Arc<Self>) -> Jobs {
        lock(&self.state).has_thread = true;
        Jobs { queue: self.clone(), memory: BotMemory::new(&self.daemon) }
    }

    pub(super) fn submit(self: &Arc<Self>, job: Job, responder: Responder, line_bytes: usize) {
        let mut state = lock(&self.state);
        if self.is_full(&state) && state.tickets.iter().any(Ticket::is_unbounded) {
            let message = "the queue is full behind a job that runs until it is stopped";
            return responder.fail(Error::new(ErrorCode::Busy, message));
        }
        if !state.has_thread {
            let queue = self.clone();
            if let Err(error) = thread::Builder::new().name("jobs".into()).spawn(move || queue.work()) {
                return responder.fail(Error::new(ErrorCode::Busy, format!("no thread for the job: {error}")));
            }
            state.has_thread = true;
        }
        let Job { control, infinite, extra_bytes, work } = job;
        if state.closed {
            control.stop();
        }
        let bytes = self.daemon.input.overdraw(line_bytes.max(LEAST_JOB_BYTES) + extra_bytes);
        state.bytes += bytes.amount();
        state.tickets.push_back(Ticket { id: responder.id.clone(), control: control.clone(), infinite, bytes });
        let forget = std::mem::take(&mut state.forget);
        state.waiting.push_back(Waiting { work, control, responder, forget });
        drop(state);
        self.arrival.notify_one();
    }

    fn is_full(&self, state: &State) -> bool {
        state.bytes >= MAX_QUEUED_BYTES || state.bytes >= GUARANTEED_BYTES && self.daemon.input.is_exhausted()
    }

    /// Behind an unbounded job reading goes on, or its `stop` could never arrive.
    pub(super) fn must_pause(&self) -> bool {
        let state = lock(&self.state);
        self.is_full(&state) && !state.tickets.iter().any(Ticket::is_unbounded)
    }

    pub(super) fn forget(&self) {
        lock(&self.state).forget = true;
    }

    /// The jobs with that id, or all.
    pub(super) fn find(&self, target: Option<&Id>) -> Vec<(Option<Id>, Arc<Control>)> {
        let state = lock(&self.state);
        let wanted = state.tickets.iter().filter(|ticket| target.is_none() || ticket.id.as_ref() == target);
        wanted.map(|ticket| (ticket.id.clone(), ticket.control.clone())).collect()
    }

    pub(super) fn ponder_hit(&self) {
        let state = lock(&self.state);
        if let Some(ticket) = state.tickets.iter().find(|ticket| ticket.control.is_pondering() && ticket.is_unbounded())
        {
            ticket.control.ponder_hit();
        }
    }

    /// The input has ended: bounded jobs run to their end, and the others are stopped.
    pub(super) fn close(&self) {
        self.close_stopping(Ticket::is_unbounded);
    }

    pub(super) fn close_and_answer(&self, quit: Responder) {
        *lock(&self.farewell) = Some(quit);
        self.close();
    }

    /// Stops every job. Each is still answered, if there is anyone to hear it.
    pub(super) fn cancel(&self) {
        self.close_stopping(|_| true);
    }

    fn close_stopping(&self, stops: impl Fn(&Ticket) -> bool) {
        let mut state = lock(&self.state);
        state.closed = true;
        state.tickets.iter().filter(|ticket| stops(ticket)).for_each(|ticket| ticket.control.stop());
        self.arrival.notify_one();
        if !state.has_thread {
            self.say_farewell();
        }
    }

    fn say_farewell(&self) {
        if let Some(quit) = lock(&self.farewell).take() {
            quit.finish(Ok(spielwerk_protocol::Empty::default()));
        }
    }

    fn work(&self) {
        let mut memory = BotMemory::new(&self.daemon);
        while let Some(waiting) = self.next() {
            self.run(waiting, &mut memory);
        }
        drop(memory);
        lock(&self.state).has_thread = false;
        self.say_farewell();
    }

    fn next(&self) -> Option<Waiting> {
        // Results are never dropped, so no more are made while the peer does not read those that it has.
        #[cfg(not(target_family = "wasm"))]
        while self.outbox.is_full() {
            let room = self.outbox.room.listen();
            if self.outbox.is_full() {
                event_listener::Listener::wait(room);
            }
        }
        let idle = |state: &mut State| state.waiting.is_empty() && !state.closed;
        self.arrival.wait_while(lock(&self.state), idle).unwrap_or_else(PoisonError::into_inner).waiting.pop_front()
    }

    fn run(&self, Waiting { work, control, responder, forget }: Waiting, memory: &mut BotMemory) {
        let send_info = |info, delivery| self.outbox.report(info, delivery);
        let context = JobContext::new(&self.daemon, &control, &send_info);
        self.outbox.begin_job(responder.id.clone());
        let outcome = (!self.outbox.is_broken()).then(|| {
            catch_unwind(AssertUnwindSafe(|| {
                if forget {
                    memory.forget();
                }
                work(&context, memory)
            }))
        });
        self.outbox.end_job();

        let mut state = lock(&self.state);
        state.bytes -= state.tickets.pop_front().map_or(0, |ticket| ticket.bytes.amount());
        drop(state);
        self.outbox.room.notify(usize::MAX);
        match outcome {
            Some(Ok(outcome)) => responder.finish(outcome),
            // The responder reports the panic as it is dropped, and a bot that it left half done is not used again.
            _ => *memory = BotMemory::new(&self.daemon),
        }
    }
}
