//! A command that takes time, and what it has at hand while it runs.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use spielwerk_engine::Control;
use spielwerk_games::platform::Instant;
use spielwerk_protocol::Error;

use super::BotMemory;
use crate::daemon::Daemon;

/// Work that takes time, checked and ready to run.
pub(crate) struct Job {
    pub(crate) control: Arc<Control>,
    /// Whether it holds back its result until it is stopped.
    pub(crate) infinite: bool,
    /// The memory that it holds beyond what its line suggests.
    pub(crate) extra_bytes: usize,
    pub(crate) work: Work,
}

pub(crate) type Work = Box<dyn FnOnce(&JobContext<'_>, &mut BotMemory) -> Result<Value, Error> + Send>;

impl Job {
    pub(crate) fn new<T: Serialize>(
        work: impl FnOnce(&JobContext<'_>, &mut BotMemory) -> Result<T, Error> + Send + 'static,
    ) -> Self {
        let work: Work = Box::new(|context, memory| work(context, memory).map(to_value));
        Self { control: Arc::default(), infinite: false, extra_bytes: 0, work }
    }
}

/// Which of a job's `info`s a slow reader gets.
#[derive(Clone, Copy)]
pub(crate) enum Delivery {
    Newest,
    /// Each, while there is room to keep them.
    Each,
}

pub(crate) struct JobContext<'a> {
    pub(crate) daemon: &'a Daemon,
    pub(crate) control: &'a Control,
    send_info: &'a (dyn Fn(Value, Delivery) + Sync),
    started: Instant,
}

impl<'a> JobContext<'a> {
    /// The job's time counts from now.
    pub(crate) fn new(
        daemon: &'a Daemon,
        control: &'a Control,
        send_info: &'a (dyn Fn(Value, Delivery) + Sync),
    ) -> Self {
        Self { daemon, control, send_info, started: Instant::now() }
    }

    /// Sends an `info`, which is an object. Its `time` is filled in as it leaves.
    pub(crate) fn report(&self, info: impl Serialize) {
        (self.send_info)(to_value(info), Delivery::Newest);
    }

    /// Sends an `info` that the next one does not make obsolete.
    pub(crate) fn report_each(&self, info: impl Serialize) {
        (self.send_info)(to_value(info), Delivery::Each);
    }

    pub(crate) fn elapsed_ms(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }
}

fn to_value(message: impl Serialize) -> Value {
    serde_json::to_value(message).expect("the protocol's messages are JSON")
}
