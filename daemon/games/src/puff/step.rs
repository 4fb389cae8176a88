//! One stone moved by one die: the rules of entering, blocking, hitting and bearing off.

use std::fmt;

use super::{
    rules::{BearOff, Hit, Overshoot, Rules},
    stones::{BAR, Board, HOME, OFF, mirrored, point_name},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) from: u8,
    pub(super) die: u8,
}

impl Step {
    #[inline(always)]
    pub(super) fn to(self) -> u8 {
        self.from.saturating_sub(self.die)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", point_name(self.from), point_name(self.to()))
    }
}

/// Up to four steps, a byte each, the last one lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Steps(u32);

impl Steps {
    #[inline(always)]
    fn then(self, step: Step) -> Self {
        Self(self.0 << 8 | u32::from(step.from << 3 | step.die))
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Step> {
        self.0.to_be_bytes().into_iter().filter(|&byte| byte != 0).map(|byte| Step { from: byte >> 3, die: byte & 7 })
    }

    #[inline(always)]
    pub(super) fn first_highest(self) -> u32 {
        self.0.wrapping_shl(self.0.leading_zeros() & !7)
    }

    #[inline(always)]
    pub(super) fn len(self) -> u8 {
        4 - self.0.leading_zeros() as u8 / 8
    }
}

/// A board in the middle of a play. Its masks have a bit for each point, in the mover's numbering.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub(super) board: Board,
    pub(super) steps: Steps,
    pub(super) occupied: u32,
    /// The other side's bands.
    pub(super) blocked: u32,
    /// The other side's single stones.
    pub(super) blots: u32,
}

impl Cursor {
    #[inline(always)]
    pub(super) fn new(board: Board) -> Self {
        let blocked = mirrored(board.other.bands());
        let blots = mirrored(board.other.occupied()) & !blocked & !(1 << OFF);
        Self { board, steps: Steps::default(), occupied: board.own.occupied(), blocked, blots }
    }

    #[inline(always)]
    pub(super) fn is_waiting(&self) -> bool {
        self.occupied >= 1 << BAR
    }

    #[inline(always)]
    pub(super) fn may_bear_off(&self, rules: &Rules) -> bool {
        self.occupied < 2 << HOME || rules.bear_off == BearOff::Anywhere
    }

    /// The points from which the die can be played.
    #[inline(always)]
    pub(super) fn sources(&self, rules: &Rules, die: u8) -> u32 {
        let unblocked = self.occupied & !(self.blocked << die);
        if self.is_waiting() {
            return unblocked & 1 << BAR;
        }
        let staying = unblocked & !((2 << die) - 1);
        if !self.may_bear_off(rules) {
            return staying;
        }
        match rules.overshoot {
            Overshoot::Any => unblocked,
            Overshoot::Rearmost if self.occupied >= 1 << die => staying | self.occupied & 1 << die,
            Overshoot::Rearmost => self.occupied.checked_ilog2().map_or(0, |rearmost| 1 << rearmost),
        }
    }

    #[inline(always)]
    pub(super) fn hits(&self, step: Step) -> bool {
        self.blots >> step.to() & 1 != 0
    }

    /// After a step from one of the [`sources`](Self::sources).
    #[inline(always)]
    pub(super) fn after(&self, rules: &Rules, step: Step) -> Self {
        let (from, to) = (step.from, step.to());
        let mut next = Self { steps: self.steps.then(step), ..*self };
        next.board.own.shift(from, to);
        next.occupied = (self.occupied ^ u32::from(next.board.own.is_vacant(from)) << from | 1 << to) & !(1 << OFF);
        next.blots &= !(1 << to);
        // The other side's first point is the mover's point 1.
        const FIRST: u32 = 1 << 1;
        if rules.hit == Hit::FirstPoint && self.hits(step) && next.occupied & FIRST == 0 {
            next.board.other.shift(BAR - to, BAR - 1);
            next.blocked |= next.blots & FIRST;
            next.blots = (next.blots | FIRST) & !next.blocked;
        } else {
            // Whether a step hits is hard to predict, so one that does not moves nothing from the bar to the bar.
            next.board.other.shift(std::hint::select_unpredictable(self.hits(step), BAR - to, BAR), BAR);
        }
        next
    }
}
