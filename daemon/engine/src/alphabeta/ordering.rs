//! Trying the likeliest move first.

use super::{Knowledge, Move, Position, Tactics, worker::Worker};

const MAX_MERIT: i32 = 1 << 14;
const KILLER: i32 = 2 * MAX_MERIT;
const NOISY: i32 = 4 * MAX_MERIT;
const HASH_MOVE: i32 = i32::MAX;

/// How often each kind of move has refuted its predecessor.
pub(super) struct MoveHistory {
    merits: Vec<i16>,
}

impl MoveHistory {
    pub(super) fn new(kinds: usize) -> Self {
        Self { merits: vec![0; kinds] }
    }

    /// The step shrinks as the merit nears its bound, so old evidence fades.
    #[inline(always)]
    fn reward(&mut self, kind: usize, bonus: i32) {
        let merit = &mut self.merits[kind];
        *merit += (bonus - i32::from(*merit) * bonus.abs() / MAX_MERIT) as i16;
    }
}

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

impl<K: Knowledge> Worker<'_, K> {
    /// Gives a key to each move from `first` on.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        position: &Position<K>,
        first: usize,
        ply: usize,
        hash_move: Option<usize>,
    ) -> Listed {
        let (game, killer, merits) = (self.knowledge.game(), self.plies[ply].killer, &self.history.merits);
        self.keys.truncate(first);
        self.keys.extend(self.moves[first..].iter().enumerate().map(
            #[inline(always)]
            |(index, mv)| {
                let (kind, gain) = (game.move_kind(position, mv), game.gain(position, mv));
                let rank = i32::from(merits[kind]) + i32::from(kind == killer) * KILLER;
                let rank = if gain > 0 { NOISY + gain } else { rank };
                i64::from(if hash_move == Some(index) { HASH_MOVE } else { rank }) << 16 | i64::from(!(index as u16))
            },
        ));
        Listed { first, count: self.moves.len() - first }
    }

    /// The best move that is not among the `tried` ones, with its place. Most nodes need one or two, so none is sorted.
    #[inline(always)]
    pub(super) fn pick(&mut self, listed: Listed, tried: usize) -> (usize, Move<K>) {
        let untried = &mut self.keys[listed.first + tried..listed.first + listed.count];
        let mut best = untried[0];
        for key in &mut untried[1..] {
            (best, *key) = (best.max(*key), best.min(*key));
        }
        untried[0] = best;
        self.fuel -= (listed.count / 64) as i64;
        (place(best), self.moves[listed.first + place(best)])
    }

    /// Credits the quiet move that was picked after `tried` others and refuted its predecessor, and debits those.
    #[inline(always)]
    pub(super) fn learn(&mut self, position: &Position<K>, listed: Listed, tried: usize, depth: i32, ply: usize) {
        let bonus = (depth * depth * 8 + 32).min(MAX_MERIT / 8);
        for number in 0..=tried {
            let mv = &self.moves[listed.first + place(self.keys[listed.first + number])];
            let kind = self.knowledge.game().move_kind(position, mv);
            self.history.reward(kind, if number == tried { bonus } else { -bonus });
            self.plies[ply].killer = kind;
        }
    }
}
