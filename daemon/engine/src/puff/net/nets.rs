//! The nets of one game, and their weights file.

use spielwerk_games::{
    Error,
    options::Settings,
    puff::{Board, Stones},
    text::excerpt,
};

use super::{layers::Layers, network::Net, pruning::PruningNet};
use crate::Weights;

/// A change of the inputs or of a layer's size needs another name.
const LAYOUT: &str = "dice-net-2";
/// It has no net for crashed positions.
const FIRST_LAYOUT: &str = "dice-net-1";

/// One for positions with contact, one for races, and one for contact with a side that has crashed.
pub const NETS: usize = 3;
/// A side has crashed with so many stones off or on its two lowest points.
const CRASHED: u8 = 8;

/// Each net comes with its pruning net.
pub struct Nets {
    pub(in crate::puff) nets: [Net; NETS],
    pub(in crate::puff) pruning: [PruningNet; NETS],
}

impl Nets {
    fn new(nets: [Net; NETS]) -> Self {
        Self { pruning: nets.each_ref().map(|net| PruningNet::new(&net.layers.pruning)), nets }
    }

    pub fn quantised(exact: &[Layers<f32>; NETS]) -> Self {
        Self::new(exact.each_ref().map(Net::quantised))
    }

    pub fn to_floats(&self) -> [Layers<f32>; NETS] {
        self.nets.each_ref().map(Net::to_floats)
    }

    #[inline(always)]
    pub fn index_for(board: Board) -> usize {
        let spent = |stones: Stones| stones.off() + stones.on(1) + stones.on(2);
        let has_crashed = spent(board.own).max(spent(board.other)) >= CRASHED;
        if board.has_contact() { 2 * usize::from(has_crashed) } else { 1 }
    }

    /// The nets of the first layout, where the one for contact also plays crashed positions.
    pub fn from_two<T: Clone>([contact, race]: [T; 2]) -> [T; NETS] {
        [contact.clone(), race, contact]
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
        let layers = match layout.as_str() {
            LAYOUT => read_layers(payload),
            FIRST_LAYOUT => read_layers(payload).map(Self::from_two),
            _ => return Err(Error::Refused(format!("it has the layout `{}`, not `{LAYOUT}`", excerpt(layout)))),
        };
        let layers =
            layers.ok_or_else(|| Error::Refused(format!("{} bytes are not the size of `{layout}`", payload.len())))?;
        if !layers.iter().flat_map(|net| net.narrow.as_flattened()).all(|weight| weight.abs() <= 4.0) {
            return Err(Error::Refused("it has a weight that is not from -4 to 4".to_owned()));
        }
        Ok(Self::new(layers.map(Net::new)))
    }
}

fn read_layers<const N: usize>(mut payload: &[u8]) -> Option<[Layers<i16>; N]> {
    let mut nets = std::array::from_fn(|_| Layers::default());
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
    payload.is_empty().then_some(nets)
}
