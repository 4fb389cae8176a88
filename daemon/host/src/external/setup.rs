//! How a bot in another process is reached, and what it is granted.

use spielwerk_protocol::Settings;
use spielwerk_resources::{Log, Program};

use super::watch::Patience;
use crate::sandbox::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Endpoint {
    Program(Program),
    Sandbox(Box<Cell>),
    /// `HOST:PORT`.
    Tcp(String),
}

#[derive(Clone, Debug)]
pub struct Setup {
    /// What errors call the bot.
    pub name: String,
    pub endpoint: Endpoint,
    /// Sent in `hello`.
    pub token: Option<String>,
    /// A bot inside the peer, if that is a daemon.
    pub bot: Option<String>,
    /// Sent with each `go`, along with the task's `seed` and `threads` unless they are here.
    pub options: Settings,
    pub patience: Patience,
    /// Without a log, a program shares our standard error.
    pub log: Option<Log>,
    /// The resident memory in MiB above which a program is killed. Only Linux tells.
    pub max_memory: Option<u64>,
}

impl Setup {
    pub fn new(name: impl Into<String>, endpoint: Endpoint) -> Self {
        let (options, patience) = (Settings::new(), Patience::default());
        Self { name: name.into(), endpoint, token: None, bot: None, options, patience, log: None, max_memory: None }
    }

    pub(super) fn given_options(&self) -> Option<Settings> {
        (!self.options.is_empty()).then(|| self.options.clone())
    }
}
