//! Internals of the `spielwerk` binary: its searches, evaluators and built-in bots, and the registry of games.

mod alphabeta;
mod blocks;
mod book;
mod bot;
mod budget;
pub mod checked_file;
mod checkers;
mod control;
mod cursor;
mod duell;
mod endgames;
mod entry;
mod fault;
mod hash;
#[cfg(target_family = "wasm")]
mod heap_pages;
mod limits;
pub mod nnue;
mod parallel;
pub mod perft;
mod provenance;
pub mod puff;
mod random;
pub mod registry;
mod shipped;
pub mod training;
mod weights;

pub use alphabeta::MAX_DEPTH;
pub use book::BOOK_TITLE;
pub use bot::{
    Bot, BotError, BotKind, CubeAnalysis, Evaluation, Line, Probabilities, Reason, Report, Rollout, RolloutPlan, Task,
    Usage, common_options,
};
pub use budget::Budget;
pub use checkers::endgame;
pub use control::Control;
pub use cursor::{Cursor, CursorError, Transcript};
pub use endgames::{EndgameError, Endgames};
pub use fault::Fault;
pub use limits::{Clock, Limits};
pub use parallel::Threads;
pub use weights::Weights;
