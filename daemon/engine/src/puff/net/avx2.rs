//! The [kernels](super::simd) in AVX2.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::layers::{HIDDEN, NARROW, Pair, Row};

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn exchange<const N: usize>(sums: &mut [i16; N], weights: &[i16; N], old: i16, new: i16) {
    const { assert!(N.is_multiple_of(16)) };
    let (old, new) = (_mm256_set1_epi16(old), _mm256_set1_epi16(new));
    for (sums, &weights) in sums.as_chunks_mut::<16>().0.iter_mut().zip(weights.as_chunks::<16>().0) {
        let weights = must_cast(weights);
        let change = _mm256_sub_epi16(_mm256_mulhi_epi16(new, weights), _mm256_mulhi_epi16(old, weights));
        *sums = must_cast(_mm256_add_epi16(must_cast(*sums), change));
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn differences(old: &[u8; 64], new: &[u8; 64]) -> u64 {
    let (old, new): ([__m256i; 2], [__m256i; 2]) = (must_cast(*old), must_cast(*new));
    let same = |half: usize| u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(old[half], new[half])) as u32);
    !(same(0) | same(1) << 32)
}

/// Two pairs in three are 0, and their weights are never read.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn second_layer(pairs: &[Pair; HIDDEN / 2], sums: &Row<i16, HIDDEN>) -> [i32; NARROW] {
    let (zero, mut units, mut active) = (_mm256_setzero_si256(), [0i32; HIDDEN / 2], [0u8; HIDDEN / 16]);
    for ((units, active), &sums) in
        units.as_chunks_mut::<8>().0.iter_mut().zip(&mut active).zip(sums.0.as_chunks::<16>().0)
    {
        let clipped = _mm256_max_epi16(must_cast(sums), zero);
        *active = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(clipped, zero))) as u8;
        *units = must_cast(clipped);
    }
    let mut totals = [zero; NARROW / 8];
    for (part, &bytes) in active.as_chunks().0.iter().enumerate() {
        let mut bits = u64::from_le_bytes(bytes);
        while bits != 0 {
            let at = 64 * part + bits.trailing_zeros() as usize;
            let (unit, weights): (_, [__m256i; NARROW / 8]) = (_mm256_set1_epi32(units[at]), must_cast(pairs[at].0));
            for (total, weights) in totals.iter_mut().zip(weights) {
                *total = _mm256_add_epi32(*total, _mm256_madd_epi16(unit, weights));
            }
            bits &= bits - 1;
        }
    }
    must_cast(totals)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn output<const N: usize>(sums: &[i16; N], weights: &[i16; N]) -> i32 {
    let mut totals = _mm256_setzero_si256();
    for (&sums, &weights) in sums.as_chunks::<16>().0.iter().zip(weights.as_chunks::<16>().0) {
        let units = _mm256_max_epi16(must_cast(sums), _mm256_setzero_si256());
        totals = _mm256_add_epi32(totals, _mm256_madd_epi16(units, must_cast(weights)));
    }
    must_cast::<_, [i32; 8]>(totals).into_iter().fold(0, i32::wrapping_add)
}
