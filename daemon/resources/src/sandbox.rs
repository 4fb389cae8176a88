//! The limits of a confined bot.

use serde::{Deserialize, Serialize};

/// Each limit is for the bot together with all that it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sandbox {
    /// In MiB.
    pub memory: u32,
    /// Processes and threads.
    pub processes: u32,
    /// The size of its private `/tmp`, in MiB.
    pub scratch: u32,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self { memory: 1024, processes: 64, scratch: 64 }
    }
}
