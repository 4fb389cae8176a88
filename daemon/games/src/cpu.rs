//! Choosing the instruction set at run time, since an installed binary is built for the oldest CPU of its kind.

/// Runs `work` compiled for POPCNT, BMI and AVX2 where the CPU has them, and portably elsewhere, with equal results.
///
/// Only inlined code gains: mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if *x86::IS_MODERN {
        #[expect(unsafe_code, reason = "the entry to every SIMD kernel")]
        // SAFETY: `IS_MODERN` has found each feature that `modern` enables.
        return unsafe { x86::modern(work) };
    }
    portable(work)
}

/// Like [`accelerated`], but with AVX-512 where the CPU has that. It is for work that is mostly long vectors.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_avx512() {
        #[expect(unsafe_code, reason = "the entry to the AVX-512 kernels")]
        // SAFETY: `has_avx512` has found each feature that `with_avx512` enables.
        return unsafe { x86::with_avx512(work) };
    }
    accelerated(work)
}

/// Whether the kernels in AVX-512 intrinsics are to be used. They need its parts F, BW, VL and VNNI.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn has_avx512() -> bool {
    *x86::HAS_AVX512
}

/// Whether [`accelerated`] takes the fast path, for a kernel that has a twin in AVX2 intrinsics.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn is_modern() -> bool {
    *x86::IS_MODERN
}

/// Whether the kernels in NEON intrinsics are to be used. `SPIELWERK_PORTABLE` turns them off.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
pub fn has_neon() -> bool {
    static IS_ALLOWED: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| std::env::var_os("SPIELWERK_PORTABLE").is_none());
    cfg!(target_feature = "neon") && *IS_ALLOWED
}

/// Whether the kernels in simd128 intrinsics are to be used. A WebAssembly module is built with them or without.
#[cfg(target_feature = "simd128")]
#[inline(always)]
pub const fn has_simd128() -> bool {
    true
}

#[inline(never)]
fn portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    /// `SPIELWERK_PORTABLE` turns it off, so that one machine can compare the two paths.
    pub(super) static IS_MODERN: LazyLock<bool> = LazyLock::new(|| {
        std::env::var_os("SPIELWERK_PORTABLE").is_none()
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2")
    });

    /// The CPUs from before VBMI2 slow their clock for these instructions. `SPIELWERK_NO_AVX512` turns it off.
    pub(super) static HAS_AVX512: LazyLock<bool> = LazyLock::new(|| {
        *IS_MODERN
            && std::env::var_os("SPIELWERK_NO_AVX512").is_none()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vbmi2")
    });

    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2,avx512f,avx512bw,avx512vl,avx512vnni")]
    pub(super) fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
    pub(super) fn modern<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
