//! The two kernels that the compiler does not vectorise well by itself, for each width of vectors. Both are exact.

use super::{HIDDEN, Row, inputs::Inputs};

/// The widest vectors that the CPU has. Only [`widest`] makes one, so holding it proves that they are there.
#[derive(Clone, Copy)]
pub struct Vectors(Width);

#[derive(Clone, Copy)]
enum Width {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Runs `work` compiled for the widest vectors of this CPU. Only what is `#[inline(always)]` gains.
#[inline(always)]
pub fn widest<T>(work: impl FnOnce(Vectors) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if spielwerk_games::cpu::is_modern() {
        #[expect(unsafe_code, reason = "the entry to the SIMD kernels")]
        // SAFETY: each function is called only once the features that it enables have been found.
        return unsafe { if x86::has_avx512() { x86::with_avx512(work) } else { x86::with_avx2(work) } };
    }
    portably(work)
}

#[inline(never)]
pub(super) fn portably<T>(work: impl FnOnce(Vectors) -> T) -> T {
    work(Vectors(Width::Portable))
}

#[cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "SIMD kernels"))]
impl Vectors {
    /// A bit for each of 64 inputs that differs.
    #[inline(always)]
    pub(super) fn differences(self, old: &Inputs, new: &Inputs, part: usize) -> u64 {
        let [old, new] = [old, new].map(|inputs| &inputs.0.as_chunks::<64>().0[part]);
        match self.0 {
            Width::Portable => (0..64).fold(0, |bits, at| bits | u64::from(old[at] != new[at]) << at),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: either width comes with AVX2.
            Width::Avx2 | Width::Avx512 => unsafe { x86::differences(old, new) },
        }
    }

    /// The dot products of four rows with the units.
    #[inline(always)]
    pub(super) fn dots(self, rows: &[Row<i16>; 4], units: &Row<i16>) -> [i32; 4] {
        let product = |row: &Row<i16>, at: usize| i32::from(row.0[at]) * i32::from(units.0[at]);
        match self.0 {
            Width::Portable => {
                rows.each_ref().map(|row| (0..HIDDEN).fold(0i32, |sum, at| sum.wrapping_add(product(row, at))))
            }
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the width is the CPU's.
            Width::Avx2 => unsafe { x86::dots_avx2(rows, units) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the width is the CPU's.
            Width::Avx512 => unsafe { x86::dots_avx512(rows, units) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::must_cast;

    use super::{HIDDEN, Row, Vectors, Width};

    #[inline(always)]
    pub(super) fn has_avx512() -> bool {
        is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
    }

    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
    pub(super) fn with_avx2<T>(work: impl FnOnce(Vectors) -> T) -> T {
        work(Vectors(Width::Avx2))
    }

    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx512bw,avx512cd,avx512dq,avx512vl")]
    pub(super) fn with_avx512<T>(work: impl FnOnce(Vectors) -> T) -> T {
        work(Vectors(Width::Avx512))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn differences(old: &[u8; 64], new: &[u8; 64]) -> u64 {
        let (old, new): ([__m256i; 2], [__m256i; 2]) = (must_cast(*old), must_cast(*new));
        let same = |half: usize| u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(old[half], new[half])) as u32);
        !(same(0) | same(1) << 32)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn dots_avx2(rows: &[Row<i16>; 4], units: &Row<i16>) -> [i32; 4] {
        let vector = |row: &Row<i16>, at: usize| must_cast(row.0.as_chunks::<16>().0[at]);
        let mut sums = [_mm256_setzero_si256(); 4];
        for at in 0..HIDDEN / 16 {
            for (sum, row) in sums.iter_mut().zip(rows) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(vector(row, at), vector(units, at)));
            }
        }
        totals(sums)
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub(super) fn dots_avx512(rows: &[Row<i16>; 4], units: &Row<i16>) -> [i32; 4] {
        let vector = |row: &Row<i16>, at: usize| must_cast(row.0.as_chunks::<32>().0[at]);
        let mut sums = [_mm512_setzero_si512(); 4];
        for at in 0..HIDDEN / 32 {
            for (sum, row) in sums.iter_mut().zip(rows) {
                *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(vector(row, at), vector(units, at)));
            }
        }
        let halved = |sum| _mm256_add_epi32(_mm512_castsi512_si256(sum), _mm512_extracti64x4_epi64::<1>(sum));
        totals([halved(sums[0]), halved(sums[1]), halved(sums[2]), halved(sums[3])])
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn totals([a, b, c, d]: [__m256i; 4]) -> [i32; 4] {
        let pairs = |a, b| _mm256_add_epi32(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
        let (ab, cd) = (pairs(a, b), pairs(c, d));
        let all = _mm256_add_epi32(_mm256_unpacklo_epi64(ab, cd), _mm256_unpackhi_epi64(ab, cd));
        must_cast(_mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256::<1>(all)))
    }
}
