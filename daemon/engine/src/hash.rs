//! A hash table of 64-bit values that threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[cfg(not(target_family = "wasm"))]
use memmap2::MmapMut;

use crate::BotError;
#[cfg(target_family = "wasm")]
use crate::heap_pages::HeapPages as MmapMut;

/// The key is stored xor the value, so a slot that two threads wrote at once matches neither key.
#[repr(C)]
pub(crate) struct Slot {
    check: AtomicU64,
    value: AtomicU64,
}

/// One cache line.
type Bucket = [Slot; 4];

pub(crate) struct HashTable {
    memory: MmapMut,
}

impl HashTable {
    /// The system hands over zeroed pages as they are first touched, so this is quick at any size.
    pub(crate) fn new(mebibytes: usize) -> Result<Self, BotError> {
        let memory = MmapMut::map_anon(mebibytes.max(1) << 20).map_err(|_| BotError::NoMemory(mebibytes))?;
        // Huge pages spare most probes a miss in the TLB. Without them the table is only slower.
        #[cfg(target_os = "linux")]
        drop(memory.advise(memmap2::Advice::HugePage));
        Ok(Self { memory })
    }

    /// Far quicker than a new table, whose pages would each fault in the next search.
    pub(crate) fn clear(&mut self) {
        self.memory.fill(0);
    }

    #[inline(always)]
    #[expect(unsafe_code, reason = "the hash table")]
    fn bucket(&self, key: u64) -> &Bucket {
        let count = self.memory.len() / size_of::<Bucket>();
        let index = scaled(key, count);
        // SAFETY: `index < count`, so the bucket lies inside the writable, aligned mapping. Any bytes are valid
        // atomics, and any other access to the mapping needs `&mut self`.
        unsafe { &*self.memory.as_ptr().cast::<Bucket>().add(index) }
    }

    /// Starts to load the key's bucket, for a probe that follows soon.
    #[inline(always)]
    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "the hash table"))]
    pub(crate) fn prefetch(&self, key: u64) {
        let _bucket = std::ptr::from_ref(self.bucket(key));
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch changes nothing, and every x86-64 CPU has it.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_bucket.cast());
        }
    }

    /// A value of 0 reads as absent.
    #[inline(always)]
    pub(crate) fn get(&self, key: u64) -> Option<u64> {
        let mut found = 0;
        for slot in self.bucket(key) {
            let value = slot.value.load(Relaxed);
            found = std::hint::select_unpredictable(slot.check.load(Relaxed) ^ value == key, value, found);
        }
        (found != 0).then_some(found)
    }

    /// Overwrites the key's value, or else the one in its bucket with the least `worth`.
    #[inline(always)]
    pub(crate) fn put(&self, key: u64, value: u64, worth: impl Fn(u64) -> i32) {
        let bucket = self.bucket(key);
        let mut cheapest = i32::MAX;
        for (index, slot) in (0..).zip(bucket) {
            let old = slot.value.load(Relaxed);
            let worth = if slot.check.load(Relaxed) ^ old == key { -(1 << 20) } else { worth(old) };
            cheapest = cheapest.min(worth << 2 | index);
        }
        let slot = &bucket[(cheapest & 3) as usize];
        slot.check.store(key ^ value, Relaxed);
        slot.value.store(value, Relaxed);
    }
}

/// The key's share of 2^64, as a share of `count`.
#[inline(always)]
fn scaled(key: u64, count: usize) -> usize {
    if usize::BITS == 32 {
        // The same number, without the 128-bit product for which WebAssembly calls a function.
        let part = |half: u64| half * count as u64;
        return ((part(key >> 32) + (part(key & 0xffff_ffff) >> 32)) >> 32) as usize;
    }
    ((u128::from(key) * count as u128) >> 64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_bucket_gives_up_its_cheapest_value() {
        let table = HashTable::new(1).unwrap();
        for (key, value) in [(1, 50), (2, 20), (3, 30), (4, 40), (3, 35), (5, 10)] {
            table.put(key, value, |old| old as i32);
        }
        assert_eq!([1, 2, 3, 4, 5].map(|key| table.get(key)), [Some(50), None, Some(35), Some(40), Some(10)]);
    }

    #[test]
    fn racing_writers_never_mix_their_values() {
        let table = HashTable::new(1).unwrap();
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| {
                    for key in (1..=9).cycle().take(200_000) {
                        table.put(key, key * 1_000_003, |_| 0);
                        assert!(table.get(10 - key).is_none_or(|value| value == (10 - key) * 1_000_003));
                    }
                });
            }
        });
    }
}
