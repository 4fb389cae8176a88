//! A connection: request lines in, and exactly one final reply to each out. It does no I/O itself, so pipes on plain
//! threads, sockets on tokio and a session inside a program keep the same promises.

#[cfg(not(target_family = "wasm"))]
mod blocking;
mod lock;
mod outbox;
mod queue;
mod reader;
mod replies;
mod responder;

pub use outbox::Step;
pub use queue::Jobs;
pub use reader::{Connection, Flow, Peer};
pub use replies::Replies;
