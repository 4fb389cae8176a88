use std::{
    ffi::{CStr, CString, c_char},
    fmt::Display,
    time::Duration,
};

use crate::{abi, child_index};

/// One call of the host into the bot. Several threads may use it at once.
pub struct Call {
    host: &'static abi::Host,
    raw: *mut abi::Call,
}

// SAFETY: the host lets any number of threads use a call at once.
unsafe impl Sync for Call {}

/// What a search may use. [`Call::should_stop`] and [`Call::should_deepen`] watch over it, so most bots read only
/// `threads` and `lines`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most threads to search with, at least 1.
    pub threads: usize,
    /// How many of the best moves to report: from 1 to the number of the root's children.
    pub lines: usize,
    /// The deepest iteration.
    pub depth: Option<u32>,
    /// The most nodes to visit.
    pub nodes: Option<u64>,
    /// The most time for this move.
    pub move_time: Option<Duration>,
    /// What the mover's clock has left.
    pub clock_time: Option<Duration>,
    /// What each move adds to the clock.
    pub increment: Duration,
    /// The moves until the clock gets more time.
    pub moves_to_go: Option<u32>,
}

/// One line that a search has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The moves expected from the root on, each as a child of the node before. There is at least one.
    pub path: Vec<usize>,
    /// From the mover's view, in the manifest's unit. It must be finite.
    pub score: f64,
    /// The plies to the end of a proven result, negative if the mover loses.
    pub mate_plies: Option<i32>,
    /// The nodes of the whole search so far. By default the host counts: each push, and each child evaluated.
    pub nodes: Option<u64>,
}

impl Line {
    /// A line that proves nothing.
    pub fn new(path: impl Into<Vec<usize>>, score: f64) -> Self {
        Self { path: path.into(), score, mate_plies: None, nodes: None }
    }
}

macro_rules! host {
    ($call:ident.$function:ident($($argument:expr),*)) => {
        // SAFETY: the call is live, and what the arguments point to outlives this statement.
        unsafe { ($call.host.$function)($call.raw $(, $argument)*) }
    };
}

impl Call {
    /// # Safety
    /// `raw` must be the host's current call, and the value must not outlive it.
    pub(crate) unsafe fn lent(host: &'static abi::Host, raw: *mut abi::Call) -> Self {
        Self { host, raw }
    }

    /// The game's name in the protocol.
    pub fn game(&self) -> &str {
        self.borrowed(host!(self.game())).unwrap_or_default()
    }

    /// A rule option that is a number, or 0 or 1 for a boolean.
    pub fn rule_number(&self, name: &str) -> Option<f64> {
        let name = c_text(name);
        Some(host!(self.rule_number(name.as_ptr()))).filter(|number| !number.is_nan())
    }

    /// Any rule option as text: a string as it is, the others as JSON.
    pub fn rule_text(&self, name: &str) -> Option<&str> {
        let name = c_text(name);
        self.borrowed(host!(self.rule_text(name.as_ptr())))
    }

    /// One of the bot's options: those of its manifest, and `hash`, the memory in MiB for its tables.
    ///
    /// It is an error if there is no such option, or if its value is no `T`.
    pub fn option<T: std::str::FromStr>(&self, name: &str) -> crate::Result<T> {
        let key = c_text(name);
        let text = self.borrowed(host!(self.option_text(key.as_ptr())));
        let text = text.ok_or_else(|| format!("the manifest has no option `{name}`"))?;
        text.parse().map_err(|_| format!("the option `{name}` is {text}, no {}", std::any::type_name::<T>()).into())
    }

    /// False in a competition that has switched the built-in evaluation off. It then gives 0 before the end.
    pub fn has_evaluation(&self) -> bool {
        host!(self.has_evaluation())
    }

    /// Outside [`choose`](crate::Bot::choose) there are none.
    pub fn limits(&self) -> Limits {
        let limits = host!(self.limits());
        // SAFETY: they are valid as long as the call.
        let limits = unsafe { &*limits };
        let duration = |milliseconds: f64| Duration::try_from_secs_f64(milliseconds / 1000.0).ok();
        Limits {
            threads: limits.threads as usize,
            lines: limits.lines as usize,
            depth: (limits.depth != u32::MAX).then_some(limits.depth),
            nodes: (limits.nodes != u64::MAX).then_some(limits.nodes),
            move_time: duration(limits.move_time),
            clock_time: duration(limits.clock_time),
            increment: duration(limits.increment).unwrap_or_default(),
            moves_to_go: (limits.moves_to_go != u32::MAX).then_some(limits.moves_to_go),
        }
    }

    /// For all random choices, so that a game can be repeated. It may be the same for every move of a game.
    pub fn seed(&self) -> u64 {
        host!(self.seed())
    }

    /// True once the time or the nodes are used up or the search was stopped, and from then on: return at once. It is
    /// also the bot's sign of life, so ask at least every few milliseconds.
    #[inline]
    pub fn should_stop(&self) -> bool {
        host!(self.should_stop())
    }

    /// Whether an iteration should follow the finished one of that depth, if it takes as long as all before it.
    pub fn should_deepen(&self, depth: u32) -> bool {
        host!(self.should_deepen(depth))
    }

    /// Tells of progress, best line first. The last report gives the result its score, if it begins with the chosen
    /// move. Lines beyond [`Limits::lines`] are not asked for.
    pub fn report(&self, depth: u32, lines: impl IntoIterator<Item = Line>) {
        for (rank, line) in (0..self.limits().lines as u32).zip(lines) {
            let path: Vec<u32> = line.path.into_iter().map(child_index).collect();
            let report = abi::Report {
                size: size_of::<abi::Report>(),
                path: path.as_ptr(),
                path_length: path.len() as u32,
                rank,
                depth,
                mate_plies: line.mate_plies.unwrap_or(0),
                score: line.score,
                nodes: line.nodes.unwrap_or(0),
            };
            host!(self.report(&report));
        }
    }

    /// Writes a line to the bot's log, which is standard error. What the bot prints goes there too.
    pub fn log(&self, message: impl Display) {
        let message = c_text(message);
        host!(self.log(message.as_ptr()));
    }

    pub(crate) fn set_error(&self, message: impl Display) {
        let message = c_text(message);
        host!(self.set_error(message.as_ptr()));
    }

    fn borrowed(&self, text: *const c_char) -> Option<&str> {
        // SAFETY: the host's strings end in a zero byte, and are valid as long as the call.
        (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })?.to_str().ok()
    }
}

pub(crate) fn c_text(text: impl Display) -> CString {
    CString::new(text.to_string().replace('\0', " ")).unwrap_or_default()
}
