//! An output bucket: from the accumulator to the log-odds, in whole numbers, with the same result on every CPU.

use std::array;

use super::architecture::{ACCUMULATOR_ONE, HIDDEN, UNIT_ONE};

/// The weights of four products for every unit.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block(pub(super) [[i8; 4]; HIDDEN]);

/// The hidden layer's weights for one perspective's products.
pub(super) struct HiddenWeights {
    blocks: Vec<Block>,
    #[cfg(target_feature = "simd128")]
    paired: super::simd128::PairedWeights,
}

pub(super) struct OutputBucket {
    pub(super) perspectives: Vec<HiddenWeights>,
    pub(super) biases: [i32; HIDDEN],
    output: [i32; HIDDEN],
    output_bias: i32,
}

impl OutputBucket {
    /// The numbers are in the order of [`Architecture::bucket_size`](super::Architecture::bucket_size). Each perspective has
    /// so many `products`.
    pub(super) fn new(numbers: &[i16], products: usize) -> Self {
        let (weights, rest) = numbers.split_at(numbers.len() - 2 * HIDDEN - 1);
        let row = weights.len() / HIDDEN;
        let perspective =
            |first: usize| HiddenWeights::new(products, |unit, product| weights[unit * row + first + product]);
        Self {
            perspectives: (0..row).step_by(products).map(perspective).collect(),
            biases: array::from_fn(|unit| i32::from(rest[unit]) * (UNIT_ONE / i32::from(ACCUMULATOR_ONE))),
            output: array::from_fn(|unit| rest[HIDDEN + unit].into()),
            output_bias: i32::from(rest[2 * HIDDEN]) * UNIT_ONE,
        }
    }

    pub(super) fn uses_second_perspective(&self) -> bool {
        self.perspectives.iter().skip(1).flat_map(|weights| &weights.blocks).any(|block| block.0 != [[0; 4]; HIDDEN])
    }

    /// The log-odds, times `UNIT_ONE * OUTPUT_ONE`.
    #[inline(always)]
    pub(super) fn odds(&self, units: [i32; HIDDEN]) -> i32 {
        let mut odds = self.output_bias;
        for (unit, weight) in units.into_iter().zip(self.output) {
            odds = odds.wrapping_add(unit.clamp(0, UNIT_ONE) * weight);
        }
        odds
    }
}

impl HiddenWeights {
    /// `number` takes a unit and a product.
    fn new(products: usize, number: impl Fn(usize, usize) -> i16) -> Self {
        // Without -128, two weighted products always fit into 16 bits.
        let weight = |unit, product| number(unit, product).clamp(-127, 127) as i8;
        let block = |first: usize| Block(array::from_fn(|unit| array::from_fn(|offset| weight(unit, first + offset))));
        Self {
            blocks: (0..products).step_by(4).map(block).collect(),
            #[cfg(target_feature = "simd128")]
            paired: super::simd128::PairedWeights::new(products, weight),
        }
    }

    /// Adds the accumulator's weighted products to the hidden units.
    #[inline(always)]
    pub(super) fn add_to<const WIDTH: usize>(&self, units: [i32; HIDDEN], accumulator: &[i16; WIDTH]) -> [i32; HIDDEN] {
        #[cfg(target_arch = "x86_64")]
        if spielwerk_games::cpu::has_avx512() {
            #[expect(unsafe_code, reason = "a SIMD kernel")]
            // SAFETY: `has_avx512` has found its features.
            return unsafe { super::x86::units_avx512(&self.blocks, units, accumulator) };
        }
        self.add_below_avx512(units, accumulator)
    }

    #[inline(always)]
    fn add_below_avx512<const WIDTH: usize>(&self, units: [i32; HIDDEN], accumulator: &[i16; WIDTH]) -> [i32; HIDDEN] {
        #[cfg(target_arch = "x86_64")]
        if spielwerk_games::cpu::is_modern() {
            #[expect(unsafe_code, reason = "a SIMD kernel")]
            // SAFETY: `is_modern` has found AVX2.
            return unsafe { super::x86::units_avx2(&self.blocks, units, accumulator) };
        }
        #[cfg(target_arch = "aarch64")]
        if spielwerk_games::cpu::has_neon() {
            #[expect(unsafe_code, reason = "a SIMD kernel")]
            // SAFETY: `has_neon` has found NEON.
            return unsafe { super::neon::units(&self.blocks, units, accumulator) };
        }
        #[cfg(target_feature = "simd128")]
        if spielwerk_games::cpu::has_simd128() {
            return self.paired.units(units, accumulator);
        }
        self.add_portably(units, accumulator)
    }

    #[inline(never)]
    fn add_portably<const WIDTH: usize>(&self, mut units: [i32; HIDDEN], accumulator: &[i16; WIDTH]) -> [i32; HIDDEN] {
        for (first, block) in (0..).step_by(4).zip(&self.blocks) {
            let products: [i32; 4] = array::from_fn(|offset| {
                clipped_product(accumulator[first + offset], accumulator[WIDTH / 2 + first + offset])
            });
            for (unit, weights) in units.iter_mut().zip(block.0) {
                *unit += (0..4).map(|offset| products[offset] * i32::from(weights[offset])).sum::<i32>();
            }
        }
        units
    }
}

/// The product of two of the accumulator's numbers, each clipped, as a share of `PRODUCT_ONE`.
#[inline(always)]
pub(super) fn clipped_product(one: i16, other: i16) -> i32 {
    let clipped = |value: i16| i32::from(value.clamp(0, ACCUMULATOR_ONE));
    // In this form it compiles to a rounding multiplication of 16 bits.
    ((clipped(one) << 2) * clipped(other) + (1 << 14)) >> 15
}

#[cfg(test)]
mod tests {
    use spielwerk_games::Rng;

    use super::*;

    #[test]
    fn the_fast_kernels_agree_with_the_portable_one_at_the_extremes() {
        let mut rng = Rng::new(1, 0);
        for spread in [100, 3000, 65_536] {
            let mut number = || (rng.below(spread) as i32 - spread as i32 / 2) as i16;
            let bucket = OutputBucket::new(&Vec::from_iter((0..HIDDEN * 66 + 1).map(|_| number())), 64);
            let (weights, units) = (&bucket.perspectives[0], bucket.biases);
            for _ in 0..200 {
                let accumulator: [i16; 128] = array::from_fn(|_| number().wrapping_mul(3));
                let fast = [weights.add_to(units, &accumulator), weights.add_below_avx512(units, &accumulator)];
                assert_eq!(fast, [weights.add_portably(units, &accumulator); 2]);
            }
        }
    }
}
