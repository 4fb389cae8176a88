//! The neural net: a wide layer that is updated from one position to the next, two narrow ones, and five outputs.
//!
//! The first two layers hold nearly all weights and compute in 16-bit integers. The others add floats in a fixed
//! order, so every CPU gives the same results.

mod accumulator;
mod file;
mod inputs;
mod reach;
mod sieve;
mod simd;

pub use accumulator::Accumulator;
pub use inputs::{INPUTS, Inputs, ONE};
pub(super) use sieve::{Sieve, Sifting};
pub use simd::{Vectors, widest};
use spielwerk_games::puff::Board;
use std::hint::black_box;

/// The units of the first layer.
pub const HIDDEN: usize = 384;
/// The units of the second and third layers.
pub const NARROW: usize = 32;
/// The units of the sieve, a small net beside the large one that tells which plays deserve a closer look.
pub const SIEVE: usize = 64;
/// Of a win; of a gammon given a win, and a backgammon given a gammon; and of those two for a loss.
pub const OUTPUTS: usize = 5;
/// A unit of the first layer that stands for 1.
pub const UNIT_SCALE: f32 = 1024.0;
/// A 16-bit weight that stands for 1.
pub const WEIGHT_SCALE: f32 = 8192.0;
/// No weight is beyond this, so each fits in 16 bits.
pub const MAX_WEIGHT: f32 = 3.99;
/// The slope of the narrow layers' units below 0.
pub const LEAK: f32 = 0.125;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<T, const N: usize = HIDDEN>(pub [T; N]);

pub type Narrow = [f32; NARROW];

/// The weights of one net, or anything that there is one of for each weight.
#[derive(Clone)]
pub struct Layers<T> {
    /// A row for each input, and then one for each unit of the second layer.
    pub wide: Vec<Row<T>>,
    /// The second layer's biases. Then for the third layer and the outputs, a row for each unit before and the biases.
    pub narrow: Vec<Narrow>,
    /// A row for each input, and one for its output.
    pub sieve: Vec<Row<T, SIEVE>>,
}

/// Where the third layer and the outputs begin in [`Layers::narrow`].
pub const THIRD: usize = 1;
pub const LAST: usize = THIRD + NARROW + 1;

impl<T: Copy + Default> Default for Layers<T> {
    fn default() -> Self {
        Self {
            wide: vec![Row([T::default(); HIDDEN]); INPUTS + NARROW],
            narrow: vec![[0.0; NARROW]; LAST + NARROW + 1],
            sieve: vec![Row([T::default(); SIEVE]); INPUTS + 1],
        }
    }
}

/// The second layer's weights for two neighbouring units of the first.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Pair([[i16; 2]; NARROW]);

/// Weights that play.
pub struct Net {
    layers: Layers<i16>,
    pairs: Box<[Pair; HIDDEN / 2]>,
}

impl Default for Net {
    fn default() -> Self {
        Self::new(Layers::default())
    }
}

/// A net for positions with contact, and one for races.
pub struct Nets {
    pub(super) nets: [Net; 2],
    pub(super) sieves: [Sieve; 2],
}

impl Nets {
    pub fn new(nets: [Net; 2]) -> Self {
        Self { sieves: nets.each_ref().map(Sieve::new), nets }
    }

    pub fn both(&self) -> &[Net; 2] {
        &self.nets
    }

    #[inline(always)]
    pub fn index_for(board: Board) -> usize {
        usize::from(!board.has_contact())
    }
}

/// What the later layers computed.
pub struct Activity {
    pub second: Narrow,
    pub third: Narrow,
    /// The [`OUTPUTS`], and what fills the vector.
    pub odds: [f32; 8],
}

impl Net {
    fn new(layers: Layers<i16>) -> Self {
        let mut net = Self { layers, pairs: Box::new([Pair([[0; 2]; NARROW]); HIDDEN / 2]) };
        net.pair_up();
        net
    }

    #[inline(always)]
    fn pair_up(&mut self) {
        for (after, row) in self.layers.wide[INPUTS..][..NARROW].iter().enumerate() {
            self.pairs.iter_mut().zip(row.0.as_chunks().0).for_each(|(pair, weights)| pair.0[after] = *weights);
        }
    }

    pub fn layers(&self) -> &Layers<i16> {
        &self.layers
    }

