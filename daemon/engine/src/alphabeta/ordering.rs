//! Move ordering: the hash move, then captures by their gain, then the killer, then the rest by their history.

use super::{
    Evaluator,
    history::MAX_HISTORY,
    policy::{Move, Position, SearchPolicy},
    worker::Worker,
};

const KILLER: i32 = 2 * MAX_HISTORY;
const NOISY: i32 = 4 * MAX_HISTORY;
const HASH_MOVE: i32 = i32::MAX;

/// A node's moves on the worker's stack. Each has a key that holds its rank above its place in the generator's order.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub(super) first: usize,
    pub(super) count: usize,
}

#[inline(always)]
fn place(key: i64) -> usize {
    usize::from(!(key as u16))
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
        let (policy, killer, history) = (self.policy, self.plies[ply].killer, &*self.history);
        self.keys.truncate(first);
        self.keys.extend(self.moves[first..].iter().enumerate().map(
            #[inline(always)]
            |(index, mv)| {
                let (kind, gain) = (policy.history_index(position, mv), policy.gain(position, mv));
                let rank = history.get(kind) + i32::from(kind == killer) * KILLER;
                let rank = if gain > 0 { NOISY + gain } else { rank };
                i64::from(if hash_move == Some(index) { HASH_MOVE } else { rank }) << 16 | i64::from(!(index as u16))
            },
        ));
        Listed { first, count: self.moves.len() - first }
    }

    /// The best move that is not among the `tried` ones, with its place. Most nodes need one or two, so none is sorted.
    #[inline(always)]
    pub(super) fn pick(&mut self, listed: Listed, tried: usize) -> (usize, Move<P>) {
        let untried = &mut self.keys[listed.first + tried..listed.first + listed.count];
        let mut best = untried[0];
        for key in &mut untried[1..] {
            (best, *key) = (best.max(*key), best.min(*key));
        }
        untried[0] = best;
        self.fuel -= (listed.count / 64) as i64;
        (place(best), self.moves[listed.first + place(best)])
    }

    /// Rewards the quiet move that caused a cutoff after `tried` others, and penalises those.
    #[inline(always)]
    pub(super) fn update_history(
        &mut self,
        position: &Position<P>,
        listed: Listed,
        tried: usize,
        depth: i32,
        ply: usize,
    ) {
        let bonus = (depth * depth * 8 + 32).min(MAX_HISTORY / 8);
        for number in 0..=tried {
            let mv = &self.moves[listed.first + place(self.keys[listed.first + number])];
            let kind = self.policy.history_index(position, mv);
            self.history.update(kind, if number == tried { bonus } else { -bonus });
            self.plies[ply].killer = kind;
        }
    }
}
