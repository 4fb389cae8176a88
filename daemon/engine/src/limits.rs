//! When a search ends.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What a move costs beyond its search, such as the way through a pipe and a busy machine.
const MOVE_OVERHEAD: Duration = Duration::from_millis(10);
/// How many moves a clock is spread over when nothing says so.
const MOVES_AHEAD: u32 = 25;

/// The first one reached ends the search. With none it runs until it is stopped. A match's journal holds these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    #[serde(rename = "tc")]
    pub clock: Option<Clock>,
}

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub time: Duration,
    pub increment: Duration,
    /// What each move may take before the clock begins to run.
    #[serde(default, skip_serializing_if = "Duration::is_zero")]
    pub delay: Duration,
    #[serde(rename = "moves")]
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// The clock as a bot is told it. A delay is there for this move and comes again for each later one, as an
    /// increment would, so no bot needs to know of delays.
    #[must_use]
    pub fn for_bot(self) -> Self {
        Self { time: self.time + self.delay, increment: self.increment + self.delay, delay: Duration::ZERO, ..self }
    }

    /// The time that an ordinary move deserves, and the most that any may take.
    pub(crate) fn shares(&self) -> (Duration, Duration) {
        let usable = self.time - MOVE_OVERHEAD.min(self.time / 2);
        let moves = self.moves_to_go.map_or(MOVES_AHEAD, |moves| moves.clamp(1, 2 * MOVES_AHEAD));
        let usual = usable / moves + self.increment * 3 / 4;
        let most = (usual * 3).min(usable * 3 / 4);
        (usual.min(most), most)
    }
}

impl Limits {
    /// Whether these are a game's limits, under which an opening book is used unasked, and not those of a test.
    pub fn suit_a_book(&self) -> bool {
        self.clock.is_some() && self.depth.is_none() && self.nodes.is_none()
    }

    /// The most time that a move may take.
    pub fn longest(&self) -> Option<Duration> {
        self.movetime.into_iter().chain(self.clock.map(|clock| clock.shares().1)).min()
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
            let (usual, most) = Clock { time, increment, moves_to_go, ..Clock::default() }.shares();
            assert!(usual <= most && most <= time * 3 / 4, "{time:?}: {usual:?}, {most:?}");
        }
    }
}
