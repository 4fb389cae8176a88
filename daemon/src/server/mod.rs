//! Connections and their transports. A [`Connection`](connection::Connection) and its outbox do no I/O themselves, so
//! pipes on plain threads and sockets on tokio keep the same promises.

mod connection;
pub(crate) mod network;
mod outbox;
pub(crate) mod pipe;
mod queue;
mod responder;
pub(crate) mod tcp;

/// What a connection may hold in a line and in jobs even when the daemon's room for input is used up.
const GUARANTEED_BYTES: usize = 64 << 10;
const READ_BYTES: usize = 16 << 10;

/// Locks a mutex whose data stays sound across a panic, so that one failed request takes no other down.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
