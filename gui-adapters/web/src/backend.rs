//! The daemon as the server sees it.

use std::sync::Arc;

use serde_json::Value;
use tokio::{io::DuplexStream, task::JoinHandle};

/// What the server needs of the daemon.
pub trait Backend: Send + Sync + 'static {
    /// A new connection, which speaks the line protocol, and the task that serves it. Dropping it cancels its jobs.
    fn connect(&self) -> (DuplexStream, JoinHandle<()>);

    /// How many of those it serves at once.
    fn max_connections(&self) -> usize;

    /// A rule set's or a profile's file as `{game, bot, values}`.
    fn read_settings(&self, file: &[u8]) -> Result<Value, String>;

    /// The reverse of [`read_settings`](Backend::read_settings).
    fn write_settings(&self, settings: Value) -> Result<String, String>;
}

pub(crate) type Shared = Arc<dyn Backend>;
