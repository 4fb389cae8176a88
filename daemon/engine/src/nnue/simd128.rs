//! The NNUE's kernels in WebAssembly's vectors, with the results of the portable ones.

use std::{arch::wasm32::*, array};

use bytemuck::must_cast;

use super::architecture::{ACCUMULATOR_ONE, HIDDEN};

const MAX_PAIRS: usize = 64;

/// Takes one feature's row from the accumulator, and adds another's.
#[inline(always)]
pub(super) fn swap<const WIDTH: usize>(values: &mut [i16; WIDTH], off: &[i16; WIDTH], on: &[i16; WIDTH]) {
    // The compiler unrolls a loop over one part. In a longer one, V8 works out every address anew.
    const PART: usize = 64;
    let rows = off.as_chunks::<PART>().0.iter().zip(on.as_chunks::<PART>().0);
    for (values, (off, on)) in values.as_chunks_mut::<PART>().0.iter_mut().zip(rows) {
        for (at, sums) in values.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let vector = |row: &[i16; PART]| must_cast(row.as_chunks::<8>().0[at]);
            *sums = must_cast(i16x8_add(i16x8_sub(must_cast(*sums), vector(off)), vector(on)));
        }
    }
}

/// For each pair of products, every unit's two weights. They have 16 bits, since simd128 cannot multiply bytes.
pub(super) struct PairedWeights(Box<[[v128; HIDDEN / 4]; MAX_PAIRS]>);

impl PairedWeights {
    /// `weight` takes a unit and a product.
    pub(super) fn new(products: usize, weight: impl Fn(usize, usize) -> i8) -> Self {
        let padded = |unit, product| if product < products { weight(unit, product).into() } else { 0 };
        let of_pair =
            |pair| -> [[i16; 2]; HIDDEN] { array::from_fn(|unit| [0, 1].map(|at| padded(unit, 2 * pair + at))) };
        Self(Box::new(array::from_fn(|pair| must_cast(of_pair(pair)))))
    }

    /// Most pairs of products are 0, and their weights are never read.
    #[inline(always)]
    pub(super) fn units<const WIDTH: usize>(&self, biases: [i32; HIDDEN], accumulator: &[i16; WIDTH]) -> [i32; HIDDEN] {
        const { assert!(WIDTH.is_multiple_of(32) && WIDTH <= 4 * MAX_PAIRS) };
        let (vectors, zero) = (accumulator.as_chunks::<8>().0, i16x8_splat(0));
        let clipped =
            |index: usize| i16x8_min(i16x8_max(must_cast(vectors[index]), zero), i16x8_splat(ACCUMULATOR_ONE));
        let product = |index| i16x8_q15mulr_sat(i16x8_shl(clipped(index), 2), clipped(WIDTH / 16 + index));
        let (mut pairs, mut active) = ([0i32; MAX_PAIRS], 0u64);
        for (part, pairs) in pairs.as_chunks_mut::<8>().0.iter_mut().take(WIDTH / 32).enumerate() {
            let products = [product(2 * part), product(2 * part + 1)];
            let narrowed = i16x8_narrow_i32x4(products[0], products[1]);
            active |= u64::from(i16x8_bitmask(i16x8_gt(narrowed, zero))) << (8 * part);
            *pairs = must_cast(products);
        }
        let mut units: [v128; HIDDEN / 4] = must_cast(biases);
        while active != 0 {
            let at = active.trailing_zeros() as usize;
            let pair = i32x4_splat(pairs[at]);
            for (units, &weights) in units.iter_mut().zip(&self.0[at]) {
                *units = i32x4_add(*units, i32x4_dot_i16x8(pair, weights));
            }
            active &= active - 1;
        }
        must_cast(units)
    }
}
