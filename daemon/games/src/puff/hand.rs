//! The dice of one move, and a play of them.

use super::{
    rules::Order,
    step::{Cursor, Steps},
    stones::{Board, STONES},
};

/// A play is the board that it leaves, as the mover sees it, and one route there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    pub board: Board,
    pub(super) steps: Steps,
    /// Whether it used every die, where that earns an underside or another throw.
    pub(super) earns_more: bool,
}

impl Play {
    /// The pips of its dice that were lost in bearing off.
    pub fn wasted_pips(&self) -> u8 {
        self.steps.iter().map(|step| step.die.saturating_sub(step.from)).sum()
    }
}

/// The dice of one move, and the terms on which they are played.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hand {
    pub(super) high: u8,
    pub(super) low: u8,
    /// 2 or 4 dice.
    pub(super) count: u8,
    pub(super) order: Order,
    pub(super) may_stop: bool,
    /// Whether using every die earns an underside or another throw.
    pub(super) rewards_all: bool,
}

impl Hand {
    /// The dice that are left after these steps, in playing order.
    pub(super) fn left(&self, steps: Steps) -> Vec<u8> {
        match steps.iter().next() {
            _ if self.high == self.low => vec![self.high; usize::from(self.count - steps.len())],
            None if self.order == Order::LowFirst => vec![self.low, self.high],
            None => vec![self.high, self.low],
            Some(first) => vec![self.high + self.low - first.die; usize::from(2 - steps.len())],
        }
    }

    /// The play that ends here.
    #[inline(always)]
    pub(super) fn play(&self, cursor: &Cursor) -> Play {
        let earns_more = self.rewards_all && cursor.steps.len() == self.count && cursor.board.own.off() < STONES;
        Play { board: cursor.board, steps: cursor.steps, earns_more }
    }
}
