//! The history heuristic: how often each kind of quiet move has caused a cutoff.

pub(super) const MAX_HISTORY: i32 = 1 << 14;

/// A score for each [`history_index`](super::SearchPolicy::history_index).
pub(super) struct MoveHistory(Vec<i16>);

impl MoveHistory {
    pub(super) fn new(size: usize) -> Self {
        Self(vec![0; size])
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> i32 {
        self.0[index].into()
    }

    /// With gravity: the step shrinks as the score nears its bound, so old evidence fades.
    #[inline(always)]
    pub(super) fn update(&mut self, index: usize, bonus: i32) {
        let score = &mut self.0[index];
        *score += (bonus - i32::from(*score) * bonus.abs() / MAX_HISTORY) as i16;
    }
}
