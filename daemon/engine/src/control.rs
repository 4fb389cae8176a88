//! Steering a running job from another thread.

use std::sync::{
    Condvar, Mutex, PoisonError,
    atomic::{AtomicBool, Ordering},
};

use spielwerk_games::platform;

#[derive(Debug, Default)]
pub struct Control {
    stopped: AtomicBool,
    pondering: AtomicBool,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Control {
    /// For a search whose limits wait for [`ponder_hit`](Control::ponder_hit).
    pub fn pondering() -> Self {
        Self { pondering: AtomicBool::new(true), ..Self::default() }
    }

    pub fn stop(&self) {
        self.change(&self.stopped, true);
    }

    pub fn ponder_hit(&self) {
        self.change(&self.pondering, false);
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        platform::is_stopped(&self.stopped)
    }

    #[inline]
    pub fn is_pondering(&self) -> bool {
        platform::is_pondering(&self.pondering)
    }

    /// For work that watches a bare flag.
    pub fn stop_flag(&self) -> &AtomicBool {
        &self.stopped
    }

    /// Sleeps while `holds` is true and the job is not stopped.
    pub fn wait_while(&self, holds: impl Fn() -> bool) {
        let must_wait = || !self.is_stopped() && holds();
        #[cfg(not(target_family = "wasm"))]
        drop(self.changed.wait_while(self.lock.lock().unwrap_or_else(PoisonError::into_inner), |()| must_wait()));
        #[cfg(target_family = "wasm")]
        while must_wait() {
            platform::doze();
        }
    }

    fn change(&self, flag: &AtomicBool, value: bool) {
        // Under the lock, so that a sleeper cannot miss it between its check and its sleep.
        let _guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        flag.store(value, Ordering::Relaxed);
        self.changed.notify_all();
    }
}
