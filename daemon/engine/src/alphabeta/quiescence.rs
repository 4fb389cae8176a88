//! The end of a line: playing on until the evaluation can be trusted.

use spielwerk_games::{Game, cpu::accelerated};

use super::{
    Knowledge, Position, Score, Tactics, Tension,
    node::Window,
    score,
    worker::{Halt, MAX_PLY, Worker},
};

impl<K: Knowledge> Worker<'_, K> {
    /// The score of a position at which the depth has run out.
    #[inline(always)]
    pub(super) fn horizon(&mut self, position: &Position<K>, window: Window, ply: usize) -> Result<Score, Halt> {
        accelerated(
            #[inline(always)]
            || self.quiescence(position, window, ply),
        )
    }

    #[inline(always)]
    fn quiescence(&mut self, position: &Position<K>, window: Window, ply: usize) -> Result<Score, Halt> {
        self.plies[ply].line.clear();
        if self.plies[ply].idle > 0 {
            self.remember(position, ply);
            if self.is_draw(position, ply) {
                return Ok(score::DRAW);
            }
        }
        if let Some(score) = self.look_up(position, window, 0, ply) {
            return Ok(score);
        }
        let (game, tension) = (self.knowledge.game(), self.knowledge.tension(position));
        if !K::SELECTIVE || ply >= MAX_PLY {
            let over = tension == Tension::Forced && game.count_moves(position, &mut self.moves)? == 0;
            return Ok(if over { self.verdict(position, ply) } else { self.evaluate(position) });
        }

        // A principal node plays the winning move all the same, for its line.
        if tension == Tension::Winning && !window.is_principal() {
            return Ok(score::win_at(ply + 1));
        }

        let first = self.moves.len();
        let may_stand = matches!(tension, Tension::Quiet | Tension::Threatened);
        let standing = if may_stand { self.evaluate(position) } else { -score::INFINITE };
        if !may_stand {
            game.generate(position, &mut self.moves)?;
        } else if standing < window.beta {
            game.generate_noisy(position, &mut self.moves);
        }
        if self.moves.len() == first {
            return Ok(if may_stand { standing } else { self.verdict(position, ply) });
        }
        if self.plies[ply].idle == 0 {
            self.remember(position, ply);
        }

        let listed = self.rank(position, first, ply, None);
        let mut best = standing;
        for tried in 0..listed.count {
            let (_, mv) = self.pick(listed, tried);
            let after = self.advance(position, &mv, ply)?;
            let remaining = Window { alpha: window.alpha.max(best), beta: window.beta };
            let score = -self.horizon(&after, remaining.flipped(), ply + 1)?;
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
