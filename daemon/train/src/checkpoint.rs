//! A checkpoint: what a run has done so far, and the optimiser's state.

use serde::{Deserialize, Serialize};
use spielwerk_engine::checked_file::Format;
use spielwerk_games::options::Settings;

use crate::trial::Margin;

pub(crate) const FORMAT: Format = Format { kind: "checkpoint", version: 2 };
/// It has the same header, and a payload that each kind of model [reads](crate::model::Model::read_first_checkpoint).
pub(crate) const FIRST_FORMAT: Format = Format { version: 1, ..FORMAT };
pub(crate) const MAX_BYTES: u64 = 16 << 30;

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) game: String,
    pub(crate) rules: Settings,
    pub(crate) seed: u64,
    /// The checksum of the weights that the run started from.
    pub(crate) from: Option<u32>,
    /// Whether those were trained for the same game and rules.
    #[serde(default)]
    pub(crate) refines: bool,
    pub(crate) generations: Vec<Generation>,
    /// The checksums of all weights that the run has had. A file with other weights is not the run's to replace.
    #[serde(default)]
    pub(crate) own_weights: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Generation {
    /// Its number, from 1.
    pub generation: u32,
    pub games: u64,
    /// The mean squared error on its games, before the net had seen them.
    pub loss: f64,
    pub against_previous: Margin,
}
