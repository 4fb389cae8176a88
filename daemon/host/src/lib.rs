//! Internals of Spielwerk: bots in other processes, and all that depends on the operating system.
//!
//! [`ProcessHost`] is what the other crates see, as the [`Host`](spielwerk_resources::Host) of their resources. It
//! starts [`external`] bots, which speak our protocol, and [`foreign`] engines. A [`plugin`] is loaded by a child process,
//! which is then an external bot. An [`entry`] is a folder of code that is built into one of these, and any of them
//! can be confined in a [`sandbox`].

pub mod entry;
pub mod external;
pub mod foreign;
pub mod os;
pub mod plugin;
mod process_host;
pub mod sandbox;
mod toolchain;

pub use process_host::ProcessHost;
