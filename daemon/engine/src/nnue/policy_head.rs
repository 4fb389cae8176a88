//! The policy head: from the accumulator to a prior for each quiet move.

use super::{
    architecture::{POLICY_ONE, PRODUCT_ONE},
    output_bucket::clipped_product,
};
use crate::alphabeta::{PRIOR_ONE, Prior};

/// A cache line of one row's weights.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([i8; 64]);

/// A row of weights for each kind of move.
pub(super) struct PolicyHead(Vec<Line>);

impl PolicyHead {
    /// A head whose weights are all zero has nothing to say.
    pub(super) fn new(numbers: &[i16]) -> Option<Self> {
        let line = |numbers: &[i16; 64]| Line(numbers.map(|number| number.clamp(-127, 127) as i8));
        numbers.iter().any(|&number| number != 0).then(|| Self(numbers.as_chunks().0.iter().map(line).collect()))
    }

    #[inline(always)]
    pub(super) fn rate<const WIDTH: usize>(
        &self,
        accumulator: &[i16; WIDTH],
        kinds: impl Iterator<Item = usize>,
        priors: &mut [Prior],
    ) {
        let ((lower, upper), mut products) = (accumulator.split_at(WIDTH / 2), [0u8; WIDTH]);
        for ((product, lower), upper) in products.iter_mut().zip(lower).zip(upper) {
            *product = clipped_product(*lower, *upper) as u8;
        }
        for (prior, kind) in priors.iter_mut().zip(kinds) {
            let (row, mut sum) = (&self.0[kind * (WIDTH / 128)..][..WIDTH / 128], 0);
            for (line, products) in row.iter().zip(products.as_chunks::<64>().0) {
                for (&product, &weight) in products.iter().zip(&line.0) {
                    sum += i32::from(product) * i32::from(weight);
                }
            }
            *prior = sum / (PRODUCT_ONE * POLICY_ONE / PRIOR_ONE);
        }
    }
}
