//! The way that a move takes. A path is the bits that the piece stands on in turn.

use super::{Board, Checkers, Move, Position, Word};

impl<B: Board> Checkers<B> {
    /// The path by which a legal move is written.
    pub(super) fn path(&self, position: &Position<B::Word>, mv: &Move<B::Word>) -> Vec<u32> {
        match mv.captured.count() {
            0 | 1 => vec![mv.from, mv.to],
            _ if self.is_english() => self.english_path(mv),
            _ => self.routes(position, mv).swap_remove(0),
        }
    }

    /// Every path of a legal move.
    pub(super) fn paths(&self, position: &Position<B::Word>, mv: &Move<B::Word>) -> Vec<Vec<u32>> {
        if self.is_english() || !mv.captured.any() { vec![self.path(position, mv)] } else { self.routes(position, mv) }
    }

    /// The shift of one step along the diagonal between two bits, and how many steps that is.
    pub(super) fn diagonal(&self, from: u32, to: u32) -> Option<(u32, u32)> {
        let ((row, column), (to_row, to_column)) = (self.board().place(from), self.board().place(to));
        let distance = row.abs_diff(to_row);
        (distance > 0 && distance == column.abs_diff(to_column)).then(|| (from.abs_diff(to) / distance, distance))
    }

    /// Every bit that the piece passes or stands on, in turn. A leg that is not diagonal adds nothing.
    pub(super) fn crossed(&self, path: &[u32]) -> Vec<u32> {
        let mut crossed = Vec::from_iter(path.first().copied());
        for leg in path.windows(2) {
            let (step, distance) = self.diagonal(leg[0], leg[1]).unwrap_or_default();
            crossed
                .extend((1..=distance).map(|at| if leg[1] > leg[0] { leg[0] + at * step } else { leg[0] - at * step }));
        }
        crossed
    }

    /// The pieces that are jumped along a path, in turn.
    pub(super) fn victims(&self, position: &Position<B::Word>, path: &[u32]) -> Vec<u32> {
        let mut crossed = self.crossed(path);
        crossed.retain(|&bit| position.foe.has(bit));
        crossed
    }
}
