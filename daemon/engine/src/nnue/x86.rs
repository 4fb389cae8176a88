//! The hidden units of an output bucket in AVX2 and in AVX-512.

use std::arch::x86_64::*;

use bytemuck::{cast, must_cast};

use super::{
    architecture::{ACCUMULATOR_ONE, HIDDEN},
    output_bucket::Block,
};

#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn units_avx2<const WIDTH: usize>(
    blocks: &[Block],
    biases: [i32; HIDDEN],
    accumulator: &[i16; WIDTH],
) -> [i32; HIDDEN] {
    let (vectors, blocks) = (accumulator.as_chunks::<16>().0, &blocks[..WIDTH / 8]);
    let clipped = |index: usize| {
        _mm256_min_epi16(
            _mm256_max_epi16(cast(vectors[index]), _mm256_setzero_si256()),
            _mm256_set1_epi16(ACCUMULATOR_ONE),
        )
    };
    let product = |index| _mm256_mulhrs_epi16(_mm256_slli_epi16::<2>(clipped(index)), clipped(WIDTH / 32 + index));
    let mut units: [__m256i; 2] = must_cast(biases);
    for part in 0..WIDTH / 64 {
        // Packing leaves the quarters of its two arguments interleaved.
        let bytes =
            _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(product(2 * part), product(2 * part + 1)));
        for index in 0..8 {
            let four = _mm256_permutevar8x32_epi32(bytes, _mm256_set1_epi32(index as i32));
            let weights: [__m256i; 2] = must_cast(blocks[8 * part + index].0);
            for (units, weights) in units.iter_mut().zip(weights) {
                let weighted = _mm256_madd_epi16(_mm256_maddubs_epi16(four, weights), _mm256_set1_epi16(1));
                *units = _mm256_add_epi32(*units, weighted);
            }
        }
    }
    must_cast(units)
}

#[target_feature(enable = "avx512bw,avx512vnni")]
#[inline]
pub(super) fn units_avx512<const WIDTH: usize>(
    blocks: &[Block],
    biases: [i32; HIDDEN],
    accumulator: &[i16; WIDTH],
) -> [i32; HIDDEN] {
    let (vectors, blocks, zero) = (accumulator.as_chunks::<32>().0, &blocks[..WIDTH / 8], _mm512_setzero_si512());
    let clipped = |index: usize| {
        _mm512_min_epi16(_mm512_max_epi16(cast(vectors[index]), zero), _mm512_set1_epi16(ACCUMULATOR_ONE))
    };
    // Four chains of additions do not wait for each other.
    let mut chains = [must_cast(biases), zero, zero, zero];
    for part in 0..WIDTH / 64 {
        let products = _mm512_mulhrs_epi16(_mm512_slli_epi16::<2>(clipped(part)), clipped(WIDTH / 64 + part));
        let bytes = _mm512_castsi256_si512(_mm512_cvtepi16_epi8(products));
        for index in 0..8 {
            let four = _mm512_permutexvar_epi32(_mm512_set1_epi32(index as i32), bytes);
            chains[index % 4] = _mm512_dpbusd_epi32(chains[index % 4], four, must_cast(blocks[8 * part + index].0));
        }
    }
    must_cast(_mm512_add_epi32(_mm512_add_epi32(chains[0], chains[1]), _mm512_add_epi32(chains[2], chains[3])))
}
