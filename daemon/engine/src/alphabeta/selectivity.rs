//! Which of a node's quiet moves are skipped, and which are searched less deeply.

use super::{
    Evaluator, PRIOR_ONE, Prior, Score,
    history::MAX_HISTORY,
    policy::{Move, Position, SearchPolicy, Tension},
    window::Window,
    worker::Worker,
};

/// What a node's static evaluation says of its quiet moves.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    depth: i32,
    ply: usize,
    is_principal: bool,
    /// So many moves are tried at most.
    move_limit: usize,
    skips_hanging: bool,
    is_hopeless: bool,
    /// A move is skipped whose prior falls short of the best by more.
    prior_limit: Prior,
}

impl Outlook {
    #[inline(always)]
    fn reduced_by(self, hundredths: i32) -> Treatment {
        Treatment::Reduce(whole_plies(hundredths) + i32::from(self.is_hopeless) - i32::from(self.is_principal))
    }
}

pub(super) enum Treatment {
    Reduce(i32),
    Skip,
    SkipTheRest,
}

#[inline(always)]
pub(super) fn whole_plies(hundredths: i32) -> i32 {
    (hundredths + 50).div_euclid(100)
}

impl<P: SearchPolicy, E: Evaluator<P::Game>> Worker<'_, P, E> {
    /// `estimate` is the position's worth, where that may be used to prune.
    #[inline(always)]
    pub(super) fn outlook(
        &self,
        window: Window,
        estimate: Option<Score>,
        tension: Tension,
        depth: i32,
        ply: usize,
    ) -> Outlook {
        let (tuning, deficit) = (&self.tuning, estimate.map_or(0, |estimate| window.alpha - estimate));
        let move_limit = if depth <= tuning.futility_depth && deficit > tuning.futility_margin * depth {
            // Futility pruning: near the leaves, no quiet move makes up for an evaluation far below alpha.
            1
        } else if estimate.is_some() && tuning.late_move_base > 0 {
            // Late move pruning, which is milder where the evaluation has improved since the mover's last turn.
            let evals = || self.plies[ply].static_eval.zip(self.plies[ply - 2].static_eval);
            let is_improving = ply >= 2 && evals().is_none_or(|(now, then)| now > then);
            (tuning.late_move_base + depth * depth * tuning.late_move_scale * (1 + i32::from(is_improving))) as usize
        } else {
            usize::MAX
        };
        let may_prune = window.allows_pruning();
        let prior_limit = tuning.prior_margin
            + tuning.prior_margin_scale * depth
            + i32::from(tension == Tension::Threatened) * tuning.prior_threat
            - deficit.clamp(0, E::UNIT) * tuning.prior_deficit / 100;
        Outlook {
            depth,
            ply,
            is_principal: window.is_principal(),
            move_limit,
            skips_hanging: may_prune && depth <= tuning.hanging_depth,
            is_hopeless: tuning.lmr_deficit > 0 && deficit > tuning.lmr_deficit,
            prior_limit: if may_prune { prior_limit } else { Prior::MAX },
        }
    }

    /// For a quiet move that comes after `tried` others. `may_skip` is whether one of those does not lose.
    #[inline(always)]
    pub(super) fn treatment(
        &self,
        position: &Position<P>,
        mv: &Move<P>,
        tried: usize,
        may_skip: bool,
        outlook: Outlook,
    ) -> Treatment {
        let (tuning, Outlook { depth, ply, .. }) = (&self.tuning, outlook);
        if may_skip && tried >= outlook.move_limit {
            return Treatment::SkipTheRest;
        }

        // Near the leaves, giving a piece away does not pay.
        let hangs = may_skip && tuning.hanging_depth > 0 && self.policy.hangs(position, mv);
        if hangs && outlook.skips_hanging {
            return Treatment::Skip;
        }

        // Late move reductions.
        if depth < 2 || tried < tuning.lmr_full_moves as usize {
            return Treatment::Reduce(0);
        }
        let history = self.history.get(self.plies[ply].before, self.policy.history_index(position, mv));
        let hundredths = self.late_move_reduction(depth, tried) + tuning.lmr_base
            - history * tuning.lmr_history / MAX_HISTORY
            - i32::from(self.policy.threatens(position, mv)) * tuning.lmr_threat;
        outlook.reduced_by(hundredths + 100 * i32::from(hangs))
    }

    /// Like [`treatment`](Self::treatment), for a move whose prior falls short of the best by so much.
    #[inline(always)]
    pub(super) fn treatment_by_prior(
        &self,
        shortfall: Prior,
        tried: usize,
        may_skip: bool,
        outlook: Outlook,
    ) -> Treatment {
        let (tuning, depth) = (&self.tuning, outlook.depth);
        if may_skip && shortfall > outlook.prior_limit {
            return Treatment::Skip;
        }
        let slope = tuning.prior_reduction + tuning.prior_reduction_scale * self.logarithm(depth as usize) / 100;
        let late = self.late_move_reduction(depth, tried) * tuning.prior_lmr_share / 100;
        outlook.reduced_by(shortfall * slope / PRIOR_ONE + late - tuning.prior_relief)
    }
}
