//! Bots in other processes. A [`Link`] carries lines to a child or a TCP peer and knows no protocol; an
//! [`ExternalBot`] speaks ours over one.

mod answer;
mod bot;
mod dialogue;
pub(crate) mod foreign;
mod link;
mod process;
mod program;
mod question;
#[cfg(test)]
mod tests;
mod watch;

use std::fmt::Display;

pub(crate) use bot::{ExternalBot, Setup};
pub(crate) use link::Endpoint;
use link::Link;
pub(crate) use program::Program;
pub(crate) use question::Sequel;
use spielwerk_engine::{BotError, Fault};
use spielwerk_games::text::excerpt;
pub(crate) use watch::Patience;
use watch::{Notice, Watch};

use crate::complaint::printable;

/// What went wrong with a peer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    cause: Fault,
    /// The rest of a sentence that begins with the bot's name.
    predicate: String,
}

impl Failure {
    fn new(cause: Fault, predicate: impl Display) -> Self {
        Self { cause, predicate: predicate.to_string() }
    }

    fn garbage(line: &str, why: &str) -> Self {
        Self::new(Fault::Garbage, format_args!("wrote {:?}, {why}", excerpt(line)))
    }

    fn illegal(why: impl ToString) -> Self {
        Self::new(Fault::IllegalMove, format_args!("made an illegal move: {}", printable(&why.to_string())))
    }

    fn refused(predicate: &str) -> Self {
        Self::new(Fault::Refused, printable(predicate))
    }

    /// The same failure, before the peer was ready.
    fn at_start(self) -> Self {
        Self::new(Fault::NeverStarted, format_args!("did not start: it {}", self.predicate))
    }

    fn of(self, bot: &str) -> BotError {
        BotError::Failed { cause: self.cause, message: format!("the bot `{bot}` {}", self.predicate) }
    }
}
