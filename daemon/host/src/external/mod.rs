//! Bots in other processes. A link carries lines to a child or a TCP peer and knows no protocol; an [`ExternalBot`]
//! speaks ours over one.

mod answer;
mod bot;
mod chatter;
mod dialogue;
mod environment;
mod errand;
mod failure;
mod link;
mod process;
mod question;
mod setup;
#[cfg(all(test, unix))]
mod tests;
mod trace;
mod watch;

pub use bot::ExternalBot;
pub(crate) use errand::Errand;
pub(crate) use failure::Failure;
pub(crate) use link::Link;
pub(crate) use question::Sequel;
pub use setup::{Endpoint, Setup};
pub use watch::Patience;
pub(crate) use watch::{Notice, Watch};
