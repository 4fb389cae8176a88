//! What every checkers bot knows of moves.

use spielwerk_games::checkers::{Board, Checkers, Word};

use super::endgame;
use crate::alphabeta::{Known, Score, Tactics, Tension};

impl<B: Board> Tactics for Checkers<B> {
    type Tables = endgame::Tables;

    fn move_kinds(&self) -> usize {
        16 * (self.board().square_count() + self.board().order()) as usize
    }

    /// The square left, the direction, the colour and whether the piece is a king.
    #[inline(always)]
    fn move_kind(&self, position: &Self::Position, mv: &Self::Move) -> usize {
        let (from, to) = mv.ends();
        let direction = 2 * u32::from(to < from) + u32::from(to.abs_diff(from) == self.board().order());
        (16 * from + 4 * direction + 2 * position.side() as u32 + u32::from(position.kings().has(from))) as usize
    }

    #[inline(always)]
    fn gain(&self, position: &Self::Position, mv: &Self::Move) -> Score {
        (100 * mv.captured().count() + 30 * (mv.captured() & position.kings()).count()) as Score
    }

    #[inline(always)]
    fn tension(&self, position: &Self::Position) -> Tension {
        let [a, b, c, d] = self.step_targets(position);
        if self.jumpers(position).any() || !(a | b | c | d).any() {
            Tension::Forced
        } else if self.jumpers(&position.passed()).any() {
            Tension::Threatened
        } else {
            Tension::Quiet
        }
    }

    #[inline(always)]
    fn recall(&self, given: Option<&Self::Tables>, position: &Self::Position) -> Option<Known> {
        endgame::recall(self.board(), given, position)
    }
}
