//! The sizes of an NNUE, the order of its weights, and their quantisation.
//!
//! First comes the feature transformer of the value, and then that of the policy. The output buckets and the policy head
//! follow.

use std::{iter, ops::Range};

use spielwerk_games::{Error, text::excerpt};

use crate::Weights;

/// The units of an output bucket's hidden layer.
pub const HIDDEN: usize = 16;
/// The most that a weight of that layer can be in one byte.
pub const MAX_HIDDEN_WEIGHT: f32 = i8::MAX as f32 / WEIGHT_ONE as f32;
/// Likewise for a weight of the policy head.
pub const MAX_POLICY_WEIGHT: f32 = i8::MAX as f32 / POLICY_ONE as f32;

/// What stands for 1 in the accumulator, a product, a weight of a product, a hidden unit, and a weight of the output.
pub(super) const ACCUMULATOR_ONE: i16 = 1024;
pub(super) const PRODUCT_ONE: i32 = 128;
pub(super) const WEIGHT_ONE: i32 = 64;
pub(super) const UNIT_ONE: i32 = 8192;
pub(super) const OUTPUT_ONE: i32 = 512;
/// What stands for 1 in a weight of the policy head.
pub(super) const POLICY_ONE: i32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture {
    pub features: usize,
    /// How many of the features, the last ones, are tallies.
    pub tallies: usize,
    /// The numbers in an accumulator, which make half as many products.
    pub width: usize,
    /// With 2, the value's transformer also sees the position as the other side would.
    pub perspectives: usize,
    pub output_buckets: usize,
    /// The kinds of quiet move that the policy head rates. With any, it has a feature transformer of its own.
    pub moves: usize,
}

impl Architecture {
    pub fn transformers(self) -> usize {
        1 + usize::from(self.moves > 0)
    }

    /// A feature transformer's weights: the accumulator's biases, and then a row for each feature.
    pub fn transformer(self, index: usize) -> Range<usize> {
        let size = (1 + self.features) * self.width;
        index * size..(index + 1) * size
    }

    /// The inputs of the hidden layer.
    pub fn products(self) -> usize {
        self.perspectives * self.width / 2
    }

    /// One output bucket's weights: a row for each hidden unit, their biases, the output's row and its bias.
    pub fn bucket_size(self) -> usize {
        HIDDEN * (self.products() + 2) + 1
    }

    pub fn buckets(self) -> Range<usize> {
        let start = self.transformer(self.transformers()).start;
        start..start + self.output_buckets * self.bucket_size()
    }

    /// It has a row for each kind of move.
    pub fn policy_head(self) -> Range<usize> {
        self.buckets().end..self.buckets().end + self.moves * self.width / 2
    }

    pub fn size(self) -> usize {
        self.policy_head().end
    }

    pub fn layout(self) -> String {
        let policy = if self.moves > 0 { format!("+{}", self.moves) } else { String::new() };
        format!("pairs-{}x{}x{}{policy}", self.features, self.perspectives * self.width, self.output_buckets)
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
        if !fits(self) && !fits(self.first_shape()) {
            let (found, bytes, wanted) = (excerpt(&weights.layout), weights.payload.len(), self.layout());
            return Err(Error::Refused(format!("it holds {bytes} bytes of a net `{found}`, and `{wanted}` is needed")));
        }
        Ok(self.widened(weights.payload.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect()))
    }

    pub(super) fn first_tally(self) -> usize {
        self.features - self.tallies
    }

    /// The shape in release 0.1.0: one perspective, no tallies and no policy head.
    pub fn first_shape(self) -> Self {
        Self { features: self.first_tally(), tallies: 0, perspectives: 1, moves: 0, ..self }
    }

    /// Gives a net of the first shape weights of zero for all that it lacks. It then plays as before.
    pub fn widened<T: Clone + Default>(self, weights: Vec<T>) -> Vec<T> {
        let old = self.first_shape();
        if weights.len() != old.size() {
            return weights;
        }
        let mut wide = weights[old.transformer(0)].to_vec();
        wide.resize(self.buckets().start, T::default());
        for bucket in weights[old.buckets()].chunks(old.bucket_size()) {
            let (rows, rest) = bucket.split_at(HIDDEN * old.products());
            for row in rows.chunks(old.products()) {
                wide.extend(row.iter().cloned().chain(iter::repeat(T::default())).take(self.products()));
            }
            wide.extend_from_slice(rest);
        }
        wide.resize(self.size(), T::default());
        wide
    }

    /// What 1 is in the whole number that stands for this weight.
    fn one(self, index: usize) -> f32 {
        let Some(in_buckets) = index.checked_sub(self.buckets().start) else { return ACCUMULATOR_ONE.into() };
        match (in_buckets % self.bucket_size()).checked_sub(HIDDEN * self.products()) {
            _ if self.policy_head().contains(&index) => POLICY_ONE as f32,
            None => WEIGHT_ONE as f32,
            Some(..HIDDEN) => ACCUMULATOR_ONE.into(),
            Some(_) => OUTPUT_ONE as f32,
        }
    }
}
