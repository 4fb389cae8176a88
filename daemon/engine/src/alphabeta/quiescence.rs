//! Quiescence search: where the depth has run out, playing on until the static evaluation can be trusted.

use spielwerk_games::{Game, cpu::accelerated};

use super::{
    Evaluator, Score, Tuning,
    policy::{Position, SearchPolicy, Tension},
    score,
    window::Window,
    worker::{Halt, MAX_PLY, Worker},
};

impl<P: SearchPolicy, E: Evaluator<P::Game>> Worker<'_, P, E> {
    /// The score of a position at which the depth has run out.
    #[inline(always)]
    pub(super) fn quiescence(&mut self, position: &Position<P>, window: Window, ply: usize) -> Result<Score, Halt> {
        accelerated(
            #[inline(always)]
            || self.quiescent_node(position, window, ply),
        )
    }

    #[inline(always)]
    fn quiescent_node(&mut self, position: &Position<P>, window: Window, ply: usize) -> Result<Score, Halt> {
        self.plies[ply].line.clear();

        // Draws and endgame tables.
        if self.plies[ply].idle > 0 {
            self.remember(position, ply);
            if self.is_draw(position, ply) {
                return Ok(score::DRAW);
            }
        }
        if let Some(score) = self.probe_tables(position, window, 0, ply)? {
            return Ok(score);
        }

        // A full-width search ends here.
        let (game, tension) = (self.policy.game(), self.policy.tension(position));
        if !P::SELECTIVE || ply >= MAX_PLY {
            let over = tension == Tension::Forced && game.count_moves(position, &mut self.moves)? == 0;
            return Ok(if over { self.verdict(position, ply) } else { self.evaluate(position) });
        }

        // A win in one. A principal node plays the move all the same, for its line.
        if tension == Tension::Winning && !window.is_principal() {
            return Ok(score::win_at(ply + 1));
        }

        // Stand pat, unless the mover is forced to act.
        let first = self.moves.len();
        let may_stand = tension.allows_standing_pat();
        let stand_pat = if may_stand { self.evaluate(position) } else { -score::INFINITE };
        if !may_stand {
            self.generate(position, tension)?;
        } else if stand_pat < window.beta {
            self.policy.generate_noisy(position, &mut self.moves);
        }
        if self.moves.len() == first {
            return Ok(if may_stand { stand_pat } else { self.verdict(position, ply) });
        }
        if self.plies[ply].idle == 0 {
            self.remember(position, ply);
        }

        // The noisy moves, or all if the mover is forced.
        let listed = self.rank(position, first, ply, None);
        let mut best = stand_pat;
        for tried in 0..listed.count {
            let (_, mv) = self.pick(listed);
            let (gain, Tuning { delta_margin, evasions, .. }) = (self.policy.gain(position, &mv), self.tuning);

            // Delta pruning: a capture that leaves the mover far below alpha.
            let hope = stand_pat + gain + delta_margin;
            if may_stand && delta_margin > 0 && hope <= window.alpha && !self.policy.threatens(position, &mv) {
                best = best.max(hope);
                continue;
            }

            // A few quiet evasions are enough, once one of them holds.
            if gain == 0 && evasions > 0 && tried >= evasions as usize && !score::is_proven(best) {
                break;
            }

            let after = self.advance(position, &mv, ply)?;
            let remaining = Window { alpha: window.alpha.max(best), beta: window.beta };
            let score = -self.quiescence(&after, remaining.flipped(), ply + 1)?;
            best = best.max(score);
            if score >= window.beta {
                break;
            }
            if score > remaining.alpha {
                self.adopt_line(mv, ply);
            }
            if score == score::win_at(ply + 1) {
                break;
            }
        }
        self.moves.truncate(first);
        Ok(best)
    }
}
