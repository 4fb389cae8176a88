//! The clock and a job's signals, for which WebAssembly has to ask the program that runs it.
//!
//! There a job has the only thread, so no other can set its flags. It polls for them instead.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use wasm::{Instant, doze};

/// Reads a job's stop flag. WebAssembly first asks its host, which takes about as long as reading the clock.
#[inline]
pub fn is_stopped(flag: &AtomicBool) -> bool {
    #[cfg(target_family = "wasm")]
    flag.fetch_or(wasm::is_stopped(), Relaxed);
    flag.load(Relaxed)
}

/// Reads a job's ponder flag, likewise.
#[inline]
pub fn is_pondering(flag: &AtomicBool) -> bool {
    #[cfg(target_family = "wasm")]
    flag.store(flag.load(Relaxed) && !wasm::is_ponder_hit(), Relaxed);
    flag.load(Relaxed)
}

#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "the host's functions")]
mod wasm {
    use std::time::Duration;

    #[link(wasm_import_module = "spielwerk")]
    unsafe extern "C" {
        /// Milliseconds on a clock that never goes back.
        safe fn now() -> f64;
        pub(super) safe fn is_stopped() -> bool;
        pub(super) safe fn is_ponder_hit() -> bool;
        /// Sleeps for a few milliseconds.
        pub safe fn doze();
    }

    /// Stands in for the standard library's, which panics here.
    #[derive(Clone, Copy, Debug)]
    pub struct Instant(f64);

    impl Instant {
        pub fn now() -> Self {
            Self(now())
        }

        pub fn elapsed(&self) -> Duration {
            Duration::from_nanos(((now() - self.0) * 1e6) as u64)
        }
    }
}
