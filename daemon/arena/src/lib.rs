//! Internals of Spielwerk: matches, tournaments and their statistics.
//!
//! A [`Runner`] plays a match for the command line, the `match` job and the trainer alike. Its [`Plan`] numbers the
//! pairs of games, and a pair depends on nothing but the plan and that number. A [`Backend`] has [`Referee`]s play the
//! pairs in any order, and they are counted into a [`Tally`] in theirs. So a match gives the same result on one thread,
//! on many machines, and when it is resumed from its journal.

mod backend;
pub mod build;
mod coordinator;
mod folder;
mod journal;
#[cfg(feature = "league")]
pub mod league;
mod merge;
#[cfg(feature = "nats")]
pub mod nats;
pub mod openings;
mod pair;
mod plan;
mod referee;
pub mod report;
mod request;
mod results;
mod resume;
mod roster;
mod runner;
mod score;
pub mod statistics;
pub mod suite;
mod summary;
mod tally;
pub mod tune;
mod verify;

pub use backend::{Backend, LocalBackend};
pub use merge::Merged;
pub use openings::MAX_OPENINGS;
pub use pair::play_pair;
pub use plan::{Fixture, Plan};
pub use referee::Referee;
pub use request::{MAX_BOTS, MAX_CONCURRENCY, MAX_GAMES, check_bot_count, plan};
pub use results::{Contest, Effort, Forfeit, GameLog, Luck, PairResult, Thought};
pub use runner::{Event, Output, Runner};
pub use score::Score;
pub use summary::{remarks, summary};
pub use tally::Tally;
