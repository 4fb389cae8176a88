//! The kernels of [`Vectors`](super::Vectors) in WebAssembly's vectors.

use std::arch::wasm32::*;

use bytemuck::must_cast;

use super::{
    inputs::ONE,
    layers::{HIDDEN, NARROW, Pair, Row},
};

/// The factor of an input that is 1.
const ON: i16 = (ONE as i16) << 8;

#[inline(always)]
pub(super) fn differences(old: &[u8; 64], new: &[u8; 64]) -> u64 {
    let (old, new): ([v128; 4], [v128; 4]) = (must_cast(*old), must_cast(*new));
    let same = |part: usize| u64::from(i8x16_bitmask(i8x16_eq(old[part], new[part]))) << (16 * part);
    !(same(0) | same(1) | same(2) | same(3))
}

/// No instruction gives the high halves of products. A dot product with a 0 in every other lane gives whole ones.
#[inline(always)]
pub(super) fn exchange<const N: usize>(sums: &mut [i16; N], weights: &[i16; N], old: i16, new: i16) {
    const { assert!(ON.count_ones() == 1) };
    if old ^ new == ON && old & new == 0 {
        // Most inputs of the stones go from 0 to 1 or back, and a shift gives their products.
        let sign = i16x8_splat(if new == ON { 1 } else { -1 });
        return add_each(sums, weights, |weights| i16x8_mul(i16x8_shr(weights, 16 - ON.ilog2()), sign));
    }
    let even = [u32x4_splat(old.cast_unsigned().into()), u32x4_splat(new.cast_unsigned().into())];
    let odd = [u32x4_shl(even[0], 16), u32x4_shl(even[1], 16)];
    let high_halves = |even, odd| i16x8_shuffle::<0, 9, 2, 11, 4, 13, 6, 15>(u32x4_shr(even, 16), odd);
    let products =
        |weights, at: usize| high_halves(i32x4_dot_i16x8(even[at], weights), i32x4_dot_i16x8(odd[at], weights));
    match (old, new) {
        (0, _) => add_each(sums, weights, |weights| products(weights, 1)),
        (_, 0) => add_each(sums, weights, |weights| i16x8_neg(products(weights, 0))),
        _ => add_each(sums, weights, |weights| {
            let change =
                |[old, new]: [v128; 2]| i16x8_sub(i32x4_dot_i16x8(new, weights), i32x4_dot_i16x8(old, weights));
            high_halves(change(even), change(odd))
        }),
    }
}

#[inline(always)]
fn add_each<const N: usize>(sums: &mut [i16; N], weights: &[i16; N], change: impl Fn(v128) -> v128) {
    // The compiler unrolls a loop over one part. In a longer one, V8 works out every address anew.
    const PART: usize = 64;
    const { assert!(N.is_multiple_of(PART)) };
    for (sums, weights) in sums.as_chunks_mut::<PART>().0.iter_mut().zip(weights.as_chunks::<PART>().0) {
        for (sums, &weights) in sums.as_chunks_mut::<8>().0.iter_mut().zip(weights.as_chunks::<8>().0) {
            *sums = must_cast(i16x8_add(must_cast(*sums), change(must_cast(weights))));
        }
    }
}

/// Two pairs in three are 0, and their weights are never read.
#[inline(always)]
pub(super) fn second_layer(pairs: &[Pair; HIDDEN / 2], sums: &Row<i16, HIDDEN>) -> [i32; NARROW] {
    let (zero, mut units, mut active) = (i16x8_splat(0), [0i32; HIDDEN / 2], [0u8; HIDDEN / 16]);
    for ((units, active), &sums) in
        units.as_chunks_mut::<8>().0.iter_mut().zip(&mut active).zip(sums.0.as_chunks::<16>().0)
    {
        let [low, high]: [v128; 2] = must_cast(sums);
        let clipped = [i16x8_max(low, zero), i16x8_max(high, zero)];
        *active = i16x8_bitmask(i16x8_gt(i16x8_narrow_i32x4(clipped[0], clipped[1]), zero));
        *units = must_cast(clipped);
    }
    let mut totals = [zero; NARROW / 4];
    for (part, &bytes) in active.as_chunks().0.iter().enumerate() {
        let mut bits = u64::from_le_bytes(bytes);
        while bits != 0 {
            let at = 64 * part + bits.trailing_zeros() as usize;
            let (unit, weights): (_, [v128; NARROW / 4]) = (i32x4_splat(units[at]), must_cast(pairs[at].0));
            for (total, weights) in totals.iter_mut().zip(weights) {
                *total = i32x4_add(*total, i32x4_dot_i16x8(unit, weights));
            }
            bits &= bits - 1;
        }
    }
    must_cast(totals)
}

#[inline(always)]
pub(super) fn output<const N: usize>(sums: &[i16; N], weights: &[i16; N]) -> i32 {
    let mut totals = i32x4_splat(0);
    for (&sums, &weights) in sums.as_chunks::<8>().0.iter().zip(weights.as_chunks::<8>().0) {
        let units = i16x8_max(must_cast(sums), i16x8_splat(0));
        totals = i32x4_add(totals, i32x4_dot_i16x8(units, must_cast(weights)));
    }
    must_cast::<_, [i32; 4]>(totals).into_iter().fold(0, i32::wrapping_add)
}