    /// Becomes the nearest net to these weights.
    #[inline(always)]
    pub fn quantise(&mut self, exact: &Layers<f32>) {
        round(&mut self.layers.wide, &exact.wide);
        round(&mut self.layers.sieve, &exact.sieve);
        self.layers.narrow.copy_from_slice(&exact.narrow);
        self.pair_up();
    }

    pub fn to_floats(&self) -> Layers<f32> {
        let Layers { wide, narrow, sieve } = &self.layers;
        Layers { wide: floats(wide), narrow: narrow.clone(), sieve: floats(sieve) }
    }

    /// The accumulator must be new, or have been used with this net alone.
    #[inline(always)]
    pub fn run(&self, vectors: Vectors, accumulator: &mut Accumulator<HIDDEN>, inputs: &Inputs) -> Activity {
        let Layers { wide, narrow, .. } = &self.layers;
        accumulator.update::<{ HIDDEN / 2 }>(vectors, wide, inputs);
        let mut second = narrow[0];
        for (sum, dot) in second.iter_mut().zip(vectors.second_layer(&self.pairs, &accumulator.sums)) {
            *sum += dot as f32 / (UNIT_SCALE * WEIGHT_SCALE);
        }
        let second = leaky(second);
        let third = leaky(weighted(&narrow[THIRD..LAST], &second));
        // Knowing that some of the lanes go unused, the compiler would work out the others one by one.
        Activity { second, third, odds: black_box(logistic(black_box(weighted(&narrow[LAST..], &third)))) }
    }

    /// The viewer's points by the sieve, for [`Inputs::of_stones`]. Training needs the sums; play has a quicker way.
    #[inline(always)]
    pub fn guess(&self, vectors: Vectors, accumulator: &mut Accumulator<SIEVE>, inputs: &Inputs) -> f32 {
        accumulator.update::<SIEVE>(vectors, &self.layers.sieve, inputs);
        sieve::points(vectors, &accumulator.sums, &self.layers.sieve[INPUTS])
    }
}

#[inline(always)]
fn round<const N: usize>(rows: &mut [Row<i16, N>], exact: &[Row<f32, N>]) {
    // Adding this leaves the rounded number in a float's low bits. Unlike a cast, that is vectorised.
    const ROUNDER: f32 = (3 << 22) as f32;
    for (row, exact) in rows.iter_mut().zip(exact) {
        for (weight, exact) in row.0.iter_mut().zip(&exact.0) {
            *weight = (exact * WEIGHT_SCALE + ROUNDER).to_bits() as i16;
        }
    }
}

fn floats<const N: usize>(rows: &[Row<i16, N>]) -> Vec<Row<f32, N>> {
    rows.iter().map(|row| Row(row.0.map(|weight| f32::from(weight) / WEIGHT_SCALE))).collect()
}

#[inline(always)]
fn leaky(mut sums: Narrow) -> Narrow {
    for sum in &mut sums {
        *sum = if *sum > 0.0 { *sum } else { LEAK * *sum };
    }
    sums
}

/// The first `N` sums of a narrow layer.
#[inline(always)]
fn weighted<const N: usize>(layer: &[Narrow], units: &Narrow) -> [f32; N] {
    // Two chains of additions do not wait for each other.
    let (mut even, mut odd) = ([0.0; N], [0.0; N]);
    even.copy_from_slice(&layer[NARROW][..N]);
    for (rows, units) in layer.as_chunks::<2>().0.iter().zip(units.as_chunks::<2>().0) {
        for at in 0..N {
            even[at] += rows[0][at] * units[0];
        }
        for at in 0..N {
            odd[at] += rows[1][at] * units[1];
        }
    }
    for at in 0..N {
        even[at] += odd[at];
    }
    even
}

/// With e^x as the 64th power of a short series, which is the same everywhere and vectorises.
#[inline(always)]
fn logistic(mut logits: [f32; 8]) -> [f32; 8] {
    for logit in &mut logits {
        // Beyond this the result would round to certainty, and plays could no longer be told apart.
        let small = logit.clamp(-15.0, 15.0) / -64.0;
        let mut power = 1.0 + small + 0.5 * small * small;
        for _ in 0..6 {
            power *= power;
        }
        *logit = 1.0 / (1.0 + power);
    }
    logits
}
