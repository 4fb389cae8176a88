//! Internals of the `spielwerk` binary: its searches, evaluators and built-in bots, and the registry of games.

mod alphabeta;
mod bot;
mod checkers;
mod control;
mod cursor;
mod duell;
mod endgames;
mod entry;
mod hash;
mod limits;
pub mod net;
pub mod perft;
pub mod puff;
mod random;
pub mod registry;
pub mod sealed;
mod weights;

pub use alphabeta::MAX_DEPTH;
pub use bot::{
    Bot, BotError, BotKind, Evaluation, Fault, Line, Probabilities, Reason, Report, Rollout, Task, common_options,
};
pub use checkers::endgame;
pub use control::Control;
pub use cursor::{Cursor, CursorError, Transcript};
pub use endgames::{EndgameError, Endgames};
pub use limits::{Budget, Clock, Limits};
pub use weights::Weights;
