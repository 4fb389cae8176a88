//! The static evaluation of a game.

use spielwerk_games::Game;

use super::Score;
use crate::Evaluation;

/// One way to score a position without searching it.
pub(crate) trait Evaluator<G: Game>: Send + Sync + 'static {
    /// What one thread keeps from one evaluation to the next. It changes only the speed.
    type Cache: Clone + Send;

    /// The [`Score`] that is reported as 1.
    const UNIT: Score;

    fn cache(&self) -> Self::Cache;

    /// The score from the mover's view.
    fn evaluate(&self, cache: &mut Self::Cache, position: &G::Position) -> Score;

    /// The score with its terms.
    fn explain(&self, position: &G::Position) -> Evaluation;
}
