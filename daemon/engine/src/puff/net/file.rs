//! The nets in a weights file: each one's wide rows and sieve as 16-bit integers, and then its narrow rows as floats,
//! all with the low byte first.

use spielwerk_games::{Error, options::Settings, text::excerpt};

use super::{Layers, Net, Nets};
use crate::Weights;

/// A change of the inputs or of a layer's size needs another name.
const LAYOUT: &str = "dice-net-1";

impl Nets {
    pub fn to_weights(&self, game: &str, rules: Settings) -> Weights {
        let mut payload = Vec::new();
        for Layers { wide, narrow, sieve } in self.nets.iter().map(Net::layers) {
            let whole = wide.iter().flat_map(|row| row.0).chain(sieve.iter().flat_map(|row| row.0));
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
        for Layers { wide, narrow, sieve } in &mut nets {
            let rows = wide.iter_mut().map(|row| &mut row.0[..]).chain(sieve.iter_mut().map(|row| &mut row.0[..]));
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
