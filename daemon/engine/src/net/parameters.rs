//! A net's weights: as fractions for training, and as whole numbers for play and in files.

use spielwerk_games::{Error, text::excerpt};

use super::head::{Head, OUTPUT_ONE, PRODUCT_ONE, SUM_ONE, UNIT_ONE, WEIGHT_ONE};
use crate::Weights;

pub const HEAD_UNITS: usize = 16;
/// The most that a weight between a product and a head's unit can be in one byte.
pub const MAX_HEAD_WEIGHT: f32 = i8::MAX as f32 / WEIGHT_ONE as f32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub inputs: usize,
    /// Twice the number of products.
    pub sums: usize,
    pub heads: usize,
}

impl Shape {
    /// The weights of one head: each unit's for the products, the units' biases, the output's weights and its bias.
    pub fn head_size(self) -> usize {
        HEAD_UNITS * (self.sums / 2 + 2) + 1
    }

    /// The sums' biases, each input's column, and the heads.
    pub fn size(self) -> usize {
        self.heads_start() + self.heads * self.head_size()
    }

    pub fn heads_start(self) -> usize {
        (1 + self.inputs) * self.sums
    }

    pub fn layout(self) -> String {
        format!("pairs-{}x{}x{}", self.inputs, self.sums, self.heads)
    }

    /// What 1 is in the whole number that stands for this weight.
    fn one(self, index: usize) -> f32 {
        let Some(in_heads) = index.checked_sub(self.heads_start()) else { return SUM_ONE.into() };
        match (in_heads % self.head_size()).checked_sub(HEAD_UNITS * self.sums / 2) {
            None => WEIGHT_ONE as f32,
            Some(..HEAD_UNITS) => SUM_ONE.into(),
            Some(_) => OUTPUT_ONE as f32,
        }
    }

    /// A payload is every weight as a little-endian `i16`, in the order of [`size`](Shape::size).
    fn numbers(self, weights: &Weights) -> Result<Vec<i16>, Error> {
        if weights.layout != self.layout() || weights.payload.len() != 2 * self.size() {
            let (found, bytes, wanted) = (excerpt(&weights.layout), weights.payload.len(), self.layout());
            return Err(Error::Refused(format!("it holds {bytes} bytes of a net `{found}`, and `{wanted}` is needed")));
        }
        Ok(weights.payload.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    pub shape: Shape,
    /// In the order of [`Shape::size`].
    pub values: Vec<f32>,
}

impl Parameters {
    pub fn from_weights(shape: Shape, weights: &Weights) -> Result<Self, Error> {
        let numbers = shape.numbers(weights)?.into_iter().enumerate();
        Ok(Self { shape, values: numbers.map(|(index, number)| f32::from(number) / shape.one(index)).collect() })
    }

    pub fn payload(&self) -> Vec<u8> {
        let whole = |(index, value): (usize, &f32)| libm::roundf(value * self.shape.one(index)) as i16;
        self.values.iter().enumerate().map(whole).flat_map(i16::to_le_bytes).collect()
    }
}

/// One number for each sum, on whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Column<const SUMS: usize>(pub(super) [i16; SUMS]);

pub(crate) struct Quantised<const SUMS: usize> {
    pub(super) biases: Column<SUMS>,
    pub(super) columns: Vec<Column<SUMS>>,
    pub(super) heads: Vec<Head>,
}

impl<const SUMS: usize> Quantised<SUMS> {
    pub(crate) fn new(shape: Shape, weights: &Weights) -> Result<Self, Error> {
        const { assert!(SUMS.is_multiple_of(64) && UNIT_ONE == PRODUCT_ONE * WEIGHT_ONE) };
        let numbers = shape.numbers(weights)?;
        let (columns, heads) = numbers.split_at(shape.heads_start());
        let mut columns: Vec<_> = columns.as_chunks().0.iter().copied().map(Column).collect();
        let biases = columns.remove(0);
        columns[super::NO_INPUT] = Column([0; SUMS]);
        Ok(Self { biases, columns, heads: heads.chunks(shape.head_size()).map(Head::new).collect() })
    }
}
