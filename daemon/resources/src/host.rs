//! What a system with processes adds: plugins, programs and foreign engines.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use spielwerk_engine::{Bot, BotError, BotKind, Control};
use spielwerk_games::GameState;

use crate::spec::BotSpec;

/// Finds plugins, and starts bots in other processes.
pub trait Host: Send + Sync {
    /// The plugin of that name. It is still [`PluginStatus::Loading`] only if the deadline has come.
    fn plugin(&self, name: &str, deadline: Option<Instant>) -> Option<PluginStatus>;

    /// The plugins that load in good time. Of several with one name, the first is the one that the name means.
    fn plugins(&self) -> Vec<Arc<Plugin>>;

    /// Starts a bot that is not built in and greets it, for the game and the rules of the state.
    fn start(
        &self,
        spec: &BotSpec,
        conditions: &Conditions,
        state: &dyn GameState,
        control: &Control,
    ) -> Result<Box<dyn Bot>, BotError>;

    /// The digest of what an entry's folder holds, if it can be read.
    fn digest_of_entry(&self, folder: &Path) -> Option<String>;

    /// The CPU time that the calling thread has used.
    fn thread_time(&self) -> Duration;
}

/// A library whose manifest has been read.
pub struct Plugin {
    pub path: PathBuf,
    pub version: String,
    pub games: Vec<&'static str>,
    pub kind: Arc<BotKind>,
}

pub enum PluginStatus {
    Loaded(Arc<Plugin>),
    /// Loading began at this time.
    Loading(Instant),
    Failed(String),
}

/// What a match grants a bot in another process.
#[derive(Clone, Debug)]
pub struct Conditions {
    /// Whether a plugin may call the built-in evaluation.
    pub host_eval: bool,
    /// How far the bot may overrun its time before it is told to stop.
    pub time_margin: Duration,
    /// How long a move without a time limit may take.
    pub stall_time: Duration,
    /// Without a log, the bot's standard error is ours.
    pub log: Option<Log>,
}

/// The file that a bot's standard error is appended to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    pub path: PathBuf,
    /// Whether it also gets every line sent and received.
    pub trace: bool,
}
