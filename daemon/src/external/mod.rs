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
pub(crate) use link::{Endpoint, Link};
pub(crate) use program::Program;
pub(crate) use question::Sequel;
use spielwerk_engine::{BotError, Fault};
pub(crate) use watch::{Notice, Patience, Watch};

/// What went wrong with a peer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub(crate) cause: Fault,
    /// The rest of a sentence that begins with the bot's name.
    pub(crate) predicate: String,
}

impl Failure {
    pub(crate) fn new(cause: Fault, predicate: impl Display) -> Self {
        Self { cause, predicate: predicate.to_string() }
    }

    pub(crate) fn of(self, bot: &str) -> BotError {
        BotError::Failed { cause: self.cause, message: format!("the bot `{bot}` {}", self.predicate) }
    }
}
