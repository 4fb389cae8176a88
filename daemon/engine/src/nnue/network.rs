//! An NNUE's weights as they play.

use spielwerk_games::Error;

use super::{
    Architecture, NO_FEATURE,
    architecture::{PRODUCT_ONE, UNIT_ONE, WEIGHT_ONE},
    output_bucket::OutputBucket,
};
use crate::Weights;

/// As many numbers as the accumulator has, on whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row<const WIDTH: usize>(pub(super) [i16; WIDTH]);

pub(crate) struct Network<const WIDTH: usize> {
    pub(super) biases: Row<WIDTH>,
    /// A row for each feature.
    pub(super) feature_transformer: Vec<Row<WIDTH>>,
    pub(super) output_buckets: Vec<OutputBucket>,
    /// The first tally's feature, unless the net has no use for them, which saves the counting.
    pub(super) first_tally: Option<usize>,
}

impl<const WIDTH: usize> Network<WIDTH> {
    pub(crate) fn new(architecture: Architecture, weights: &Weights) -> Result<Self, Error> {
        const { assert!(WIDTH.is_multiple_of(64) && UNIT_ONE == PRODUCT_ONE * WEIGHT_ONE) };
        let numbers = architecture.numbers(weights)?;
        let (rows, buckets) = numbers.split_at(architecture.transformer_size());
        let mut feature_transformer: Vec<_> = rows.as_chunks().0.iter().copied().map(Row).collect();
        let biases = feature_transformer.remove(0);
        feature_transformer[NO_FEATURE] = Row([0; WIDTH]);
        let output_buckets = buckets.chunks(architecture.bucket_size()).map(OutputBucket::new).collect();
        let is_used = |&first: &usize| feature_transformer[first..].iter().any(|row| row.0 != [0; WIDTH]);
        let first_tally = Some(architecture.first_tally()).filter(is_used);
        Ok(Self { biases, feature_transformer, output_buckets, first_tally })
    }
}
