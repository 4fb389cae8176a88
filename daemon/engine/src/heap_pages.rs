//! The hash table's memory in WebAssembly, which has no mappings.

use std::{
    collections::TryReserveError,
    ops::{Deref, DerefMut},
};

use bytemuck::{must_cast_slice, must_cast_slice_mut};

/// Zeroed memory that is aligned for 64-bit atomics, with the interface of `MmapMut`.
pub(crate) struct HeapPages(Vec<u64>);

impl HeapPages {
    pub(crate) fn map_anon(bytes: usize) -> Result<Self, TryReserveError> {
        let mut words = Vec::new();
        words.try_reserve_exact(bytes / 8)?;
        words.resize(bytes / 8, 0);
        Ok(Self(words))
    }
}

impl Deref for HeapPages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        must_cast_slice(&self.0)
    }
}

impl DerefMut for HeapPages {
    fn deref_mut(&mut self) -> &mut [u8] {
        must_cast_slice_mut(&mut self.0)
    }
}
