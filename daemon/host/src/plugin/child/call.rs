//! One call into the plugin: its limits, its clock and its node count.

use std::{
    collections::HashMap,
    ffi::CString,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use serde_json::Value;
use spielwerk_bot::abi;
use spielwerk_engine::{Budget, Cursor, MAX_DEPTH, Reason, Task};
use spielwerk_protocol::Settings;
use spielwerk_resources::settings::text_of;

use super::{
    channel::{Channel, fail},
    progress::{Found, Progress},
};

/// How often `should_stop` looks at the input and the limits.
const LOOK: Duration = Duration::from_micros(200);
/// With this doubt a search deepens until its usual share of the clock is well on its way.
const ORDINARY_MOVE: f64 = 1.0;

/// Settings by name, as a number and as text.
pub(super) type Values = HashMap<Vec<u8>, (f64, CString)>;

/// What stays the same through a game.
pub(super) struct Context {
    pub(super) bot: &'static str,
    pub(super) game: CString,
    pub(super) rules: Values,
    pub(super) options: Values,
    pub(super) has_evaluation: bool,
}

pub(super) fn values(settings: &Settings) -> Values {
    let forms = |(name, value): (&String, &Value)| {
        let number = value.as_f64().or(value.as_bool().map(f64::from)).unwrap_or(f64::NAN);
        let text =
            CString::new(text_of(value)).unwrap_or_else(|_| fail(format_args!("`{name}` has a zero byte in it")));
        (name.clone().into_bytes(), (number, text))
    };
    settings.iter().filter(|(_, value)| !value.is_null()).map(forms).collect()
}

/// One cursor's nodes, on a cache line of their own. Only that cursor writes, so counting takes no locked instruction.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Counter(AtomicU64);

impl Counter {
    #[inline(always)]
    pub(super) fn add(&self, nodes: u64) {
        self.0.store(self.0.load(Relaxed) + nodes, Relaxed);
    }
}

pub(super) struct Call<'a> {
    pub(super) context: &'a Context,
    pub(super) limits: abi::Limits,
    task: &'a Task<'a>,
    used_seed: AtomicBool,
    is_over: AtomicBool,
    began: Instant,
    /// In nanoseconds from the beginning.
    next_look: AtomicU64,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    channel: &'a mut Channel,
    budget: Budget<'a>,
    /// `None` outside `choose`.
    progress: Option<Progress<'a>>,
    /// The root's, and one for each fork.
    counters: Vec<Arc<Counter>>,
    retired_nodes: u64,
    reason: Option<Reason>,
    error: Option<String>,
}

impl State<'_> {
    fn nodes(&self) -> u64 {
        self.retired_nodes + self.counters.iter().map(|counter| counter.0.load(Relaxed)).sum::<u64>()
    }
}

impl<'a> Call<'a> {
    /// For a search, `reader` is a cursor at the root that the plugin does not have.
    pub(super) fn new(
        context: &'a Context,
        task: &'a Task<'a>,
        channel: &'a mut Channel,
        reader: Option<&'a mut dyn Cursor>,
    ) -> Self {
        let milliseconds = |time: Option<Duration>| time.map_or(f64::INFINITY, |time| time.as_secs_f64() * 1000.0);
        let clock = task.limits.clock;
        let limits = abi::Limits {
            size: size_of::<abi::Limits>(),
            threads: task.threads as u32,
            lines: task.multipv.min(task.moves.len()).max(1) as u32,
            depth: task.limits.depth.unwrap_or(u32::MAX),
            moves_to_go: clock.and_then(|clock| clock.moves_to_go).unwrap_or(u32::MAX),
            nodes: task.limits.nodes.unwrap_or(u64::MAX),
            move_time: milliseconds(task.limits.movetime),
            clock_time: milliseconds(clock.map(|clock| clock.time)),
            increment: milliseconds(Some(clock.map_or(Duration::ZERO, |clock| clock.increment))),
        };
        let began = Instant::now();
        let progress = reader.map(|reader| Progress::new(reader, limits.lines as usize, began));
        let (budget, counters) = (Budget::new(task), Vec::new());
        let state = State { channel, budget, progress, counters, retired_nodes: 0, reason: None, error: None };
        let (used_seed, is_over, next_look) = Default::default();
        Self { context, limits, task, used_seed, is_over, began, next_look, state: Mutex::new(state) }
    }

