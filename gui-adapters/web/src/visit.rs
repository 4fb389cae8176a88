//! A connection's place under the cap.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use tokio::sync::OwnedSemaphorePermit;

/// How long a peer may hold its place while it owes us something: a request, the token or a goodbye.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

/// One connection's place under the cap. Its requests find it among their extensions.
pub(crate) struct Visit {
    _place: OwnedSemaphorePermit,
    admitted: AtomicBool,
}

impl Visit {
    pub(crate) fn new(place: OwnedSemaphorePermit) -> Self {
        Self { _place: place, admitted: AtomicBool::new(false) }
    }

    pub(crate) fn is_admitted(&self) -> bool {
        self.admitted.load(Ordering::Relaxed)
    }

    /// The daemon has let one of its requests in, so its jobs may take their time.
    pub(crate) fn admit(&self) {
        self.admitted.store(true, Ordering::Relaxed);
    }
}
