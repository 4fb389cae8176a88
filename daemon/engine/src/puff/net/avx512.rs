//! The [kernels](super::simd) in AVX-512.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::layers::{HIDDEN, NARROW, Pair, Row};

#[inline]
#[target_feature(enable = "avx512bw")]
pub(super) fn exchange<const N: usize>(sums: &mut [i16; N], weights: &[i16; N], old: i16, new: i16) {
    const { assert!(N.is_multiple_of(32)) };
    let (old, new) = (_mm512_set1_epi16(old), _mm512_set1_epi16(new));
    for (sums, &weights) in sums.as_chunks_mut::<32>().0.iter_mut().zip(weights.as_chunks::<32>().0) {
        let weights = must_cast(weights);
        let change = _mm512_sub_epi16(_mm512_mulhi_epi16(new, weights), _mm512_mulhi_epi16(old, weights));
        *sums = must_cast(_mm512_add_epi16(must_cast(*sums), change));
    }
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub(super) fn differences(old: &[u8; 64], new: &[u8; 64]) -> u64 {
    _mm512_cmpneq_epi8_mask(must_cast(*old), must_cast(*new))
}

/// It reads every weight, and so has no branch on the units that are 0.
#[inline]
#[target_feature(enable = "avx512bw,avx512vnni")]
pub(super) fn second_layer(pairs: &[Pair; HIDDEN / 2], sums: &Row<i16, HIDDEN>) -> [i32; NARROW] {
    let (zero, mut units) = (_mm512_setzero_si512(), [0i32; HIDDEN / 2]);
    for (units, &sums) in units.as_chunks_mut::<16>().0.iter_mut().zip(sums.0.as_chunks::<32>().0) {
        *units = must_cast(_mm512_max_epi16(must_cast(sums), zero));
    }
    // Four chains of additions do not wait for each other.
    let mut chains = [[zero; NARROW / 16]; 4];
    for (units, pairs) in units.as_chunks::<4>().0.iter().zip(pairs.as_chunks::<4>().0) {
        for ((totals, &unit), pair) in chains.iter_mut().zip(units).zip(pairs) {
            for (total, weights) in totals.iter_mut().zip(must_cast::<_, [__m512i; NARROW / 16]>(pair.0)) {
                *total = _mm512_dpwssd_epi32(*total, _mm512_set1_epi32(unit), weights);
            }
        }
    }
    let total = |half: usize| chains.iter().fold(zero, |sum, totals| _mm512_add_epi32(sum, totals[half]));
    must_cast([total(0), total(1)])
}
