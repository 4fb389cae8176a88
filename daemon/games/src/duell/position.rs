//! Where the pieces stand.

use std::array;

use super::{Faces, Square};
use crate::{Color, mix};

pub(super) const MAX_DICE: usize = 8;

/// A square and faces in one number, which orders pieces by their squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece(u16);

impl Piece {
    pub const CAPTURED: Self = Self::new(Square::NOWHERE, Faces(0));

    #[inline(always)]
    pub(super) const fn new(square: Square, faces: Faces) -> Self {
        Self((square.0 as u16) << 8 | faces.0 as u16)
    }

    #[inline(always)]
    pub const fn square(self) -> Square {
        Square((self.0 >> 8) as u8)
    }

    #[inline(always)]
    pub const fn faces(self) -> Faces {
        Faces(self.0 as u8)
    }

    /// Differs between any two pieces, for comparing many at once.
    #[inline(always)]
    pub const fn bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    const fn is_on_board(self) -> bool {
        self.0 != Self::CAPTURED.0
    }
}

/// One side's pieces. The dice are sorted, the captured ones last, so equal positions are equal values; and there are
/// always eight, so loops over them have a fixed length and no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Army {
    pub(super) dice: [Piece; MAX_DICE],
    pub(super) king: Piece,
}

impl Army {
    pub(super) const EMPTY: Self = Self { dice: [Piece::CAPTURED; MAX_DICE], king: Piece::CAPTURED };

    /// There must be room for it.
    #[inline(always)]
    pub(super) fn add(&mut self, piece: Piece) {
        if piece.faces().is_king() {
            self.king = piece;
        } else {
            let dice = self.dice;
            self.dice =
                array::from_fn(|slot| dice[slot].min(piece).max(if slot == 0 { Piece(0) } else { dice[slot - 1] }));
        }
    }

    /// One of its pieces must stand there.
    #[inline(always)]
    pub(super) fn remove(&mut self, square: Square) {
        if self.king.square() == square {
            self.king = Piece::CAPTURED;
        } else {
            let (dice, first) = (self.dice, Piece::new(square, Faces(0)));
            let next = |slot: usize| dice.get(slot + 1).copied().unwrap_or(Piece::CAPTURED);
            self.dice =
                array::from_fn(|slot| std::hint::select_unpredictable(dice[slot] < first, dice[slot], next(slot)));
        }
    }

    /// All nine, captured or not.
    #[inline(always)]
    pub(super) fn slots(&self) -> [Piece; MAX_DICE + 1] {
        array::from_fn(|slot| self.dice.get(slot).copied().unwrap_or(self.king))
    }

    #[inline(always)]
    fn hash(&self, seed: u64) -> u64 {
        let word = |dice: &[Piece]| dice.iter().rev().fold(0, |word, die| word << 16 | u64::from(die.0));
        mix(mix(mix(seed, self.king.0.into()), word(&self.dice[..4])), word(&self.dice[4..]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) own: Army,
    pub(super) foe: Army,
    pub(super) side: Color,
}

impl Position {
    #[inline(always)]
    pub fn side(&self) -> Color {
        self.side
    }

    #[inline(always)]
    pub(super) fn army(&self, color: Color) -> &Army {
        if color == self.side { &self.own } else { &self.foe }
    }

    /// In the order of their squares.
    #[inline(always)]
    pub fn dice(&self, color: Color) -> &[Piece] {
        let dice = &self.army(color).dice;
        &dice[..dice.iter().filter(|die| die.is_on_board()).count()]
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Option<Piece> {
        Some(self.army(color).king).filter(|king| king.is_on_board())
    }

    /// The eight dice in the order of their squares, the [captured](Piece::CAPTURED) ones last, and then the king.
    #[inline(always)]
    pub fn slots(&self, color: Color) -> [Piece; MAX_DICE + 1] {
        self.army(color).slots()
    }

    /// The dice, and then the king.
    #[inline(always)]
    pub fn pieces(&self, color: Color) -> impl Iterator<Item = Piece> {
        self.dice(color).iter().copied().chain(self.king(color))
    }

    pub(super) fn at(&self, square: Square) -> Option<(Color, Faces)> {
        let of = |color| self.pieces(color).find(|piece| piece.square() == square).map(|piece| (color, piece.faces()));
        of(Color::White).or_else(|| of(Color::Black))
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { own: self.foe, foe: self.own, side: !self.side }
    }

    #[inline(always)]
    pub(super) fn hash(&self) -> u64 {
        mix(self.own.hash((self.side as u64) << 32), self.foe.hash(1 << 40))
    }
}
