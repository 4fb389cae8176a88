use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex whose data stays sound across a panic, so that one failed request takes no other down.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
