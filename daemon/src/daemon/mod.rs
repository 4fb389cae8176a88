//! What all connections share, and the limits on each.

mod pool;

use std::sync::Arc;

pub(crate) use pool::Lease;
use pool::Pool;

use crate::bots::Bots;

pub(crate) const MAX_LINE_BYTES: usize = 16 << 20;
pub(crate) const MAX_LINE_BYTES_BEFORE_TOKEN: usize = 4 << 10;
/// Reading pauses while a connection has this much in waiting jobs, or in unsent replies.
pub(crate) const MAX_QUEUED_BYTES: usize = 16 << 20;
pub(crate) const MAX_UNSENT_BYTES: usize = 1 << 20;

/// What all connections may use together.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Caps for all connections together")]
pub(crate) struct Caps {
    /// Open connections
    #[arg(long, value_name = "N", default_value_t = Caps::default().max_connections, value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) max_connections: u32,
    /// Threads of a job. Each job has one; the rest are shared
    #[arg(long, value_name = "N", default_value_t = Caps::default().max_threads, value_parser = clap::value_parser!(u32).range(1..=1024))]
    pub(crate) max_threads: u32,
    /// Hash memory
    #[arg(long, value_name = "MIB", default_value_t = Caps::default().max_hash)]
    pub(crate) max_hash: u32,
    /// Requests that are being read or are queued
    #[arg(long, value_name = "MIB", default_value_t = Caps::default().max_input)]
    pub(crate) max_input: u32,
}

impl Default for Caps {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        Self { max_connections: 1024, max_threads: cores, max_hash: 16_384, max_input: 512 }
    }
}

/// What the connections share.
pub(crate) struct Daemon {
    pub(crate) bots: Bots,
    pub(crate) caps: Caps,
    /// In MiB.
    pub(crate) hash: Pool,
    /// The threads beyond each job's own.
    pub(crate) extra_threads: Pool,
    /// In bytes.
    pub(crate) input: Pool,
    pub(crate) connections: Pool,
    pub(crate) token: Option<String>,
}

impl Daemon {
    pub(crate) fn new(bots: Bots, caps: Caps, token: Option<String>) -> Arc<Self> {
        Arc::new(Self {
            bots,
            caps,
            hash: Pool::new(caps.max_hash as usize),
            extra_threads: Pool::new(caps.max_threads as usize - 1),
            input: Pool::new((caps.max_input as usize) << 20),
            connections: Pool::new(caps.max_connections as usize),
            token,
        })
    }
}
