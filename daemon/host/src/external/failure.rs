//! What went wrong with a peer.

use std::fmt::Display;

use spielwerk_engine::{BotError, Fault};
use spielwerk_games::{
    Error,
    text::{excerpt, printable},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// The text is the rest of a sentence that begins with the bot's name.
    Bot(Fault, String),
    /// A plugin's cursor met the cap on moves. That is the position's fault, as it is for a built-in bot.
    TooManyMoves,
}

impl Failure {
    pub(crate) fn new(cause: Fault, predicate: impl Display) -> Self {
        Self::Bot(cause, predicate.to_string())
    }

    pub(crate) fn garbage(line: &str, why: &str) -> Self {
        Self::new(Fault::Garbage, format_args!("wrote {:?}, {why}", excerpt(line)))
    }

    pub(crate) fn illegal(why: impl ToString) -> Self {
        Self::new(Fault::IllegalMove, format_args!("made an illegal move: {}", printable(&why.to_string())))
    }

    pub(crate) fn refused(predicate: &str) -> Self {
        Self::new(Fault::Error, printable(predicate))
    }

    /// The same failure, before the peer was ready.
    pub(crate) fn at_start(self) -> Self {
        match self {
            Self::Bot(_, predicate) => Self::new(Fault::NeverStarted, format_args!("did not start: it {predicate}")),
            Self::TooManyMoves => self,
        }
    }

    pub(crate) fn of(self, bot: &str) -> BotError {
        match self {
            Self::Bot(cause, predicate) => BotError::Failed { cause, message: format!("the bot `{bot}` {predicate}") },
            Self::TooManyMoves => Error::TooManyMoves.into(),
        }
    }
}
