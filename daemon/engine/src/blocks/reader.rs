//! Reading single bytes from deflated blocks.

use std::ops::Range;

use miniz_oxide::inflate::decompress_slice_iter_to_slice;

use super::cache::{BLOCK, Cache};

/// The most blocks that a reader keeps inflated, which is 128 MiB.
const CACHED_BLOCKS: usize = 1 << 15;

/// A file's bytes: mapped, embedded or in memory.
pub(crate) type Storage = Box<dyn AsRef<[u8]> + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DamagedBlock;

pub(crate) struct BlockReader {
    storage: Storage,
    blocks: Range<usize>,
    ends: Range<usize>,
    cache: Cache,
}

pub(super) fn checksum(block: usize, deflated: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(block as u32);
    hasher.update(deflated);
    hasher.finalize().to_le_bytes()
}

impl BlockReader {
    /// Reads so many blocks from this part of the storage, if it has room for them and ends as they should.
    pub(crate) fn new(storage: Storage, part: Range<usize>, count: usize) -> Option<Self> {
        let table = part.start + part.len().checked_sub(8 * count)?;
        let cache = Cache::new(count.min(CACHED_BLOCKS));
        let reader = Self { storage, blocks: part.start..table, ends: table..part.end, cache };
        (reader.end(count.checked_sub(1)?) == Some(reader.blocks.len())).then_some(reader)
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Result<u8, DamagedBlock> {
        let (block, offset) = (index / BLOCK, index % BLOCK);
        self.cache.get(block as u32, offset).or_else(|| self.inflate(block, offset)).ok_or(DamagedBlock)
    }

    #[cold]
    fn inflate(&self, block: usize, offset: usize) -> Option<u8> {
        let start = block.checked_sub(1).map_or(Some(0), |before| self.end(before))?;
        let stored = (*self.storage).as_ref()[self.blocks.clone()].get(start..self.end(block)?)?;
        let (_, deflated) = stored.split_first_chunk().filter(|(sum, deflated)| **sum == checksum(block, deflated))?;
        let mut bytes = [0; BLOCK];
        decompress_slice_iter_to_slice(&mut bytes, std::iter::once(deflated), false, true).ok()?;
        self.cache.put(block as u32, &bytes);
        Some(bytes[offset])
    }

    fn end(&self, block: usize) -> Option<usize> {
        let ends = (*self.storage).as_ref()[self.ends.clone()].as_chunks().0;
        usize::try_from(u64::from_le_bytes(*ends.get(block)?)).ok()
    }
}
