use super::{Duell, Move, Position, Square, square::FILES};
use crate::{Actions, Color};

/// For each first direction: straight on, or a turn to the right or left after 1 to 5 squares.
const BENDS: usize = 11;
const KING: u8 = 7;

impl Duell {
    /// A square's index as a player sees it, counted from the left end of the own home row.
    fn seen_by(&self, viewer: Color, square: Square) -> usize {
        let index = FILES * square.rank() + square.file();
        usize::from(if viewer == Color::White { index } else { FILES * self.ranks - 1 - index })
    }
}

/// Clockwise from north.
fn direction(from: Square, to: Square) -> usize {
    match () {
        () if to.rank() > from.rank() => 0,
        () if to.file() > from.file() => 1,
        () if to.rank() < from.rank() => 2,
        () => 3,
    }
}

/// An action is a whole move: 44 × its square + 11 × its first direction + its bend.
impl Actions for Duell {
    type Packed = Move;

    #[inline(always)]
    fn pack(&self, mv: &Self::Move) -> Self::Packed {
        *mv
    }

    #[inline(always)]
    fn unpack(&self, _: &Self::Position, mv: Self::Packed) -> Self::Move {
        mv
    }

    fn action_count(&self) -> usize {
        usize::from(FILES * self.ranks) * 4 * BENDS
    }

    fn action(&self, position: &Position, mv: Move, _: usize) -> usize {
        let first = direction(mv.from, mv.corner);
        let leg = mv.from.file().abs_diff(mv.corner.file()) + mv.from.rank().abs_diff(mv.corner.rank());
        let turns_right = direction(mv.corner, mv.to) == (first + 1) % 4;
        let bend = if mv.corner == mv.to { 0 } else { 2 * usize::from(leg) - usize::from(turns_right) };
        let seen = if position.side() == Color::White { first } else { (first + 2) % 4 };
        (4 * self.seen_by(position.side(), mv.from) + seen) * BENDS + bend
    }

    fn observation_size(&self) -> usize {
        3 * usize::from(FILES * self.ranks)
    }

    fn observe(&self, position: &Position, _: Option<(Move, usize)>, viewer: Color, zeros: &mut [i8]) {
        let turned = |face: u8| if viewer == Color::White { face } else { 7 - face };
        for (color, sign) in [(viewer, 1), (!viewer, -1)] {
            for piece in position.pieces(color) {
                let (faces, at) = (piece.faces(), 3 * self.seen_by(viewer, piece.square()));
                let shown = if faces.is_king() {
                    [KING, 0, 0]
                } else {
                    [faces.top(), turned(faces.south()), turned(faces.east())]
                };
                zeros[at..at + 3].copy_from_slice(&shown.map(|face| sign * face as i8));
            }
        }
    }
}
