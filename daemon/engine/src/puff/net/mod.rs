//! The neural net: a wide layer that is updated from one position to the next, two narrow ones, and five outputs.
//!
//! The first two layers hold nearly all weights and compute in 16-bit integers. The others add floats in a fixed
//! order, so every CPU gives the same results.

mod accumulator;
mod file;
mod inputs;
mod reach;
mod simd;

pub use accumulator::Accumulator;
pub use inputs::{INPUTS, Inputs, ONE};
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

pub type Net = Layers<i16>;

/// A net for positions with contact, and one for races.
#[derive(Clone, Default)]
pub struct Nets(pub [Net; 2]);

impl Nets {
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
    /// Becomes the nearest net to these weights.
    #[inline(always)]
    pub fn quantise(&mut self, exact: &Layers<f32>) {
        round(&mut self.wide, &exact.wide);
        round(&mut self.sieve, &exact.sieve);
        self.narrow.copy_from_slice(&exact.narrow);
    }

    pub fn to_floats(&self) -> Layers<f32> {
        Layers { wide: floats(&self.wide), narrow: self.narrow.clone(), sieve: floats(&self.sieve) }
    }

    /// The accumulator must be new, or have been used with this net alone.
    #[inline(always)]
    pub fn run(&self, vectors: Vectors, accumulator: &mut Accumulator<HIDDEN>, inputs: &Inputs) -> Activity {
        accumulator.update(vectors, &self.wide, inputs);
        let mut units = accumulator.sums;
        for unit in &mut units.0 {
            *unit = (*unit).max(0);
        }
        let mut dots = [[0; 4]; NARROW / 4];
        for (dots, rows) in dots.iter_mut().zip(self.wide[INPUTS..].as_chunks().0) {
            *dots = vectors.dots(rows, &units);
        }
        let mut second = self.narrow[0];
        for (sum, &dot) in second.iter_mut().zip(dots.as_flattened()) {
            *sum += dot as f32 / (UNIT_SCALE * WEIGHT_SCALE);
        }
        let second = leaky(second);
        let third = leaky(weighted(&self.narrow[THIRD..LAST], &second));
        // Knowing that some of the lanes go unused, the compiler would work out the others one by one.
        Activity { second, third, odds: black_box(logistic(black_box(weighted(&self.narrow[LAST..], &third)))) }
    }

    /// The viewer's points by the sieve, for [`Inputs::of_stones`]. The accumulator is the sieve's alone.
    #[inline(always)]
    pub fn guess(&self, vectors: Vectors, accumulator: &mut Accumulator<SIEVE>, inputs: &Inputs) -> f32 {
        accumulator.update(vectors, &self.sieve, inputs);
        let mut dot = 0i32;
        for (&sum, &weight) in accumulator.sums.0.iter().zip(&self.sieve[INPUTS].0) {
            dot = dot.wrapping_add(i32::from(sum.max(0)) * i32::from(weight));
        }
        dot as f32 / (UNIT_SCALE * WEIGHT_SCALE)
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
