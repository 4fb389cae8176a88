//! Endgame tables in the search.

use super::{
    Evaluator, Score,
    policy::{Known, Position, SearchPolicy},
    score,
    window::Window,
    worker::Worker,
};

/// In pieces, what a win is worth that the limit on plies without progress might still turn into a draw.
const LIKELY_WIN: Score = 50;

impl<P: SearchPolicy, E: Evaluator<P::Game>> Worker<'_, P, E> {
    /// Only the full strength has the tables.
    #[inline(always)]
    pub(super) fn probe(&self, position: &Position<P>) -> Option<Known> {
        if P::SELECTIVE && self.tuning.noise == 0 { self.policy.probe(position) } else { None }
    }

    /// The score of a node that the tables settle. A principal one is searched all the same, for its line.
    #[inline(always)]
    pub(super) fn probe_tables(&self, position: &Position<P>, window: Window, depth: i32, ply: usize) -> Option<Score> {
        let (known, wants_line) = (self.probe(position)?, depth > 0 && window.is_principal());
        let Known::EndsIn(plies) = known else { return (!wants_line).then_some(score::DRAW) };
        let sign = if plies % 2 == 1 { 1 } else { -1 };
        if plies as i32 <= self.plies_to_draw(ply) {
            (!wants_line).then(|| sign * score::win_at(ply + plies as usize))
        } else {
            // Nothing is proven, but a nearer end is better. Once the limit is in sight, the search must see to it.
            (depth < self.plies_to_draw(ply)).then(|| sign * (LIKELY_WIN * E::UNIT - plies as Score))
        }
    }
}
