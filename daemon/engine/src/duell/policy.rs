//! The search policy of Duell.

use spielwerk_games::duell::{Duell, Move, Position, Square};

use crate::alphabeta::{Score, SearchPolicy, Tension};

#[derive(Clone)]
pub(super) struct Policy(pub(super) Duell);

impl SearchPolicy for Policy {
    type Game = Duell;

    #[inline(always)]
    fn game(&self) -> &Duell {
        &self.0
    }

    fn history_size(&self) -> usize {
        2 * 2 * Square::COUNT * Square::COUNT
    }

    /// The colour, both ends, and which of the two ways the piece takes.
    #[inline(always)]
    fn history_index(&self, position: &Position, mv: &Move) -> usize {
        let way = usize::from(mv.from.index().abs_diff(mv.corner.index()) > 6);
        ((position.side() as usize * Square::COUNT + mv.from.index()) * Square::COUNT + mv.to.index()) * 2 + way
    }

    /// In hundredths of a die.
    #[inline(always)]
    fn gain(&self, position: &Position, mv: &Move) -> Score {
        let scores = mv.to == self.0.home(!position.side()) && self.0.may_score(mv.faces);
        [0, 100, 10_000][mv.victim as usize] + if scores { 10_000 } else { 0 }
    }

    #[inline(always)]
    fn tension(&self, position: &Position) -> Tension {
        if self.0.is_decided(position) {
            Tension::Forced
        } else if self.0.can_win(position, position.side()) {
            Tension::Winning
        } else if self.0.can_win(position, !position.side()) {
            Tension::Forced
        } else {
            Tension::Quiet
        }
    }

    #[inline(always)]
    fn generate_noisy(&self, position: &Position, moves: &mut Vec<Move>) {
        self.0.generate_captures(position, moves);
    }

    /// With few dice left, having to move can lose.
    #[inline(always)]
    fn null_move(&self, position: &Position) -> Option<Position> {
        (position.dice(position.side()).len() >= 2).then(|| position.passed())
    }
}
