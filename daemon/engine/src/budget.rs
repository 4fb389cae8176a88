//! Time management: whether a search may go on.

use spielwerk_games::platform::Instant;

use crate::{Control, Limits, Reason, Task};

/// Measures one search against its limits, which count from the ponder hit if there is one.
pub struct Budget<'a> {
    limits: Limits,
    control: &'a Control,
    /// The time and the nodes at which the limits began to count.
    origin: Option<(Instant, u64)>,
}

impl<'a> Budget<'a> {
    pub fn new(task: &Task<'a>) -> Self {
        let origin = (!task.control.is_pondering()).then(|| (Instant::now(), 0));
        Self { limits: task.limits, control: task.control, origin }
    }

    /// Why the search must end at once. It reads the clock, so ask about every 50 microseconds.
    pub fn exhausted(&mut self, nodes: u64) -> Option<Reason> {
        if self.control.is_stopped() {
            return Some(Reason::Stopped);
        }
        if self.nodes_left(nodes) == Some(0) {
            return Some(Reason::Nodes);
        }
        let (start, _) = self.origin(nodes)?;
        self.limits.longest().is_some_and(|longest| start.elapsed() >= longest).then_some(Reason::Time)
    }

    /// Why no iteration should follow the one of `depth`. `doubt` stretches a move's share of the clock: it is 1 for an
    /// ordinary move, less for an obvious one and more when the best move keeps changing.
    pub fn satisfied(&mut self, depth: u32, nodes: u64, doubt: f64) -> Option<Reason> {
        if self.limits.depth.is_some_and(|limit| depth >= limit) {
            return Some(Reason::Depth);
        }
        self.exhausted(nodes).or_else(|| {
            // The next iteration would take about as long as all before it.
            let enough = self.limits.clock?.shares().0.mul_f64(0.6 * doubt);
            (self.origin(nodes)?.0.elapsed() >= enough).then_some(Reason::Time)
        })
    }

    pub fn nodes_left(&mut self, nodes: u64) -> Option<u64> {
        let (_, before) = self.origin(nodes)?;
        Some(self.limits.nodes?.saturating_sub(nodes - before))
    }

    /// Whether time is being paid for the move, so that a forced one should be played at once.
    pub fn is_timed(&self) -> bool {
        self.limits.longest().is_some() && !self.control.is_pondering()
    }

    fn origin(&mut self, nodes: u64) -> Option<(Instant, u64)> {
        if self.origin.is_none() && !self.control.is_pondering() {
            self.origin = Some((Instant::now(), nodes));
        }
        self.origin
    }
}
