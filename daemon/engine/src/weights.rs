//! A trained evaluation, as it is stored.

use serde::{Deserialize, Serialize};
use spielwerk_games::options::Settings;

use crate::checked_file::{Damage, Format};

const FORMAT: Format = Format { kind: "weights", version: 1 };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    pub game: String,
    /// The rules that it was trained under, with every option.
    pub rules: Settings,
    /// Names the shape of the payload, which the game's evaluation defines.
    pub layout: String,
    #[serde(skip)]
    pub payload: Vec<u8>,
}

impl Weights {
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(self, &self.payload)
    }

    /// Tells one set of weights from another.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.payload)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Damage> {
        let (header, payload) = FORMAT.read(bytes)?;
        Ok(Self { payload: payload.to_vec(), ..header })
    }
}
