//! A place in a game's tree, as it is lent to plugins.

mod interface;
mod judge;
mod lent;
#[cfg(test)]
mod tests;
mod transcript;
mod walker;

pub use self::interface::{Cursor, CursorError, Transcript};
pub(crate) use self::{judge::Judge, lent::lend, walker::open};
