//! The kernels that the compiler does not vectorise well by itself, for each width of vectors. All are exact.

use super::layers::{HIDDEN, NARROW, Pair, Row};
#[cfg(target_arch = "aarch64")]
use super::neon;
#[cfg(target_feature = "simd128")]
use super::simd128;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};

/// The widest vectors that the CPU has. Only [`widest`] makes one, so holding it proves that they are there.
#[derive(Clone, Copy)]
pub(in crate::puff) struct Vectors(Width);

#[derive(Clone, Copy)]
enum Width {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

/// Runs `work` compiled for the widest vectors of this CPU. Only what is `#[inline(always)]` gains.
#[inline(always)]
pub(in crate::puff) fn widest<T>(work: impl FnOnce(Vectors) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if spielwerk_games::cpu::has_avx512() {
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2,avx512f,avx512bw,avx512vl,avx512vnni")]
        fn with_avx512<T>(work: impl FnOnce(Vectors) -> T) -> T {
            work(Vectors(Width::Avx512))
        }
        #[expect(unsafe_code, reason = "the entry to the SIMD kernels")]
        // SAFETY: `has_avx512` has found the features that it enables.
        return unsafe { with_avx512(work) };
    }
    below_avx512(work)
}

#[inline(always)]
fn below_avx512<T>(work: impl FnOnce(Vectors) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if spielwerk_games::cpu::is_modern() {
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        fn with_avx2<T>(work: impl FnOnce(Vectors) -> T) -> T {
            work(Vectors(Width::Avx2))
        }
        #[expect(unsafe_code, reason = "the entry to the SIMD kernels")]
        // SAFETY: `is_modern` has found the features that it enables.
        return unsafe { with_avx2(work) };
    }
    #[cfg(target_arch = "aarch64")]
    if spielwerk_games::cpu::has_neon() {
        return work(Vectors(Width::Neon));
    }
    #[cfg(target_feature = "simd128")]
    if spielwerk_games::cpu::has_simd128() {
        return work(Vectors(Width::Simd128));
    }
    portably(work)
}

#[inline(never)]
fn portably<T>(work: impl FnOnce(Vectors) -> T) -> T {
    work(Vectors(Width::Portable))
}

#[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), expect(unsafe_code, reason = "SIMD kernels"))]
impl Vectors {
    /// A bit for each byte that differs.
    #[inline(always)]
    pub(super) fn differences(self, old: &[u8; 64], new: &[u8; 64]) -> u64 {
        match self.0 {
            Width::Portable => (0..64).fold(0, |bits, at| bits | u64::from(old[at] != new[at]) << at),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the width is the CPU's.
            Width::Avx2 => unsafe { avx2::differences(old, new) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the width is the CPU's.
            Width::Avx512 => unsafe { avx512::differences(old, new) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: the width is the CPU's.
            Width::Neon => unsafe { neon::differences(old, new) },
            #[cfg(target_feature = "simd128")]
            Width::Simd128 => simd128::differences(old, new),
        }
    }

    /// Takes the high half of each weight's product with `old` from its sum, and adds that with `new`.
    #[inline(always)]
    pub(super) fn exchange<const N: usize>(self, sums: &mut [i16; N], weights: &[i16; N], old: i16, new: i16) {
        let share = |input: i16, weight: i16| ((i32::from(input) * i32::from(weight)) >> 16) as i16;
        match self.0 {
            Width::Portable => {
                for (sum, &weight) in sums.iter_mut().zip(weights) {
                    *sum = sum.wrapping_add(share(new, weight)).wrapping_sub(share(old, weight));
                }
            }
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the width is the CPU's.
            Width::Avx2 => unsafe { avx2::exchange(sums, weights, old, new) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the width is the CPU's.
            Width::Avx512 => unsafe { avx512::exchange(sums, weights, old, new) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: the width is the CPU's.
            Width::Neon => unsafe { neon::exchange(sums, weights, old, new) },
            #[cfg(target_feature = "simd128")]
            Width::Simd128 => simd128::exchange(sums, weights, old, new),
        }
    }

    /// The second layer's sums, from those of the first that are above 0.
    #[inline(always)]
    pub(super) fn second_layer(self, pairs: &[Pair; HIDDEN / 2], sums: &Row<i16, HIDDEN>) -> [i32; NARROW] {
        match self.0 {
            Width::Portable => std::array::from_fn(|after| {
                let product = |at: usize| i32::from(sums.0[at].max(0)) * i32::from(pairs[at / 2].0[after][at % 2]);
                (0..HIDDEN).map(product).fold(0, i32::wrapping_add)
            }),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the width is the CPU's.
            Width::Avx2 => unsafe { avx2::second_layer(pairs, sums) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the width is the CPU's.
            Width::Avx512 => unsafe { avx512::second_layer(pairs, sums) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: the width is the CPU's.
            Width::Neon => unsafe { neon::second_layer(pairs, sums) },
            #[cfg(target_feature = "simd128")]
            Width::Simd128 => simd128::second_layer(pairs, sums),
        }
    }

    /// The weighted total of the sums that are above 0.
    #[inline(always)]
    pub(super) fn output<const N: usize>(self, sums: &[i16; N], weights: &[i16; N]) -> i32 {
        let product = |(&sum, &weight): (&i16, &i16)| i32::from(sum.max(0)) * i32::from(weight);
        match self.0 {
            Width::Portable => sums.iter().zip(weights).map(product).fold(0, i32::wrapping_add),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the width is the CPU's.
            Width::Avx2 | Width::Avx512 => unsafe { avx2::output(sums, weights) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: the width is the CPU's.
            Width::Neon => unsafe { neon::output(sums, weights) },
            #[cfg(target_feature = "simd128")]
            Width::Simd128 => simd128::output(sums, weights),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use spielwerk_games::Rng;

    use super::*;

    #[test]
    fn the_fast_kernels_agree_with_the_portable_ones_at_the_extremes() {
        let (fast, mut rng) = ([widest(|vectors| vectors), below_avx512(|vectors| vectors)], Rng::new(1, 0));
        for _ in 0..50 {
            let mut number = || match rng.below(6) {
                0 => i16::MIN,
                1 => i16::MAX,
                2 => 0,
                _ => rng.below(1 << 16) as i16,
            };
            let (sums, weights) = (Row(array::from_fn(|_| number())), array::from_fn(|_| number()));
            let pairs = array::from_fn(|_| Pair(array::from_fn(|_| [number(), number()])));
            let [before, after] = [(); 2].map(|()| array::from_fn(|_| number() as u8));
            let (old, new) = (number(), number());
            let results = |vectors: Vectors| {
                let mut exchanged = sums.0;
                vectors.exchange(&mut exchanged, &weights, old, new);
                let layers = (vectors.second_layer(&pairs, &sums), vectors.output(&sums.0, &weights));
                (vectors.differences(&before, &after), exchanged, layers)
            };
            assert_eq!(fast.map(results), [results(Vectors(Width::Portable)); 2]);
        }
    }
}
