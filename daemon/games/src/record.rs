//! Games on file.

pub use crate::tags::Tags;
use crate::{Error, Table};

/// A game with what its file says about it. A result that was not reached on the board is a declared end.
#[derive(Clone)]
pub struct Record {
    pub table: Box<dyn Table>,
    pub tags: Tags,
}

/// A game that could not be read. It loses no other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadRecord {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

/// A file's games in order, read one at a time.
pub type Records<'a> = Box<dyn Iterator<Item = Result<Record, BadRecord>> + 'a>;

/// A file format. Its reader is given [normalised](crate::text::normalise) text.
pub struct Format {
    pub name: &'static str,
    pub extension: &'static str,
    /// Whether other programs read a file that holds unrelated games.
    pub holds_many: bool,
    pub fit: fn(text: &str) -> Fit,
    pub read: fn(text: &str) -> Records<'_>,
    pub write: fn(records: &[Record]) -> Result<String, Error>,
}

/// How surely a text is in a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    Possible,
    Certain,
}
