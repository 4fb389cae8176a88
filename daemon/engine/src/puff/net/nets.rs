//! The nets of one game, and their weights file.

use spielwerk_games::{
    Error,
    options::Settings,
    puff::{Board, Stones},
    text::excerpt,
};

use super::{
    layers::{GATES, Layers},
    network::Net,
    pruning::PruningNet,
};
use crate::Weights;

/// A change of the inputs or of a layer's size needs another name.
const LAYOUT: &str = "dice-net-3";
/// It has no gates, and no net for crashed positions. Each integer's two bytes stand together.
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

    /// The payload has each net's first two layers and pruning net as 16-bit integers, and then its narrow rows as floats.
    /// The integers' low bytes all come before their high bytes, which makes a page's download a tenth smaller.
    pub fn to_weights(&self, game: &str, rules: Settings) -> Weights {
        let mut payload = Vec::new();
        for mut layers in self.nets.iter().map(|net| net.layers.clone()) {
            let (rows, narrow) = layers.rows_mut(GATES);
            let (low, high): (Vec<u8>, Vec<u8>) = rows.flatten().map(|weight| weight.to_le_bytes().into()).unzip();
            payload.extend([low, high].concat());
            payload.extend(narrow.iter().flat_map(|weight| weight.to_le_bytes()));
        }
        Weights { game: game.to_owned(), rules, layout: LAYOUT.to_owned(), payload }
    }

    pub fn read(Weights { layout, payload, .. }: &Weights) -> Result<Self, Error> {
        let layers = match layout.as_str() {
            LAYOUT => read_layers(payload, GATES, true),
            FIRST_LAYOUT => read_layers(payload, 0, false).map(Self::from_two),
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

fn read_layers<const N: usize>(mut payload: &[u8], gates: usize, has_planes: bool) -> Option<[Layers<i16>; N]> {
    let mut nets = std::array::from_fn(|_| Layers::default());
    for layers in &mut nets {
        let count: usize = layers.rows_mut(gates).0.map(|row| row.len()).sum();
        let (bytes, (rows, narrow)) = (payload.split_off(..2 * count)?, layers.rows_mut(gates));
        let (step, high) = if has_planes { (1, count) } else { (2, 1) };
        rows.flatten().enumerate().for_each(|(at, weight)| {
            *weight = i16::from_le_bytes([bytes[step * at], bytes[step * at + high]]);
        });
        for weight in narrow {
            *weight = f32::from_le_bytes(payload.split_off(..4)?.try_into().ok()?);
        }
    }
    payload.is_empty().then_some(nets)
}
