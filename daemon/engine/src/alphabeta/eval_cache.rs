//! The static evaluations of recent positions, which each iteration and each move's search meet again.

use super::Score;

/// Each position has one slot, and displaces what is there.
pub(super) struct EvalCache(Vec<(u32, Score)>);

impl EvalCache {
    /// With 0 bits it has no slots.
    pub(super) fn new(bits: i32) -> Self {
        Self(vec![(0, 0); (1 << bits.min(20)) & !1])
    }

    #[inline(always)]
    pub(super) fn get_or(&mut self, hash: impl FnOnce() -> u64, evaluate: impl FnOnce() -> Score) -> Score {
        let (mut slot, mut key) = (None, 0);
        if let Some(mask) = self.0.len().checked_sub(1) {
            let hash = hash();
            // The key is odd, and so never that of an empty slot.
            (slot, key) = (self.0.get_mut(hash as usize & mask), (hash >> 32) as u32 | 1);
        }
        match slot {
            Some(&mut (known, score)) if known == key => score,
            _ => {
                let score = evaluate();
                slot.into_iter().for_each(|slot| *slot = (key, score));
                score
            }
        }
    }
}
