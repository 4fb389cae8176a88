//! All that a game's future depends on.

use super::{
    dice::Dice,
    stones::{Board, STONES, Stones},
};
use crate::{Color, Cube};

/// The cube is not turned beyond this.
pub const MAX_CUBE: u32 = 4096;

/// What the side to act does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The starting throw decides who begins.
    Start,
    MayDouble,
    /// It takes or drops.
    Doubled,
    /// Its double has been beavered, and it takes or drops in turn. The cube shows what a drop costs.
    Beavered,
    /// The same for its beaver.
    Raccooned,
    Throw,
    Play(Dice),
    /// The underside of this double, or the second time of this Generalpasch.
    PlayAgain(Dice),
    /// It has lost: by dropping the cube, unless the other side's stones are all off.
    Lost,
}

impl Phase {
    /// How often the cube has been offered since the last throw, if an answer is due, and else 0.
    #[inline(always)]
    pub fn offers(self) -> u8 {
        match self {
            Self::Doubled => 1,
            Self::Beavered => 2,
            Self::Raccooned => 3,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// As `side` sees it.
    pub(super) board: Board,
    /// White before the starting throw.
    pub(super) side: Color,
    pub(super) phase: Phase,
    /// By colour: whether a turn with a double has ended before. Only growing doubles keep track.
    pub(super) pasch: [bool; 2],
    /// Each colour's Generalpasch.
    pub(super) general: Option<[Dice; 2]>,
    /// The cube's value is 2 to this power.
    pub(super) turned: u8,
    pub(super) owner: Option<Color>,
    /// By colour: the points of the match before this game.
    pub(super) score: [u8; 2],
    pub(super) crawford: bool,
}

impl Position {
    /// As [`viewer`](Self::viewer) sees it.
    #[inline(always)]
    pub fn board(&self) -> Board {
        self.board
    }

    /// The side that acts or throws next, the loser after the end, and White before the starting throw.
    #[inline(always)]
    pub fn viewer(&self) -> Color {
        self.side
    }

    #[inline(always)]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Under `doubles: growing`, whether the viewer and the other side have had their first, short double.
    #[inline(always)]
    pub fn has_had_double(&self) -> [bool; 2] {
        [self.side, !self.side].map(|color| self.pasch[color as usize])
    }

    /// A game without a cube has one that stays at 1.
    pub fn cube(&self) -> Cube {
        Cube { value: 1 << self.turned, owner: self.owner }
    }

    /// The same stones just before a throw: that of the doubler, if the cube has been offered.
    #[inline(always)]
    pub fn before_throw(&self) -> Self {
        let on_roll = if matches!(self.phase, Phase::Doubled | Phase::Raccooned) { self.handed_over() } else { *self };
        Self { phase: Phase::Throw, ..on_roll }
    }

    /// The cube at its next value, with the side that was doubled first.
    pub(super) fn taken(&self) -> Self {
        Self { turned: self.turned + 1, owner: Some(!self.before_throw().side), ..*self }
    }

    pub(super) fn stones(&self, color: Color) -> Stones {
        if color == self.side { self.board.own } else { self.board.other }
    }

    pub(super) fn is_borne_off(&self) -> bool {
        self.board.other.off() == STONES
    }

    #[inline(always)]
    pub(super) fn handed_over(&self) -> Self {
        Self { board: self.board.flipped(), side: !self.side, ..*self }
    }

    /// The same position with this colour to act.
    #[inline(always)]
    pub fn facing(&self, color: Color) -> Self {
        if color == self.side { *self } else { self.handed_over() }
    }
}
