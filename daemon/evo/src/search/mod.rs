//! Looking for good line-ups: against a field, by evolution, and against everything.

mod best;
mod evolution;
mod matrix_game;
mod mix;
mod scorer;

pub use best::{BestReplies, Reply, best_replies};
pub use evolution::{Evolution, EvolveOptions, Generation, Survivor, evolve};
pub use mix::{Mix, Share, SolveProgress, solve};