    pub(super) fn seed(&self) -> u64 {
        self.used_seed.store(true, Relaxed);
        self.task.seed
    }

    pub(super) fn should_stop(&self) -> bool {
        if self.is_over.load(Relaxed) {
            return true;
        }
        let now = self.began.elapsed().as_nanos() as u64;
        let is_due = now >= self.next_look.load(Relaxed);
        // Nodes are compared each time, so that such a search ends at the same place on any machine.
        if (is_due || self.task.limits.nodes.is_some())
            && let Ok(mut state) = self.state.try_lock()
        {
            let nodes = state.nodes();
            if is_due || state.budget.nodes_left(nodes) == Some(0) {
                self.next_look.store(now + LOOK.as_nanos() as u64, Relaxed);
                self.look(&mut state, nodes);
            }
        }
        self.is_over.load(Relaxed)
    }

    pub(super) fn should_deepen(&self, depth: u32) -> bool {
        let state = &mut *self.state();
        let nodes = state.nodes();
        self.look(state, nodes);
        if !self.is_over.load(Relaxed) {
            let is_forced = self.task.moves.len() == 1 && state.budget.is_timed();
            let satisfied = state.budget.satisfied(depth, nodes, ORDINARY_MOVE);
            state.reason = satisfied.or((is_forced || depth >= MAX_DEPTH).then_some(Reason::Depth));
        }
        state.reason.is_none()
    }

    /// Once it is over no `info` follows, so that a plugin which searches on counts as stalled.
    fn look(&self, state: &mut State<'_>, nodes: u64) {
        let Some(progress) = state.progress.as_mut().filter(|_| !self.is_over.load(Relaxed)) else { return };
        state.channel.steer(self.task);
        match state.budget.exhausted(nodes) {
            None => progress.tell(),
            reason => {
                state.reason = reason;
                self.is_over.store(true, Relaxed);
            }
        }
    }

    pub(super) fn report(&self, report: &abi::Report, path: &[u32]) {
        let mut state = self.state();
        let nodes = state.nodes();
        let progress = state.progress.as_mut().unwrap_or_else(|| fail("a report outside `choose`"));
        progress.take_in(report, path, nodes);
        if !self.is_over.load(Relaxed) && report.rank + 1 == self.limits.lines {
            progress.tell();
        }
    }

    pub(super) fn set_error(&self, message: String) {
        self.state().error.get_or_insert(message);
    }

    pub(super) fn add_counter(&self) -> Arc<Counter> {
        let counter = Arc::<Counter>::default();
        self.state().counters.push(counter.clone());
        counter
    }

    pub(super) fn retire_counter(&self, counter: &Arc<Counter>) {
        let mut state = self.state();
        state.retired_nodes += counter.0.load(Relaxed);
        state.counters.retain(|other| !Arc::ptr_eq(other, counter));
    }

    /// The plugin's function has returned.
    pub(super) fn conclude(&self) {
        let state = self.state();
        if let Some(error) = &state.error {
            fail(error);
        }
        if state.counters.len() > 1 {
            fail("a forked cursor was not released");
        }
    }

    /// The result of a search that has chosen this child.
    pub(super) fn decision(&self, child: u32) -> Found {
        let mut state = self.state();
        let nodes = state.nodes();
        let mut found = state.progress.take().expect("this call is a search").finish(child, nodes);
        found.reason = Some(match state.reason {
            Some(Reason::Stopped) => "stopped",
            _ if self.task.moves.len() == 1 && state.budget.is_timed() => "only_move",
            Some(Reason::Time) => "time",
            Some(Reason::Nodes) => "nodes",
            None if found.is_proven() => "proven",
            _ => "depth",
        });
        found.seed = self.used_seed.load(Relaxed).then_some(self.task.seed);
        found
    }

    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
