//! Write a plugin bot for the Spielwerk game engine: implement [`Bot`], [`export!`] it, and build a `cdylib`.
//!
//! The host owns the rules and lends the bot a [`Cursor`] into the game's tree. A move is an index among the current
//! node's children, so one bot plays every game, board size and rule set.
//!
//! ```
//! use spielwerk_bot::{Bot, Call, Cursor, Manifest, Player, Result};
//!
//! struct Last;
//!
//! impl Bot for Last {
//!     fn manifest() -> Manifest {
//!         Manifest::new("last").about("plays the last move of the list")
//!     }
//!
//!     fn new(_: &Call) -> Result<Self> {
//!         Ok(Last)
//!     }
//!
//!     fn choose(&mut self, _: &Call, cursor: &mut Cursor, _: Player) -> Result<usize> {
//!         Ok(cursor.child_count() - 1)
//!     }
//! }
//!
//! spielwerk_bot::export!(Last);
//! ```

#![warn(missing_docs)]
#![allow(unsafe_code)]

#[doc(hidden)]
pub mod abi;
mod call;
mod cursor;
#[doc(hidden)]
pub mod glue;
mod manifest;

pub use call::{Call, Limits, Line};
pub use cursor::{Cursor, Player, Turn};
pub use manifest::Manifest;

/// An error, like a panic, fails the one request with its message.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A strategy. One is made for each game, and may remember things from move to move.
pub trait Bot: Sized {
    /// Its name and options. This runs whenever bots are listed, so it should be quick.
    fn manifest() -> Manifest;

    /// Makes a bot for one game, under rules and options that stay as they are.
    fn new(call: &Call) -> Result<Self>;

    /// Returns a child of the root, where `player` is to act. The cursor begins there, and may be left anywhere.
    fn choose(&mut self, call: &Call, cursor: &mut Cursor, player: Player) -> Result<usize>;

    /// The static score of any position for `player`, as `eval` shows it.
    fn evaluate(&mut self, call: &Call, cursor: &mut Cursor, player: Player) -> Result<f64> {
        let _ = call;
        Ok(cursor.evaluate(player))
    }
}

/// Makes a [`Bot`] the library's plugin.
#[macro_export]
macro_rules! export {
    ($bot:ty) => {
        const _: () = {
            #[unsafe(no_mangle)]
            extern "C" fn spielwerk_plugin(abi: u32) -> *const $crate::abi::Plugin {
                $crate::glue::table::<$bot>(abi)
            }
        };
    };
}

/// For `spielwerk bot new`.
#[doc(hidden)]
pub const HEADER: &str = include_str!("../include/spielwerk_bot.h");

/// For `spielwerk bot new`: the files of `src`.
#[doc(hidden)]
pub const SOURCES: &[(&str, &str)] = &[
    ("abi.rs", include_str!("abi.rs")),
    ("call.rs", include_str!("call.rs")),
    ("cursor.rs", include_str!("cursor.rs")),
    ("glue.rs", include_str!("glue.rs")),
    ("lib.rs", include_str!("lib.rs")),
    ("manifest.rs", include_str!("manifest.rs")),
];

/// An index that does not fit stays a bad one. The greatest number has a meaning of its own.
fn child_index(child: usize) -> u32 {
    child.min(abi::REPORTED as usize - 1) as u32
}
