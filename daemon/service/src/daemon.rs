//! What all connections share, and the limits on each.

use std::sync::Arc;

use spielwerk_resources::Resources;

use crate::pool::Pool;

pub(crate) const MAX_LINE_BYTES: usize = 16 << 20;
pub(crate) const MAX_LINE_BYTES_BEFORE_TOKEN: usize = 4 << 10;
/// Reading pauses while a connection has this much in waiting jobs, or in unsent replies.
pub(crate) const MAX_QUEUED_BYTES: usize = 16 << 20;
pub(crate) const MAX_UNSENT_BYTES: usize = 1 << 20;
/// What a connection may hold in a line and in jobs even when the daemon's room for input is used up.
pub(crate) const GUARANTEED_BYTES: usize = 64 << 10;
/// How much a transport hands to a connection at once.
pub const READ_BYTES: usize = 16 << 10;

/// What all connections may use together.
#[derive(Clone, Copy, Debug)]
pub struct Caps {
    /// Open connections.
    pub max_connections: u32,
    /// Threads of a job. Each job has one; the rest are shared.
    pub max_threads: u32,
    /// Hash memory, in MiB.
    pub max_hash: u32,
    /// Requests that are being read or are queued, in MiB.
    pub max_input: u32,
}

impl Default for Caps {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        Self { max_connections: 1024, max_threads: cores, max_hash: 16_384, max_input: 512 }
    }
}

/// What the connections share.
pub struct Daemon {
    pub(crate) resources: Resources,
    pub caps: Caps,
    /// In MiB.
    pub(crate) hash: Pool,
    /// The threads beyond each job's own.
    pub(crate) extra_threads: Pool,
    /// In bytes.
    pub(crate) input: Pool,
    pub connections: Pool,
    pub(crate) token: Option<String>,
}

impl Daemon {
    pub fn new(resources: Resources, caps: Caps, token: Option<String>) -> Arc<Self> {
        Arc::new(Self {
            resources,
            caps,
            hash: Pool::new(caps.max_hash as usize),
            extra_threads: Pool::new(caps.max_threads as usize - 1),
            input: Pool::new((caps.max_input as usize) << 20),
            connections: Pool::new(caps.max_connections as usize),
            token,
        })
    }
}
