//! The Spielwerk game engine inside your own program.
//!
//! [`connect`] gives a [`Client`] of the [protocol] without a process or a socket. Every command of the manual works,
//! with the types of that crate:
//!
//! ```
#![doc = include_str!("../examples/best_move.rs")]
//! ```
//!
//! [`connect`], the documented methods of [`Resources`] and [`protocol`] stay the same in later releases. What this
//! documentation hides is for the `spielwerk` binary, and may change.

mod commands;
#[doc(hidden)]
pub mod connection;
#[doc(hidden)]
pub mod daemon;
mod embedded;
mod pool;
#[doc(hidden)]
pub mod records;
#[doc(hidden)]
pub mod review;

pub use spielwerk_protocol as protocol;
use spielwerk_protocol::Client;
pub use spielwerk_resources::Resources;

use crate::daemon::{Caps, Daemon};

/// Opens a session that plays with these resources. It gets whatever threads and hash memory its requests ask for.
///
/// Quick commands run on the calling thread, and jobs on a thread of the session. Dropping the client stops its jobs.
pub fn connect(resources: &Resources) -> Client {
    let caps = Caps { max_threads: 1024, max_hash: 1 << 20, ..Caps::default() };
    embedded::client(&Daemon::new(resources.clone(), caps, None))
}
