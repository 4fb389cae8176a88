//! The static evaluation of a game.

use spielwerk_games::Game;

use super::Score;
use crate::Evaluation;

/// The logarithm of the odds that a move is the best. Only the differences within a position mean anything.
pub(crate) type Prior = i32;
/// The difference of two moves of which one is e times as likely.
pub(crate) const PRIOR_ONE: Prior = 128;

/// One way to score a position without searching it.
pub(crate) trait Evaluator<G: Game>: Send + Sync + 'static {
    /// What one thread keeps from one evaluation to the next. It changes only the speed.
    type Cache: Clone + Send;

    /// The [`Score`] that is reported as 1.
    const UNIT: Score;

    fn cache(&self) -> Self::Cache;

    /// The score from the mover's view.
    fn evaluate(&self, cache: &mut Self::Cache, position: &G::Position) -> Score;

    #[inline(always)]
    fn has_priors(&self, _position: &G::Position) -> bool {
        false
    }

    /// Gives each move its prior, in a position whose moves are all quiet.
    fn priors(&self, _cache: &mut Self::Cache, _position: &G::Position, _moves: &[G::Move], _priors: &mut [Prior]) {}

    /// The score with its terms.
    fn explain(&self, position: &G::Position) -> Evaluation;
}
