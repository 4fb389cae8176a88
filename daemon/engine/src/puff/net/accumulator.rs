//! A first layer, which follows the inputs from one position to the next.

use super::{INPUTS, Inputs, ONE, Row, UNIT_SCALE, Vectors, WEIGHT_SCALE};

/// The sums for the inputs that it saw last. They do not depend on the way there.
pub struct Accumulator<const N: usize> {
    inputs: Inputs,
    pub sums: Row<i16, N>,
}

impl<const N: usize> Default for Accumulator<N> {
    fn default() -> Self {
        Self { inputs: Inputs::NONE, sums: Row([0; N]) }
    }
}

impl<const N: usize> Accumulator<N> {
    #[inline(always)]
    pub(super) fn update(&mut self, vectors: Vectors, rows: &[Row<i16, N>], inputs: &Inputs) {
        const { assert!(INPUTS.is_multiple_of(64) && UNIT_SCALE * 256.0 == WEIGHT_SCALE * ONE as f32) };
        // The high half of a 16-bit product is one instruction.
        let share = |input: i16, weight: i16| ((i32::from(input) * i32::from(weight)) >> 16) as i16;
        let mut sums = self.sums;
        for at in inputs.changed_from(&self.inputs, vectors) {
            let (old, new) = (i16::from(self.inputs.0[at]) << 8, i16::from(inputs.0[at]) << 8);
            for (sum, &weight) in sums.0.iter_mut().zip(&rows[at].0) {
                *sum = sum.wrapping_add(share(new, weight)).wrapping_sub(share(old, weight));
            }
        }
        *self = Self { inputs: inputs.clone(), sums };
    }
}
