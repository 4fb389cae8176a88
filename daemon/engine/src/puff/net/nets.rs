//! The nets of one game, and their weights file.

use spielwerk_games::{Error, options::Settings, puff::Board, text::excerpt};

use super::{layers::Layers, network::Net, pruning::PruningNet};
use crate::Weights;

/// A change of the inputs or of a layer's size needs another name.
const LAYOUT: &str = "dice-net-1";

/// A net for positions with contact and one for races, each with its pruning net.
pub struct Nets {
    pub(in crate::puff) nets: [Net; 2],
    pub(in crate::puff) pruning: [PruningNet; 2],
}

impl Nets {
    fn new(nets: [Net; 2]) -> Self {
        Self { pruning: nets.each_ref().map(|net| PruningNet::new(&net.layers.pruning)), nets }
    }

    pub fn quantised(exact: &[Layers<f32>; 2]) -> Self {
        Self::new(exact.each_ref().map(Net::quantised))
    }

    pub fn to_floats(&self) -> [Layers<f32>; 2] {
        self.nets.each_ref().map(Net::to_floats)
    }

    #[inline(always)]
    pub fn index_for(board: Board) -> usize {
        usize::from(!board.has_contact())
    }

    /// The payload has each net's wide rows and pruning net as 16-bit integers, and then its narrow rows as floats, all
    /// with the low byte first.
    pub fn to_weights(&self, game: &str, rules: Settings) -> Weights {
        let mut payload = Vec::new();
        for Layers { wide, narrow, pruning } in self.nets.iter().map(|net| &net.layers) {
            let whole = wide.iter().flat_map(|row| row.0).chain(pruning.iter().flat_map(|row| row.0));
            payload.extend(whole.flat_map(i16::to_le_bytes));
            payload.extend(narrow.as_flattened().iter().copied().flat_map(f32::to_le_bytes));
        }
        Weights { game: game.to_owned(), rules, layout: LAYOUT.to_owned(), payload }
    }

    pub fn read(Weights { layout, payload, .. }: &Weights) -> Result<Self, Error> {
        if layout != LAYOUT {
            return Err(Error::Refused(format!("it has the layout `{}`, not `{LAYOUT}`", excerpt(layout))));
        }
        let nets = Self::from_payload(payload);
        let nets =
            nets.ok_or_else(|| Error::Refused(format!("{} bytes are not the size of `{LAYOUT}`", payload.len())))?;
        let is_sound =
            nets.nets.iter().flat_map(|net| net.layers.narrow.as_flattened()).all(|weight| weight.abs() <= 4.0);
        is_sound.then_some(nets).ok_or_else(|| Error::Refused("it has a weight that is not from -4 to 4".to_owned()))
    }

    fn from_payload(mut payload: &[u8]) -> Option<Self> {
        let mut nets = <[Layers<i16>; 2]>::default();
        for Layers { wide, narrow, pruning } in &mut nets {
            let rows = wide.iter_mut().map(|row| &mut row.0[..]).chain(pruning.iter_mut().map(|row| &mut row.0[..]));
            for row in rows {
                let bytes = payload.split_off(..size_of_val(row))?.as_chunks().0;
                row.iter_mut().zip(bytes).for_each(|(weight, bytes)| *weight = i16::from_le_bytes(*bytes));
            }
            for weight in narrow.as_flattened_mut() {
                *weight = f32::from_le_bytes(payload.split_off(..4)?.try_into().ok()?);
            }
        }
        payload.is_empty().then(|| Self::new(nets.map(Net::new)))
    }
}
