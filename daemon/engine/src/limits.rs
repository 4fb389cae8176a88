//! When a search ends.

use std::time::{Duration, Instant};

use crate::{Control, Reason, Task};

/// What a move costs beyond its search, such as the way through a pipe and a busy machine.
const MOVE_OVERHEAD: Duration = Duration::from_millis(10);
/// How many moves a clock is spread over when nothing says so.
const MOVES_AHEAD: u32 = 25;

/// The first one reached ends the search. With none it runs until it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    pub clock: Option<Clock>,
}

/// The mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub time: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// The time that an ordinary move deserves, and the most that any may take.
    fn shares(&self) -> (Duration, Duration) {
        let usable = self.time - MOVE_OVERHEAD.min(self.time / 2);
        let moves = self.moves_to_go.map_or(MOVES_AHEAD, |moves| moves.clamp(1, 2 * MOVES_AHEAD));
        let usual = usable / moves + self.increment * 3 / 4;
        let most = (usual * 3).min(usable * 3 / 4);
        (usual.min(most), most)
    }
}

impl Limits {
    /// The most time that a move may take.
    pub fn longest(&self) -> Option<Duration> {
        self.movetime.into_iter().chain(self.clock.map(|clock| clock.shares().1)).min()
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_takes_the_whole_clock() {
        for (time, increment, moves_to_go) in
            [(0, 0, None), (5, 1000, None), (1000, 0, Some(1)), (60_000, 100, Some(0))]
        {
            let (time, increment) = (Duration::from_millis(time), Duration::from_millis(increment));
            let (usual, most) = Clock { time, increment, moves_to_go }.shares();
            assert!(usual <= most && most <= time * 3 / 4, "{time:?}: {usual:?}, {most:?}");
        }
    }
}
