//! How a bot breaks down.

use serde::{Deserialize, Serialize};

/// In a match each of these is a forfeit, and the journal holds its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// The bot could not be run, reached or loaded, or did not get through its greeting.
    NeverStarted,
    /// The bot ended or hung up, or was ended for taking too much memory.
    Crash,
    /// The bot did not answer, or did not read, in time.
    Stall,
    IllegalMove,
    /// The bot wrote something that is no reply.
    Garbage,
    /// The bot wrote too much.
    Flood,
    /// The bot answered with an error.
    Error,
    /// The bot moved, but too late.
    Time,
}

impl Fault {
    pub fn name(self) -> &'static str {
        match self {
            Self::NeverStarted => "never_started",
            Self::Crash => "crash",
            Self::Stall => "stall",
            Self::IllegalMove => "illegal_move",
            Self::Garbage => "garbage",
            Self::Flood => "flood",
            Self::Error => "error",
            Self::Time => "time",
        }
    }
}
