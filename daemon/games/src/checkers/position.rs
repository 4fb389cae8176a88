//! A position and a move, as bits.

use super::Word;
use crate::Color;

/// The pieces as the side to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<W> {
    pub(super) own: W,
    pub(super) foe: W,
    pub(super) kings: W,
    pub(super) side: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move<W> {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) captured: W,
    /// Two bits for each jump, the last one lowest: whether it goes up, and which step it takes. A piece can take
    /// (n - 1)² others at most, so this always fits.
    pub(super) route: W,
}

impl<W: Word> Position<W> {
    /// Unchecked: the pieces must be on dark squares of their own, and no man on its crowning row.
    #[inline(always)]
    pub fn new(side: Color, own: W, foe: W, kings: W) -> Self {
        Self { own, foe, kings, side }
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
        Self { own: self.foe, foe: self.own, kings: self.kings, side: !self.side }
    }

    /// The mover's pieces that may go down, and those that may go up.
    #[inline(always)]
    pub(super) fn movers(&self) -> (W, W) {
        let kings = self.own & self.kings;
        if self.side == Color::Black { (self.own, kings) } else { (kings, self.own) }
    }
}

impl<W: Word> Move<W> {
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
