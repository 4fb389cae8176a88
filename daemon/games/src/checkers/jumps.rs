//! The captures of English checkers, which are quicker to find than [any others](super::captures). Each path is a move.

use super::{Board, Checkers, Move, Position, Word};
use crate::{MAX_MOVES, TooManyMoves};

/// The search for one piece's jumps.
struct Jumps<'a, W> {
    steps: [u32; 2],
    foe: W,
    /// The squares to land on, the piece's own among them. A victim's square is never one, so victims can stay put.
    empty: W,
    down: bool,
    up: bool,
    moves: &'a mut Vec<Move<W>>,
    limit: usize,
}

impl<W: Word> Jumps<'_, W> {
    /// A man that reaches the far row has no forward jump left, so crowning ends its move by itself.
    fn extend(&mut self, so_far: Move<W>) -> Result<(), TooManyMoves> {
        let (at, victims) = (W::bit(so_far.to), self.foe & !so_far.captured);
        let mut ends_here = true;
        for (upward, allowed) in [(false, self.down), (true, self.up)] {
            for (second, step) in [(false, self.steps[0]), (true, self.steps[1])] {
                let victim = if upward { at >> step } else { at << step } & victims;
                let landing = if upward { victim >> step } else { victim << step } & self.empty;
                if allowed && landing.any() {
                    ends_here = false;
                    let flag = |set: bool, bit: u32| if set { W::bit(bit) } else { W::EMPTY };
                    self.extend(Move {
                        from: so_far.from,
                        to: if upward { so_far.to - 2 * step } else { so_far.to + 2 * step },
                        captured: so_far.captured | victim,
                        route: so_far.route << 2 | flag(upward, 1) | flag(second, 0),
                    })?;
                }
            }
        }
        if ends_here {
            if self.moves.len() == self.limit {
                return Err(TooManyMoves);
            }
            self.moves.push(so_far);
        }
        Ok(())
    }
}

impl<B: Board> Checkers<B> {
    #[inline(always)]
    pub(super) fn generate_jumps(
        &self,
        position: &Position<B::Word>,
        jumpers: B::Word,
        moves: &mut Vec<Move<B::Word>>,
    ) -> Result<(), TooManyMoves> {
        let ((down, up), limit) = (position.movers(), moves.len() + MAX_MOVES);
        for from in jumpers.bits() {
            let (steps, foe, empty) = (self.board().steps(), position.foe, self.empty(position) | B::Word::bit(from));
            let mut jumps = Jumps { steps, foe, empty, down: down.has(from), up: up.has(from), moves, limit };
            jumps.extend(Move::step(from, from))?;
        }
        Ok(())
    }

    pub(super) fn english_path(&self, mv: &Move<B::Word>) -> Vec<u32> {
        let mut path = vec![mv.from];
        for jump in (0..mv.captured.count()).rev() {
            let (at, leap) = (path[path.len() - 1], 2 * self.board().steps()[usize::from(mv.route.has(2 * jump))]);
            path.push(if mv.route.has(2 * jump + 1) { at - leap } else { at + leap });
        }
        path
    }
}
