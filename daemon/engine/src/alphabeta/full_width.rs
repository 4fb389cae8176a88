//! The search policy of the historical bots: plain alpha-beta.

use super::{
    Score,
    policy::{Move, Position, SearchPolicy, Tension},
};

/// Orders moves as `ordering` does, and takes none of its shortcuts.
pub(crate) struct FullWidth<P, B> {
    pub(crate) ordering: P,
    /// Gives the [bonus](SearchPolicy::bonus) of a move and the position after it.
    pub(crate) bonus: B,
}

impl<P, B> SearchPolicy for FullWidth<P, B>
where
    P: SearchPolicy,
    B: Fn(&Move<P>, &Position<P>) -> Score + Send + Sync + 'static,
{
    type Game = P::Game;

    const SELECTIVE: bool = false;

    #[inline(always)]
    fn game(&self) -> &P::Game {
        self.ordering.game()
    }

    fn history_size(&self) -> usize {
        self.ordering.history_size()
    }

    #[inline(always)]
    fn history_index(&self, position: &Position<P>, mv: &Move<P>) -> usize {
        self.ordering.history_index(position, mv)
    }

    #[inline(always)]
    fn gain(&self, position: &Position<P>, mv: &Move<P>) -> Score {
        self.ordering.gain(position, mv)
    }

    /// Nothing is pruned, so all that matters is that a finished game is noticed.
    #[inline(always)]
    fn tension(&self, _: &Position<P>) -> Tension {
        Tension::Forced
    }

    #[inline(always)]
    fn bonus(&self, mv: &Move<P>, after: &Position<P>) -> Score {
        (self.bonus)(mv, after)
    }
}
