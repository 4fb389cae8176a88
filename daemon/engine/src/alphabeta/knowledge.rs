//! What the search needs to know of a game, beyond its rules. The two sides must move in turn.

use spielwerk_games::{Game, Notation};

use super::Score;
use crate::Evaluation;

pub(crate) type Position<K> = <<K as Knowledge>::Game as Game>::Position;
pub(crate) type Tables<K> = <<K as Knowledge>::Game as Tactics>::Tables;
pub(crate) type Move<K> = <<K as Knowledge>::Game as Game>::Move;

/// What holds whichever evaluation is used.
pub(crate) trait Tactics: Notation {
    /// The endgame tables that a user can give.
    type Tables: Send + Sync;

    /// One more than the highest [`move_kind`](Tactics::move_kind).
    fn move_kinds(&self) -> usize;

    /// A small number that like moves share, so that what was good elsewhere is tried first.
    fn move_kind(&self, position: &Self::Position, mv: &Self::Move) -> usize;

    /// Roughly the material that the move wins: 0 for a quiet move.
    fn gain(&self, position: &Self::Position, mv: &Self::Move) -> Score;

    fn tension(&self, position: &Self::Position) -> Tension;

    /// Appends the moves that could upset a [quiet](Tension::Quiet) position's evaluation.
    fn generate_noisy(&self, _position: &Self::Position, _moves: &mut Vec<Self::Move>) {}

    /// The position with the other side to move, where having to move is hardly ever a burden.
    fn pass(&self, _position: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// What endgame tables say of the position.
    fn recall(&self, _given: Option<&Self::Tables>, _position: &Self::Position) -> Option<Known> {
        None
    }
}

/// The result of best play, if there were no limit to the plies without progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Known {
    Draw,
    /// The mover wins if the plies are odd, and else loses.
    EndsIn(u32),
}

/// One way to evaluate a game.
pub(crate) trait Knowledge: Send + Sync + 'static {
    type Game: Tactics;
    /// What one thread keeps from one evaluation to the next. It changes only the speed.
    type Scratch: Clone + Send;

    /// The [`Score`] that is reported as 1.
    const UNIT: Score;
    /// Without selectivity, the score at each depth is exactly the minimax value.
    const SELECTIVE: bool;

    fn game(&self) -> &Self::Game;

    fn scratch(&self) -> Self::Scratch;

    /// From the mover's view.
    fn evaluate(&self, scratch: &mut Self::Scratch, position: &Position<Self>) -> Score;

    /// The evaluation with its terms.
    fn explain(&self, position: &Position<Self>) -> Evaluation;

    #[inline(always)]
    fn tension(&self, position: &Position<Self>) -> Tension {
        self.game().tension(position)
    }

    /// What is added to the value of a move, to steer a search that is not selective.
    fn steering(&self, _position: &Position<Self>, _mv: &Move<Self>, _after: &Position<Self>) -> Score {
        0
    }
}

/// How far the evaluation of a position can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tension {
    /// The mover has a move, and can expect the evaluation at least.
    Quiet,
    /// The mover stands to lose something, so a high evaluation is no reason to skip the search.
    Threatened,
    /// The evaluation means nothing: the mover must capture, must parry a threat to win, or has no move at all.
    Forced,
    /// The mover wins with its next move.
    Winning,
}
