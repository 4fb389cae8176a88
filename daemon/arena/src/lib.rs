//! Internals of the `spielwerk` binary: matches, tournaments and their statistics.
//!
//! A [`Plan`] numbers the pairs of games, and a pair's games depend on nothing but the plan and that number. A [`Venue`]
//! has them played in any order, and [`conduct`] counts them in theirs. So a match gives the same result on one thread,
//! on many machines, and when it is resumed from its [`Journal`].

mod coordinator;
mod journal;
mod local;
mod openings;
mod plan;
mod player;
mod referee;
pub mod report;
mod results;
pub mod statistics;
mod tally;

pub use coordinator::{Venue, conduct};
pub use journal::Journal;
pub use local::LocalVenue;
pub use openings::Opening;
pub use plan::{Adjudication, Allowance, Entrant, Fixture, Plan, TimeControl};
pub use player::{Cause, Choice, Fault, Host, MoveLimits, Player};
pub use referee::Referee;
pub use results::{Contest, GameLog, PairResult};
pub use tally::{Score, Tally};

/// Why a match cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] spielwerk_games::Error),
    #[error("{0}")]
    NeverStarted(String),
    /// The journal is damaged, in use, or another match's.
    #[error("{0}")]
    BadJournal(String),
    #[error("{0}")]
    Failed(String),
}
