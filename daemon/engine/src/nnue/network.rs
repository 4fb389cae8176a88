//! An NNUE's weights as they play. What a net has no use for is left out, and so costs no time.

use spielwerk_games::Error;

use super::{
    Architecture,
    architecture::{PRODUCT_ONE, UNIT_ONE, WEIGHT_ONE},
    output_bucket::OutputBucket,
    policy_head::PolicyHead,
    transformer::Transformer,
};
use crate::Weights;

pub(crate) struct Network<const WIDTH: usize> {
    pub(super) transformer: Transformer<WIDTH>,
    pub(super) has_second_perspective: bool,
    pub(super) output_buckets: Vec<OutputBucket>,
    pub(super) policy: Option<(Transformer<WIDTH>, PolicyHead)>,
    /// The first tally's feature, if the net knows tallies.
    pub(super) first_tally: Option<usize>,
}

impl<const WIDTH: usize> Network<WIDTH> {
    pub(crate) fn new(architecture: Architecture, weights: &Weights) -> Result<Self, Error> {
        const { assert!(WIDTH.is_multiple_of(128) && UNIT_ONE == PRODUCT_ONE * WEIGHT_ONE) };
        let numbers = architecture.numbers(weights)?;
        let transformer_at = |index| Transformer::new(&numbers[architecture.transformer(index)]);
        let buckets = numbers[architecture.buckets()].chunks(architecture.bucket_size());
        let output_buckets = Vec::from_iter(buckets.map(|numbers| OutputBucket::new(numbers, WIDTH / 2)));
        let transformer = transformer_at(0);
        Ok(Self {
            has_second_perspective: output_buckets.iter().any(OutputBucket::uses_second_perspective),
            first_tally: Some(architecture.first_tally()).filter(|&first| transformer.knows_any_from(first)),
            policy: PolicyHead::new(&numbers[architecture.policy_head()]).map(|head| (transformer_at(1), head)),
            transformer,
            output_buckets,
        })
    }
}
