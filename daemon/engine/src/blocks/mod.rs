//! A long row of bytes, kept as small deflated blocks, any of which can be read without the others.
//!
//! Each block is its CRC-32 and then its deflated bytes. After the last block comes a table of where each one ends, in 8
//! bytes. The CRC is started from the block's number, so a damaged table is noticed too.

mod cache;
mod reader;
mod writer;

pub(crate) use self::{
    cache::BLOCK,
    reader::{BlockReader, DamagedBlock, Storage},
    writer::BlockWriter,
};
