//! The output bucket's kernel for 64-bit ARM.

use std::{arch::aarch64::*, array};

use bytemuck::must_cast;

use super::{
    architecture::{ACCUMULATOR_ONE, HIDDEN},
    output_bucket::Block,
};

#[target_feature(enable = "neon")]
#[inline]
pub(super) fn units<const WIDTH: usize>(
    blocks: &[Block],
    biases: [i32; HIDDEN],
    accumulator: &[i16; WIDTH],
) -> [i32; HIDDEN] {
    let (vectors, blocks) = (accumulator.as_chunks::<8>().0, &blocks[..WIDTH / 8]);
    let clipped =
        |index: usize| vminq_s16(vmaxq_s16(must_cast(vectors[index]), vdupq_n_s16(0)), vdupq_n_s16(ACCUMULATOR_ONE));
    // Each unit has two lanes, which are added at the end.
    let mut sums = [vdupq_n_s32(0); HIDDEN / 2];
    for (index, [first, second]) in blocks.as_chunks::<2>().0.iter().enumerate() {
        let products = vqrdmulhq_s16(vshlq_n_s16::<2>(clipped(index)), clipped(WIDTH / 16 + index));
        // A product can be 128, so only its negative fits into a signed byte.
        let fours = vreinterpret_s32_s8(vmovn_s16(vnegq_s16(products)));
        let [low, high] =
            [vdupq_lane_s32::<0>(fours), vdupq_lane_s32::<1>(fours)].map(|four| vreinterpretq_s8_s32(four));
        let (first, second): ([int8x16_t; HIDDEN / 4], [int8x16_t; HIDDEN / 4]) =
            (must_cast(first.0), must_cast(second.0));
        for (([front, back], first), second) in sums.as_chunks_mut::<2>().0.iter_mut().zip(first).zip(second) {
            let weighted = vmull_s8(vget_low_s8(low), vget_low_s8(first));
            *front = vpadalq_s16(*front, vmlal_s8(weighted, vget_low_s8(high), vget_low_s8(second)));
            *back = vpadalq_s16(*back, vmlal_high_s8(vmull_high_s8(low, first), high, second));
        }
    }
    let biases: [int32x4_t; HIDDEN / 4] = must_cast(biases);
    let units: [_; HIDDEN / 4] = array::from_fn(|at| vsubq_s32(biases[at], vpaddq_s32(sums[2 * at], sums[2 * at + 1])));
    must_cast(units)
}
