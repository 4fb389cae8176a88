//! The JSON line protocol of the Spielwerk game engine. It knows no game's rules.
//!
//! Messages only ever gain fields, so they are `#[non_exhaustive]`: build them with [`make!`]. Only
//! [`Body`], [`Color`] and [`Turn`] are complete. What this documentation hides is for the daemon, and may change.
//!
//! ```no_run
//! use spielwerk_protocol::{Client, Go, make};
//!
//! let stream = std::net::TcpStream::connect("127.0.0.1:7070")?;
//! let mut client = Client::new(stream.try_clone()?, stream);
//! let best = client.call(&make!(Go { game: Some("checkers".into()), depth: Some(12) }))?;
//! println!("{:?}", best.bestmove);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

#[macro_use]
mod macros;

mod client;
mod commands;
mod error;
mod lines;
mod parse;
mod reply;
mod schema;
mod shapes;
mod size;
mod state;

pub use client::{Client, ClientError, Sender};
pub use commands::*;
pub use error::{Error, ErrorCode};
pub use lines::{LineSplitter, Overlong};
pub use parse::Envelope;
pub use reply::{Body, Id, Reply};
pub use schema::schema;
pub use state::{Color, Cube, MatchScore, Outcome, State, Turn};

/// The protocol's version. It only grows within one version, so clients ignore reply fields that they do not know.
pub const VERSION: u32 = 1;

/// Names and values: a game's rules, a bot's options, an evaluation's terms.
pub type Settings = serde_json::Map<String, serde_json::Value>;
