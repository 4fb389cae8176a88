//! Endgame tables in the search.

use super::{
    Evaluator, Score,
    policy::{Known, Position, SearchPolicy},
    score,
    window::Window,
    worker::{Halt, Worker},
};

/// In pieces, what a certain win of uncertain length is worth, and one that may come too late. Each loses a
/// [`Score`] of 1 for each ply to its end.
const TABLE_WIN: Score = 50;
const UNSURE_WIN: Score = 4;
/// What a winner loses by a move that comes no nearer to progress. It outweighs any number of plies.
const STALLING: Score = 256;
/// A probe may have to inflate a block, so it brings the next look at the clock this much nearer.
const PROBE_FUEL: i64 = 16;

impl<P: SearchPolicy, E: Evaluator<P::Game>> Worker<'_, P, E> {
    /// Only the full strength has the tables.
    #[inline(always)]
    pub(super) fn probe(&self, position: &Position<P>, ply: usize) -> Result<Option<Known>, Halt> {
        if !P::SELECTIVE || self.tuning.noise > 0 {
            return Ok(None);
        }
        self.policy.probe(position, self.plies_to_draw(ply).max(0)).map_err(|_| Halt::DamagedTables)
    }

    /// The score of a node that the tables settle. A principal one is searched all the same, for its line.
    #[inline(always)]
    pub(super) fn probe_tables(
        &mut self,
        position: &Position<P>,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Result<Option<Score>, Halt> {
        let Some(known) = self.probe(position, ply)? else { return Ok(None) };
        self.fuel -= PROBE_FUEL;
        let wants_line = depth > 0 && window.is_principal();
        let for_mover = |plies: u8, score: Score| if plies % 2 == 1 { score } else { -score };
        Ok(match known {
            Known::Draw => (!wants_line).then_some(score::DRAW),
            Known::Mate { plies } => (!wants_line).then(|| for_mover(plies, score::win_at(ply + usize::from(plies)))),
            Known::Decided { plies, to_progress } => {
                let stalling = if plies % 2 == 0 && self.stalls(to_progress, ply)? { STALLING } else { 0 };
                Some(for_mover(plies, TABLE_WIN * E::UNIT - Score::from(plies) - stalling))
            }
            // Once the limit is in sight, the search must see to it.
            Known::Unsure { plies } => {
                (depth < self.plies_to_draw(ply)).then(|| for_mover(plies, UNSURE_WIN * E::UNIT - Score::from(plies)))
            }
        })
    }

    /// Whether the root's move has neither made progress nor come nearer to it. Without such moves a winner never
    /// repeats a position.
    fn stalls(&self, to_progress: u8, ply: usize) -> Result<bool, Halt> {
        if ply != 1 || self.plies[ply].idle == 0 {
            return Ok(false);
        }
        let root = self.probe(self.shared.root.current(), 0)?;
        Ok(matches!(root, Some(Known::Decided { to_progress: before, .. }) if to_progress >= before))
    }

    /// Whether the score of a root's move is a result from the tables that is not a mate.
    pub(super) fn is_table_result(&self, score: Score) -> bool {
        let root = self.probe(self.shared.root.current(), 0).ok().flatten();
        let is_result = score == score::DRAW || score.abs() > TABLE_WIN * E::UNIT - 2 * STALLING;
        is_result && root.is_some_and(|known| !matches!(known, Known::Unsure { .. }))
    }
}
