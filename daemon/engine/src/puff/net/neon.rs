//! The kernels for 64-bit ARM.

use std::{arch::aarch64::*, array};

use bytemuck::must_cast;

use super::layers::{HIDDEN, NARROW, Pair, Row};

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn exchange<const N: usize>(sums: &mut [i16; N], weights: &[i16; N], old: i16, new: i16) {
    const { assert!(N.is_multiple_of(8)) };
    let share = |input: i16, weights: int16x8_t| {
        let (low, high) = (vmull_n_s16(vget_low_s16(weights), input), vmull_high_n_s16(weights, input));
        vuzp2q_s16(vreinterpretq_s16_s32(low), vreinterpretq_s16_s32(high))
    };
    for (sums, &weights) in sums.as_chunks_mut::<8>().0.iter_mut().zip(weights.as_chunks::<8>().0) {
        let change = vsubq_s16(share(new, must_cast(weights)), share(old, must_cast(weights)));
        *sums = must_cast(vaddq_s16(must_cast(*sums), change));
    }
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn differences(old: &[u8; 64], new: &[u8; 64]) -> u64 {
    let (old, new): ([uint8x16_t; 4], [uint8x16_t; 4]) = (must_cast(*old), must_cast(*new));
    !bits_of(array::from_fn(|at| vceqq_u8(old[at], new[at])))
}

/// Two pairs in three are 0, and their weights are never read.
#[inline]
#[target_feature(enable = "neon")]
pub(super) fn second_layer(pairs: &[Pair; HIDDEN / 2], sums: &Row<i16, HIDDEN>) -> [i32; NARROW] {
    // Each unit of this layer has two lanes, which are added at the end.
    let mut totals = [vdupq_n_s32(0); NARROW / 2];
    for (&sums, pairs) in sums.0.as_chunks::<128>().0.iter().zip(pairs.as_chunks::<64>().0) {
        let clipped = must_cast::<_, [int16x8_t; 16]>(sums).map(|sums| vmaxq_s16(sums, vdupq_n_s16(0)));
        let is_active = |at: usize| vreinterpretq_u16_u32(vcgtzq_s32(vreinterpretq_s32_s16(clipped[at])));
        let eight = |at: usize| vreinterpretq_u8_u16(vuzp1q_u16(is_active(2 * at), is_active(2 * at + 1)));
        let mut bits = bits_of(array::from_fn(|at| vuzp1q_u8(eight(2 * at), eight(2 * at + 1))));
        let units: [i32; 64] = must_cast(clipped);
        while bits != 0 {
            let at = bits.trailing_zeros() as usize;
            let (unit, weights): (_, [int16x8_t; NARROW / 4]) =
                (vreinterpretq_s16_s32(vdupq_n_s32(units[at])), must_cast(pairs[at].0));
            for ([front, back], weights) in totals.as_chunks_mut::<2>().0.iter_mut().zip(weights) {
                *front = vmlal_s16(*front, vget_low_s16(unit), vget_low_s16(weights));
                *back = vmlal_high_s16(*back, unit, weights);
            }
            bits &= bits - 1;
        }
    }
    const { assert!(HIDDEN.is_multiple_of(128)) };
    must_cast(array::from_fn::<_, { NARROW / 4 }, _>(|at| vpaddq_s32(totals[2 * at], totals[2 * at + 1])))
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn output<const N: usize>(sums: &[i16; N], weights: &[i16; N]) -> i32 {
    let (mut front, mut back) = (vdupq_n_s32(0), vdupq_n_s32(0));
    for (&sums, &weights) in sums.as_chunks::<8>().0.iter().zip(weights.as_chunks::<8>().0) {
        let (units, weights) = (vmaxq_s16(must_cast(sums), vdupq_n_s16(0)), must_cast(weights));
        front = vmlal_s16(front, vget_low_s16(units), vget_low_s16(weights));
        back = vmlal_high_s16(back, units, weights);
    }
    vaddvq_s32(vaddq_s32(front, back))
}

/// A bit for each byte, which must be all ones or all zeros. NEON has no `movemask`.
#[inline]
#[target_feature(enable = "neon")]
fn bits_of(masks: [uint8x16_t; 4]) -> u64 {
    let places = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
    let [a, b, c, d] = masks.map(|mask| vandq_u8(mask, places));
    let quarters = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
    vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(quarters, quarters)))
}
