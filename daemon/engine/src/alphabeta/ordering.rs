//! Move ordering: the hash move, then captures by their gain, then the killer, then the rest by their history.
//! Where the evaluator has priors, the quiet moves go mostly by those.

use super::{
    Evaluator,
    history::MAX_HISTORY,
    policy::{Move, Position, SearchPolicy},
    worker::{Ply, Worker},
};

/// Ranks have 16 bits. A quiet move's is its history plus `QUIET`.
const QUIET: i32 = 1 + MAX_HISTORY;
const KILLER: i32 = 3 * MAX_HISTORY;
const NOISY: i32 = KILLER + 1;
const HASH_MOVE: i32 = u16::MAX as i32;
/// The key of a move that has been picked.
const PICKED: u32 = 0;
const UNRANKED: u32 = 1;

#[inline(always)]
fn key(rank: i32, place: usize) -> u32 {
    (rank as u32) << 16 | u32::from(!(place as u16))
}

/// A node's moves on the worker's stack. Each has a key that holds its rank above its place in the generator's order.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub(super) first: usize,
    pub(super) count: usize,
}

impl<P: SearchPolicy, E: Evaluator<P::Game>> Worker<'_, P, E> {
    /// Gives a key to each move from `first` on.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        position: &Position<P>,
        first: usize,
        ply: usize,
        hash_move: Option<usize>,
    ) -> Listed {
        let (policy, history, threat_history) = (self.policy, &*self.history, self.tuning.threat_history);
        let Ply { killer, before, .. } = self.plies[ply];
        self.keys.truncate(first);
        self.keys.extend(self.moves[first..].iter().enumerate().map(
            #[inline(always)]
            |(index, mv)| {
                let (kind, gain) = (policy.history_index(position, mv), policy.gain(position, mv));
                let threat = i32::from(policy.threatens(position, mv)) * threat_history;
                let rank = if kind == killer { KILLER } else { QUIET + history.get(before, kind) + threat };
                let rank = if gain > 0 { (NOISY + gain).min(HASH_MOVE - 1) } else { rank };
                key(if hash_move == Some(index) { HASH_MOVE } else { rank }, index)
            },
        ));
        Listed { first, count: self.moves.len() - first }
    }

    /// Lists the moves from `first` on with only the hash move ranked, which often is the only one that is needed.
    #[inline(always)]
    pub(super) fn list(&mut self, first: usize, hash_move: Option<usize>) -> Listed {
        let count = self.moves.len() - first;
        self.keys.truncate(first);
        self.keys.resize(first + count, UNRANKED);
        if let Some(index) = hash_move {
            self.keys[first + index] = key(HASH_MOVE, index);
        }
        Listed { first, count }
    }

    /// Ranks the moves that have not been picked, which must be quiet, by their priors and their history.
    #[inline(always)]
    pub(super) fn rank_by_priors(&mut self, position: &Position<P>, Listed { first, count }: Listed, ply: usize) {
        if self.shortfalls.len() < first + count {
            self.shortfalls.resize(2 * (first + count), 0);
        }
        let (moves, priors) = (&self.moves[first..][..count], &mut self.shortfalls[first..][..count]);
        self.evaluator.priors(&mut self.cache, position, moves, priors);
        let (best, Ply { killer, before, .. }) = (priors.iter().copied().max().unwrap_or(0), &self.plies[ply]);
        for (index, ((slot, mv), prior)) in self.keys[first..].iter_mut().zip(moves).zip(priors).enumerate() {
            *prior = best - *prior;
            let kind = self.policy.history_index(position, mv);
            let merit = self.history.get(*before, kind) + i32::from(kind == *killer) * self.tuning.prior_killer;
            // Halved, so that a large shortfall still fits below the start.
            let rank = (KILLER + ((merit - *prior * self.tuning.prior_history) >> 1)).clamp(1, HASH_MOVE);
            *slot = if *slot == PICKED { PICKED } else { key(rank, index) };
        }
    }

    /// The best move that has not been picked, with its place. Most nodes need one or two, so none is sorted.
    #[inline(always)]
    pub(super) fn pick(&mut self, listed: Listed) -> (usize, Move<P>) {
        let keys = &mut self.keys[listed.first..listed.first + listed.count];
        let place = usize::from(!(keys.iter().fold(PICKED, |best, &key| best.max(key)) as u16));
        keys[place] = PICKED;
        self.fuel -= (listed.count / 64) as i64;
        (place, self.moves[listed.first + place])
    }

    /// Rewards the quiet move that caused a cutoff, and penalises those that were picked before it.
    #[inline(always)]
    pub(super) fn update_history(
        &mut self,
        position: &Position<P>,
        listed: Listed,
        best: usize,
        depth: i32,
        ply: usize,
    ) {
        let bonus = (depth * depth * 8 + depth * self.tuning.history_bonus + 32).min(MAX_HISTORY / 8);
        for place in (0..listed.count).filter(|place| self.keys[listed.first + place] == PICKED) {
            let kind = self.policy.history_index(position, &self.moves[listed.first + place]);
            self.history.update(self.plies[ply].before, kind, if place == best { bonus } else { -bonus });
        }
        self.plies[ply].killer = self.policy.history_index(position, &self.moves[listed.first + best]);
    }
}
