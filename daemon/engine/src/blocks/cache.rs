//! The blocks that were inflated last, which threads share without locks.

use std::sync::{
    OnceLock,
    atomic::{
        AtomicU64,
        Ordering::{Acquire, Relaxed, Release},
        fence,
    },
};

/// The bytes of a block.
pub(crate) const BLOCK: usize = 4096;
/// In place of a block's number, while a thread fills the slot.
const BUSY: u32 = u32::MAX;

/// Each block has one slot that it can be in.
pub(super) struct Cache(Box<[Slot]>);

/// A sequence lock: a reader believes a byte only if the tag is the same before and after it was read.
#[derive(Default)]
struct Slot {
    /// How often the slot has been filled, above the block's number plus one.
    tag: AtomicU64,
    words: OnceLock<Box<[AtomicU64; BLOCK / 8]>>,
}

impl Cache {
    /// A slot takes its memory when it is first filled.
    pub(super) fn new(slots: usize) -> Self {
        Self((0..slots.next_power_of_two()).map(|_| Slot::default()).collect())
    }

    #[inline(always)]
    fn slot(&self, block: u32) -> &Slot {
        &self.0[block as usize & (self.0.len() - 1)]
    }

    #[inline(always)]
    pub(super) fn get(&self, block: u32, offset: usize) -> Option<u8> {
        let slot = self.slot(block);
        let tag = Some(slot.tag.load(Acquire)).filter(|&tag| tag as u32 == block + 1)?;
        let word = slot.words.get()?[offset / 8].load(Relaxed);
        fence(Acquire);
        (slot.tag.load(Relaxed) == tag).then_some((word >> (offset % 8 * 8)) as u8)
    }

    /// Keeps the block, unless another thread is filling its slot.
    pub(super) fn put(&self, block: u32, bytes: &[u8; BLOCK]) {
        let slot = self.slot(block);
        let old = slot.tag.load(Relaxed);
        let filling = ((old >> 32) + 1) << 32;
        if old as u32 == BUSY || slot.tag.compare_exchange(old, filling | u64::from(BUSY), Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let words = slot.words.get_or_init(|| Box::new([const { AtomicU64::new(0) }; BLOCK / 8]));
        for (word, bytes) in words.iter().zip(bytes.as_chunks().0) {
            word.store(u64::from_le_bytes(*bytes), Relaxed);
        }
        slot.tag.store(filling | u64::from(block + 1), Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_that_fight_over_a_slot_never_read_another_block() {
        let cache = Cache::new(1);
        std::thread::scope(|scope| {
            for own in [1, 2] {
                let cache = &cache;
                scope.spawn(move || {
                    for offset in (0..BLOCK).cycle().take(20_000) {
                        cache.put(own, &[own as u8; BLOCK]);
                        assert!([1, 2].into_iter().all(|it| cache.get(it, offset).is_none_or(|byte| byte == it as u8)));
                    }
                });
            }
        });
        cache.put(7, &std::array::from_fn(|offset| offset as u8));
        assert_eq!([cache.get(7, 267), cache.get(1, 267)], [Some(11), None]);
    }
}
