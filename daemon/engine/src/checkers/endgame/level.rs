//! One file of tables: the positions of one number of pieces, or all up to the built-in number.
//!
//! The payload is [blocks](crate::blocks). For each material in [the order of solving](Material::pairs), they hold its
//! distances to mate and then, from a new block on, its distances to progress.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use spielwerk_games::checkers::{Board, Variant};

use super::{
    first_format,
    index::{Geometry, Material, pieces_of_level},
    value::Mate,
};
use crate::{
    blocks::{BLOCK, BlockReader, DamagedBlock, Storage},
    checked_file::{Damage, Format},
};

const FORMAT: Format = Format { kind: "tables", version: 2 };
const FIRST_FORMAT: Format = Format { version: 1, ..FORMAT };

#[derive(Serialize, Deserialize)]
struct Header {
    /// English checkers has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
    order: u32,
    pieces: u32,
    /// Only in version 1: the bytes of each material.
    #[serde(default, skip_serializing)]
    lengths: Vec<usize>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum TableError {
    #[error(transparent)]
    Damaged(#[from] Damage),
    #[error("it holds the tables of {} pieces for order {}, not those of {} for order {}", found.0, found.1, wanted.0, wanted.1)]
    Mismatched { found: (u32, u32), wanted: (u32, u32) },
    #[error("it holds the tables of another variant")]
    OtherVariant,
    #[error("it is damaged: its tables do not have the sizes of their materials")]
    Misshapen,
}

/// When a file's bytes are checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Check {
    AtOnce,
    /// Each block as it is read.
    WhenRead,
}

pub(super) enum Level {
    /// With where each material's distances to mate and to progress begin, by its number.
    Blocks(BlockReader, Vec<[usize; 2]>),
    /// Each material's distances to mate, by its number.
    FirstFormat(Vec<Vec<u8>>),
    /// Opened at the first probe, so that a web page does not download it before the endgame.
    Deferred(&'static LazyLock<Level>),
}

/// Whether a file that begins with these bytes lacks the distances to progress.
pub fn is_outdated(file: &[u8]) -> bool {
    FIRST_FORMAT.is_of(file)
}

fn variant_name(geometry: &Geometry) -> Option<String> {
    (geometry.variant != Variant::English).then(|| geometry.variant.name().to_owned())
}

pub(super) fn file(geometry: &Geometry, pieces: u32, blocks: &[u8]) -> Vec<u8> {
    FORMAT.write(
        &Header { variant: variant_name(geometry), order: geometry.board.order(), pieces, lengths: Vec::new() },
        blocks,
    )
}

impl Level {
    pub(super) fn open(storage: Storage, geometry: &Geometry, pieces: u32, check: Check) -> Result<Self, TableError> {
        let bytes = (*storage).as_ref();
        let (header, payload): (Header, _) = match check {
            _ if is_outdated(bytes) => FIRST_FORMAT.read(bytes),
            Check::AtOnce => FORMAT.read(bytes),
            Check::WhenRead => FORMAT.read_unchecked(bytes),
        }?;
        if header.variant != variant_name(geometry) {
            return Err(TableError::OtherVariant);
        }
        let (found, wanted) = ((header.pieces, header.order), (pieces, geometry.board.order()));
        if found != wanted {
            return Err(TableError::Mismatched { found, wanted });
        }
        if is_outdated(bytes) {
            let values = first_format::inflate(geometry, pieces, &header.lengths, payload);
            return values.map(Self::FirstFormat).ok_or(TableError::Misshapen);
        }
        let (mut starts, mut blocks) = (vec![[0; 2]; Material::NUMBERS], 0);
        for material in Material::pairs(pieces_of_level(pieces)).concat() {
            let length = geometry.size(material).div_ceil(BLOCK);
            starts[material.number()] = [blocks * BLOCK, (blocks + length) * BLOCK];
            blocks += 2 * length;
        }
        let first = payload.as_ptr().addr() - bytes.as_ptr().addr();
        let part = first..first + payload.len();
        Ok(Self::Blocks(BlockReader::new(storage, part, blocks).ok_or(TableError::Misshapen)?, starts))
    }

    #[inline(always)]
    pub(super) fn mate(&self, material: Material, index: usize) -> Result<Mate, DamagedBlock> {
        match self {
            Self::Blocks(blocks, starts) => blocks.get(starts[material.number()][0] + index).map(Mate),
            Self::FirstFormat(values) => Ok(Mate(values[material.number()][index])),
            Self::Deferred(level) => level.mate(material, index),
        }
    }

    /// The distance to progress, if the file has it.
    pub(super) fn progress(&self, material: Material, index: usize) -> Result<Option<u8>, DamagedBlock> {
        match self {
            Self::Blocks(blocks, starts) => blocks.get(starts[material.number()][1] + index).map(Some),
            Self::FirstFormat(_) => Ok(None),
            Self::Deferred(level) => level.progress(material, index),
        }
    }
}
