//! Tables on disk: one file for each number of pieces, with each material deflated on its own.

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize};
use spielwerk_games::checkers::Board;

use super::{BUILT_IN, Tables, index::Material};
use crate::checked_file::{Damage, Format};

const FORMAT: Format = Format { kind: "tables", version: 1 };

#[derive(Serialize, Deserialize)]
struct Header {
    order: u32,
    pieces: u32,
    /// The bytes of each material, in the order of [`Material::all`].
    lengths: Vec<usize>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Damaged(#[from] Damage),
    #[error("it holds the tables of {} pieces for order {}, not those of {} for order {}", found.0, found.1, wanted.0, wanted.1)]
    Mismatched { found: (u32, u32), wanted: (u32, u32) },
    #[error("it is damaged: its tables do not have the sizes of their materials")]
    Misshapen,
}

impl Tables {
    /// The file of the positions that were solved last.
    pub fn latest_file(&self) -> Vec<u8> {
        // The built-in file is packed once and carried by every binary, and the others are too large to take pains over.
        let (fewest, effort) = if self.pieces == BUILT_IN { (2, 10) } else { (self.pieces, 2) };
        let (mut payload, mut lengths) = (Vec::new(), Vec::new());
        for material in Material::all(fewest..=self.pieces) {
            let packed = compress_to_vec(self.slices[material.number()].values.get().expect("it is solved"), effort);
            lengths.push(packed.len());
            payload.extend(packed);
        }
        FORMAT.write(&Header { order: self.geometry.board.order(), pieces: self.pieces, lengths }, &payload)
    }

    /// Adds the file of one more piece, either whole or not at all.
    pub fn add_file(&mut self, bytes: &[u8]) -> Result<(), TableError> {
        let unpacked = |(material, packed)| Ok((material, unpack(packed, self.geometry.size(material))?));
        let slices: Result<Vec<(Material, _)>, TableError> = self.split(bytes)?.into_iter().map(unpacked).collect();
        for (material, values) in slices? {
            self.slices[material.number()].values = values.into();
        }
        self.pieces = *self.next_level().end();
        Ok(())
    }

    pub(super) fn add_embedded(&mut self, bytes: &'static [u8]) -> Result<(), TableError> {
        for (material, packed) in self.split(bytes)? {
            self.slices[material.number()].packed = packed;
        }
        self.pieces = *self.next_level().end();
        Ok(())
    }

    fn split<'a>(&self, bytes: &'a [u8]) -> Result<Vec<(Material, &'a [u8])>, TableError> {
        let (Header { order, pieces, lengths }, mut payload) = FORMAT.read(bytes)?;
        let (found, wanted) = ((pieces, order), (*self.next_level().end(), self.geometry.board.order()));
        if found != wanted {
            return Err(TableError::Mismatched { found, wanted });
        }
        let mut lengths = lengths.into_iter();
        let part = |material| Some((material, payload.split_off(..lengths.next()?)?));
        Material::all(self.next_level()).into_iter().map(part).collect::<Option<_>>().ok_or(TableError::Misshapen)
    }
}

pub(super) fn unpack(packed: &[u8], size: usize) -> Result<Vec<u8>, TableError> {
    decompress_to_vec_with_limit(packed, size).ok().filter(|values| values.len() == size).ok_or(TableError::Misshapen)
}
