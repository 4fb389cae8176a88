//! The sizes of the nets, and the shape of their weights.

/// The inputs of both sides.
pub const INPUTS: usize = 320;
/// The units of the first layer.
pub const HIDDEN: usize = 384;
/// The first layer's other sums. Each scales every so many units by 0 to 2, so that the net can multiply.
pub const GATES: usize = 128;
/// The sums of the first layer: its units, and then its gates.
pub const WIDE: usize = HIDDEN + GATES;
/// The units of the second and third layers.
pub const NARROW: usize = 32;
/// The units of the pruning net, a small one beside the large one that tells which plays deserve a closer look.
pub const PRUNING: usize = 64;
/// Of a win; of a gammon given a win, and a backgammon given a gammon; and of those two for a loss.
pub const OUTPUTS: usize = 5;
/// A unit of the first layer that stands for 1.
pub const UNIT_SCALE: f32 = 1024.0;
/// A 16-bit weight that stands for 1.
pub(super) const WEIGHT_SCALE: f32 = 8192.0;
/// No weight is beyond this, so each fits in 16 bits.
pub const MAX_WEIGHT: f32 = 3.99;
/// The slope of the narrow layers' units below 0.
pub const LEAK: f32 = 0.125;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<T, const N: usize>(pub [T; N]);

pub(super) type Narrow = [f32; NARROW];

/// The weights of one net and its pruning net.
#[derive(Clone)]
pub struct Layers<T> {
    /// A row for each input.
    pub first: Vec<Row<T, WIDE>>,
    /// A row for each unit of the second layer.
    pub second: Vec<Row<T, HIDDEN>>,
    /// The second layer's biases. Then for the third layer and the outputs, a row for each unit before and the biases.
    pub narrow: Vec<Narrow>,
    /// The pruning net: a row for each input, and one for its output.
    pub pruning: Vec<Row<T, PRUNING>>,
}

/// Where the third layer and the outputs begin in [`Layers::narrow`].
pub const THIRD: usize = 1;
pub const LAST: usize = THIRD + NARROW + 1;

impl<T: Copy + Default> Default for Layers<T> {
    fn default() -> Self {
        Self {
            first: vec![Row([T::default(); WIDE]); INPUTS],
            second: vec![Row([T::default(); HIDDEN]); NARROW],
            narrow: vec![[0.0; NARROW]; LAST + NARROW + 1],
            pruning: vec![Row([T::default(); PRUNING]); INPUTS + 1],
        }
    }
}

impl<T> Layers<T> {
    /// The weights that play as 16-bit integers, row by row, with so many of the gates.
    pub fn rows_mut(&mut self, gates: usize) -> (impl Iterator<Item = &mut [T]>, &mut [f32]) {
        let first = self.first.iter_mut().map(move |row| &mut row.0[..HIDDEN + gates]);
        let second = self.second.iter_mut().map(|row| &mut row.0[..]);
        (first.chain(second).chain(self.pruning.iter_mut().map(|row| &mut row.0[..])), self.narrow.as_flattened_mut())
    }
}

/// The second layer's weights for two neighbouring units of the first.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Pair(pub(super) [[i16; 2]; NARROW]);
