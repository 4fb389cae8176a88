//! What the arena needs from the binary: players, tables and a judge of openings.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use spielwerk_games::{Error, Table};

use crate::TimeControl;

/// A bot as the referee sees it. After a fault it gets the next game all the same, and has to start afresh by itself.
pub trait Player: Send {
    /// Forgets every earlier game. The seed is for the bot's own choices and says nothing of the dice.
    fn new_game(&mut self, table: &dyn Table, seed: u64) -> Result<(), Fault>;

    /// It must return, with a fault if need be, soon after its time is up or the host is interrupted.
    fn choose(&mut self, table: &dyn Table, limits: &MoveLimits) -> Result<Choice, Fault>;
}

/// One plan's game and bots on this machine.
pub trait Host: Send + Sync {
    /// A table under the plan's rules.
    fn open(&self, position: Option<&str>) -> Result<Box<dyn Table>, Error>;

    /// A new instance of the plan's bot in that place.
    fn player(&self, bot: usize) -> Result<Box<dyn Player>, Fault>;

    /// How far from even a position is, where 1 is about a piece and a proven result is infinite. It must depend on
    /// nothing but the table.
    fn imbalance(&self, table: &dyn Table) -> Result<f64, Error>;

    /// Makes every player return soon. What they return then does not count.
    fn interrupt(&self);

    fn is_interrupted(&self) -> bool;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveLimits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    /// The time that is left, and the moves until more is given.
    pub clock: Option<TimeControl>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// Among the legal moves.
    pub index: usize,
    /// From the mover's view, if the bot has an opinion.
    pub score: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub cause: Cause,
    pub detail: String,
}

/// Each is a forfeit, but for a bot that never starts: that fails the match, since its games would say nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    NeverStarted,
    Crash,
    Stall,
    IllegalMove,
    Garbage,
    Flood,
    /// It answered with an error.
    Error,
    Time,
}

impl Cause {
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
