//! The search policy of checkers.

use spielwerk_games::checkers::{Board, Checkers, Move, Position, Word};

use super::endgame::Tables;
use crate::{
    alphabeta::{Known, Score, SearchPolicy, Tension},
    blocks::DamagedBlock,
};

#[derive(Clone)]
pub(super) struct Policy<B> {
    pub(super) game: Checkers<B>,
    pub(super) tables: Option<Tables>,
}

impl<B: Board> Policy<B> {
    pub(super) fn new(game: Checkers<B>) -> Self {
        Self { game, tables: None }
    }
}

impl<B: Board> SearchPolicy for Policy<B> {
    type Game = Checkers<B>;

    #[inline(always)]
    fn game(&self) -> &Checkers<B> {
        &self.game
    }

    fn history_size(&self) -> usize {
        16 * (self.game.board().square_count() + self.game.board().order()) as usize
    }

    /// The square left, the direction, the colour and whether the piece is a king. What counts for a flying king is
    /// the square that it goes to.
    #[inline(always)]
    fn history_index(&self, position: &Position<B::Word>, mv: &Move<B::Word>) -> usize {
        let (from, to) = mv.ends();
        let direction = 2 * u32::from(to < from) + u32::from(to.abs_diff(from) == self.game.board().order());
        let is_king = position.kings().has(from);
        let square = if self.game.traits().flying_kings && is_king { to } else { from };
        (16 * square + 4 * direction + 2 * position.side() as u32 + u32::from(is_king)) as usize
    }

    #[inline(always)]
    fn gain(&self, position: &Position<B::Word>, mv: &Move<B::Word>) -> Score {
        (100 * mv.captured().count() + 30 * (mv.captured() & position.kings()).count()) as Score
    }

    #[inline(always)]
    fn tension(&self, position: &Position<B::Word>) -> Tension {
        let [a, b, c, d] = self.game.step_targets(position);
        if self.game.jumpers(position).any() || !(a | b | c | d).any() || self.game.is_past_limit(position) {
            Tension::Forced
        } else if self.game.jumpers(&position.passed()).any() {
            Tension::Threatened
        } else {
            Tension::Quiet
        }
    }

    #[inline(always)]
    fn probe(&self, position: &Position<B::Word>, plies_left: i32) -> Result<Option<Known>, DamagedBlock> {
        match &self.tables {
            Some(tables) => tables.probe(position, self.game.plies_left(position).map_or(plies_left, i32::from)),
            None => Ok(None),
        }
    }
}
