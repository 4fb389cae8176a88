//! The Spielwerk game engine inside your own program.
//!
//! [`connect`] gives a [`Client`](protocol::Client) of the [protocol] without a process or a socket. Every command of the manual works,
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
#[cfg(not(target_family = "wasm"))]
mod embedded;
mod pool;
#[doc(hidden)]
pub mod records;
#[doc(hidden)]
pub mod review;

#[cfg(not(target_family = "wasm"))]
pub use embedded::connect;
pub use spielwerk_protocol as protocol;
pub use spielwerk_resources::Resources;
