//! A position and a move, as bits.

use super::Word;
use crate::Color;

/// The pieces as the side to move sees them.
#[derive(Clone, Copy, Debug)]
pub struct Position<W> {
    pub(super) own: W,
    pub(super) foe: W,
    pub(super) kings: W,
    pub(super) side: Color,
    pub(super) counters: Counters,
}

/// The plies that a variant's [own draws](super::draws) count.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub(super) struct Counters {
    pub(super) idle: u8,
    pub(super) in_ending: u8,
    pub(super) is_drawn: bool,
}

impl Counters {
    pub(super) const ZERO: Self = Self { idle: 0, in_ending: 0, is_drawn: false };
}

/// A position is repeated although its counters have gone on.
impl<W: Word> PartialEq for Position<W> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let compared = |it: &Self| (it.own, it.foe, it.kings, it.side, it.counters.is_drawn);
        compared(self) == compared(other)
    }
}

impl<W: Word> Eq for Position<W> {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move<W> {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) captured: W,
    /// In English checkers two bits for each jump, the last one lowest: whether it goes up, and which step it takes. A
    /// piece can take (n - 1)² others at most, so this always fits. Under other rules all routes with the same result
    /// are one move, and this is the [king after the capture](Self::king_after_capture).
    pub(super) route: W,
}

impl<W: Word> Position<W> {
    /// Unchecked: the pieces must be on dark squares of their own, and no man on its crowning row.
    #[inline(always)]
    pub fn new(side: Color, own: W, foe: W, kings: W) -> Self {
        Self { own, foe, kings, side, counters: Counters::ZERO }
    }

    #[inline(always)]
    pub fn side(&self) -> Color {
        self.side
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color) -> W {
        if color == self.side { self.own } else { self.foe }
    }

    #[inline(always)]
    pub fn kings(&self) -> W {
        self.kings
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { own: self.foe, foe: self.own, side: !self.side, ..*self }
    }

    /// The mover's pieces that may go down, and those that may go up.
    #[inline(always)]
    pub(super) fn movers(&self) -> (W, W) {
        let kings = self.own & self.kings;
        if self.side == Color::Black { (self.own, kings) } else { (kings, self.own) }
    }
}

impl<W: Word> Move<W> {
    #[inline(always)]
    pub(super) fn step(from: u32, to: u32) -> Self {
        Self { from, to, captured: W::EMPTY, route: W::EMPTY }
    }

    /// A capture under other rules than the English.
    #[inline(always)]
    pub(super) fn capture(from: u32, to: u32, captured: W, ends_as_king: bool) -> Self {
        Self { from, to, captured, route: if ends_as_king { W::bit(to) } else { W::EMPTY } }
    }

    /// The square on which a [capture](Self::capture) ends, if the piece is a king by then.
    #[inline(always)]
    pub(super) fn king_after_capture(&self) -> W {
        self.route
    }

    /// The bits that the piece leaves and lands on.
    #[inline(always)]
    pub fn ends(&self) -> (u32, u32) {
        (self.from, self.to)
    }

    #[inline(always)]
    pub fn captured(&self) -> W {
        self.captured
    }
}
