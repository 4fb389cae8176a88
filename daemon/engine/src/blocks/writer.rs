//! Deflating bytes into blocks.

use std::convert::Infallible;

use miniz_oxide::deflate::compress_to_vec;

use super::{cache::BLOCK, reader::checksum};
use crate::Threads;

const EFFORT: u8 = 6;

#[derive(Default)]
pub(crate) struct BlockWriter {
    blocks: Vec<u8>,
    ends: Vec<u64>,
}

impl BlockWriter {
    /// Appends the bytes, which begin a new block.
    pub(crate) fn append(&mut self, bytes: &[u8], threads: &Threads) {
        let deflate = |(): &mut (), block: &&[u8]| Ok::<_, Infallible>(compress_to_vec(block, EFFORT));
        let Ok(blocks) = threads.try_map(&Vec::from_iter(bytes.chunks(BLOCK)), || (), deflate);
        for deflated in blocks {
            self.blocks.extend(checksum(self.ends.len(), &deflated));
            self.blocks.extend(deflated);
            self.ends.push(self.blocks.len() as u64);
        }
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.blocks.extend(self.ends.into_iter().flat_map(u64::to_le_bytes));
        self.blocks
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blocks::{BlockReader, DamagedBlock};

    #[test]
    fn every_byte_comes_back_or_its_damage_is_noticed() {
        let (bytes, mut writer) =
            (Vec::from_iter((0..2 * BLOCK + 9).map(|at| (at / 300) as u8)), BlockWriter::default());
        writer.append(&bytes, &Threads::new(2));
        let stored = writer.finish();
        let read = |stored: Vec<u8>| {
            let length = stored.len();
            let reader = BlockReader::new(Box::new(stored), 0..length, 3).ok_or(DamagedBlock)?;
            (0..bytes.len()).map(|index| reader.get(index)).collect::<Result<Vec<u8>, _>>()
        };
        assert!(read(stored.clone()) == Ok(bytes.clone()));
        for at in 0..stored.len() {
            let mut damaged = stored.clone();
            damaged[at] ^= 1 << (at % 8);
            assert!(read(damaged) == Err(DamagedBlock), "{at}");
        }
    }
}
