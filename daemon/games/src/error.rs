use crate::{MAX_MOVES, MAX_PLIES, TooManyMoves};

/// Input that the rules refuse.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A rule or bot option, or another value that has a name.
    #[error("{message}")]
    BadOption { name: String, message: String },
    #[error("{0}")]
    BadPosition(String),
    #[error("{message}")]
    IllegalMove { message: String, legal: Vec<String> },
    #[error("{message}")]
    AmbiguousMove { message: String, candidates: Vec<String> },
    /// Something that cannot be done with this game in this state.
    #[error("{0}")]
    Refused(String),
    #[error("a position has more than {MAX_MOVES} moves")]
    TooManyMoves,
    #[error("a game has more than {MAX_PLIES} plies")]
    TooManyPlies,
}

impl Error {
    pub fn bad_option(name: &str, message: impl Into<String>) -> Self {
        Self::BadOption { name: name.to_owned(), message: message.into() }
    }
}

impl From<TooManyMoves> for Error {
    fn from(_: TooManyMoves) -> Self {
        Self::TooManyMoves
    }
}
