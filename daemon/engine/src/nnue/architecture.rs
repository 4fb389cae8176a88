//! The sizes of an NNUE, the order of its weights, and their quantisation.

use spielwerk_games::{Error, text::excerpt};

use crate::Weights;

/// The units of an output bucket's hidden layer.
pub const HIDDEN: usize = 16;
/// The most that a weight of that layer can be in one byte.
pub const MAX_HIDDEN_WEIGHT: f32 = i8::MAX as f32 / WEIGHT_ONE as f32;

/// What stands for 1 in the accumulator, a product, a weight of a product, a hidden unit, and a weight of the output.
pub(super) const ACCUMULATOR_ONE: i16 = 1024;
pub(super) const PRODUCT_ONE: i32 = 128;
pub(super) const WEIGHT_ONE: i32 = 64;
pub(super) const UNIT_ONE: i32 = 8192;
pub(super) const OUTPUT_ONE: i32 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture {
    pub features: usize,
    /// How many of the features, the last ones, are tallies. The nets of release 0.1.0 have none.
    pub tallies: usize,
    /// The numbers in the accumulator, which make half as many products.
    pub width: usize,
    pub output_buckets: usize,
}

impl Architecture {
    /// The feature transformer's weights: the accumulator's biases, and then a row for each feature.
    pub fn transformer_size(self) -> usize {
        (1 + self.features) * self.width
    }

    /// One output bucket's weights: a row for each hidden unit, their biases, the output's row and its bias.
    pub fn bucket_size(self) -> usize {
        HIDDEN * (self.width / 2 + 2) + 1
    }

    /// All weights: the feature transformer's, and then each output bucket's.
    pub fn size(self) -> usize {
        self.transformer_size() + self.output_buckets * self.bucket_size()
    }

    pub fn layout(self) -> String {
        format!("pairs-{}x{}x{}", self.features, self.width, self.output_buckets)
    }

    /// The payload of a weights file: every weight as a little-endian `i16`.
    pub fn quantise(self, values: &[f32]) -> Vec<u8> {
        let whole = |(index, value): (usize, &f32)| libm::roundf(value * self.one(index)) as i16;
        values.iter().enumerate().map(whole).flat_map(i16::to_le_bytes).collect()
    }

    pub fn dequantise(self, weights: &Weights) -> Result<Vec<f32>, Error> {
        let numbers = self.numbers(weights)?.into_iter().enumerate();
        Ok(numbers.map(|(index, number)| f32::from(number) / self.one(index)).collect())
    }

    pub(super) fn numbers(self, weights: &Weights) -> Result<Vec<i16>, Error> {
        let fits = |shape: Self| weights.layout == shape.layout() && weights.payload.len() == 2 * shape.size();
        if !fits(self) && !fits(self.without_tallies()) {
            let (found, bytes, wanted) = (excerpt(&weights.layout), weights.payload.len(), self.layout());
            return Err(Error::Refused(format!("it holds {bytes} bytes of a net `{found}`, and `{wanted}` is needed")));
        }
        Ok(self.with_tallies(weights.payload.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect()))
    }

    pub(super) fn first_tally(self) -> usize {
        self.features - self.tallies
    }

    fn without_tallies(self) -> Self {
        Self { features: self.first_tally(), tallies: 0, ..self }
    }

    /// Gives weights of zero for the tallies to a net that has none, which then plays as before.
    pub fn with_tallies<T: Clone + Default>(self, mut weights: Vec<T>) -> Vec<T> {
        let old = self.without_tallies();
        if weights.len() == old.size() {
            let end = old.transformer_size();
            weights.splice(end..end, vec![T::default(); self.tallies * self.width]);
        }
        weights
    }

    /// What 1 is in the whole number that stands for this weight.
    fn one(self, index: usize) -> f32 {
        let Some(in_buckets) = index.checked_sub(self.transformer_size()) else { return ACCUMULATOR_ONE.into() };
        match (in_buckets % self.bucket_size()).checked_sub(HIDDEN * self.width / 2) {
            None => WEIGHT_ONE as f32,
            Some(..HIDDEN) => ACCUMULATOR_ONE.into(),
            Some(_) => OUTPUT_ONE as f32,
        }
    }
}
