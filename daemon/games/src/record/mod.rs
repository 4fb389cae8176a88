//! Games on file.

pub(crate) mod comment;
mod notes;
mod recognise;
pub(crate) mod replay;
mod typed;
pub(crate) mod written;

pub use notes::{MAX_NESTING, Mark, Note, Notes, Variation};
pub use recognise::{Hints, Recognised, recognise};
pub use typed::{open_line, play_line};

pub use crate::tags::Tags;
use crate::{Error, GameState};

/// A game with what its file says about it. A result that was not reached on the board is a declared end.
#[derive(Clone)]
pub struct Record {
    /// The main line.
    pub state: Box<dyn GameState>,
    pub tags: Tags,
    pub notes: Notes,
    /// Where the reader had to decide what the file means.
    pub warnings: Vec<Warning>,
}

impl Record {
    pub fn new(state: Box<dyn GameState>, tags: Tags) -> Self {
        Self { state, tags, notes: Notes::default(), warnings: Vec::new() }
    }
}

/// A game that could not be read. It loses no other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadRecord {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

/// A doubtful place in a game that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

/// A file's games in order, read one at a time. `nth` passes over games without replaying them.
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
    /// What `write` leaves out or changes, in a sentence for each kind.
    pub drops: fn(records: &[Record]) -> Vec<String>,
}

/// How surely a text is in a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    Possible,
    Certain,
}

/// The games of a file's drafts. Only those that are asked for are replayed.
pub(crate) fn replayed<'a, D: 'a>(
    drafts: impl Iterator<Item = D> + 'a,
    replay: impl FnMut(D) -> Result<Record, BadRecord> + 'a,
) -> Records<'a> {
    struct Replayed<I, F>(I, F);
    impl<I: Iterator, T, F: FnMut(I::Item) -> T> Iterator for Replayed<I, F> {
        type Item = T;

        fn next(&mut self) -> Option<T> {
            self.0.next().map(&mut self.1)
        }

        fn nth(&mut self, skipped: usize) -> Option<T> {
            self.0.nth(skipped).map(&mut self.1)
        }
    }
    Box::new(Replayed(drafts, replay))
}
