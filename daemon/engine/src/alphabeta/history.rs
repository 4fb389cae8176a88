//! The history heuristic: how often each kind of quiet move has caused a cutoff.

pub(super) const MAX_HISTORY: i32 = 1 << 14;

/// Pairs of moves share so many scores.
const CONTINUATIONS: usize = 1 << 16;

/// Scores by [`history_index`](super::SearchPolicy::history_index).
pub(super) struct MoveHistory {
    moves: Vec<i16>,
    /// Continuation history: the same, apart for each kind of move that came before.
    continuations: Vec<i16>,
}

impl MoveHistory {
    pub(super) fn new(size: usize, has_continuations: bool) -> Self {
        Self { moves: vec![0; size], continuations: vec![0; if has_continuations { CONTINUATIONS } else { 0 }] }
    }

    #[inline(always)]
    pub(super) fn get(&self, before: usize, kind: usize) -> i32 {
        let own = i32::from(self.moves[kind]);
        self.continuations.get(pair(before, kind)).map_or(own, |&score| (own + i32::from(score)) >> 1)
    }

    /// With gravity: the step shrinks as the score nears its bound, so old evidence fades.
    #[inline(always)]
    pub(super) fn update(&mut self, before: usize, kind: usize, bonus: i32) {
        for score in std::iter::once(&mut self.moves[kind]).chain(self.continuations.get_mut(pair(before, kind))) {
            *score += (bonus - i32::from(*score) * bonus.abs() / MAX_HISTORY) as i16;
        }
    }
}

#[inline(always)]
fn pair(before: usize, kind: usize) -> usize {
    (((before as u32).wrapping_mul(0x9e37_79b1) >> 8) as usize + kind) % CONTINUATIONS
}
