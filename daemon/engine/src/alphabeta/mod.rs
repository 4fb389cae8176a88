//! The search of the games without dice: iterative deepening over a principal variation search.
//!
//! It is generic over an [`Evaluator`], which scores positions, and a [`SearchPolicy`], which says what is worth
//! searching. The historical bots run on it too, with a [`FullWidth`] policy.

mod bot;
mod deepening;
mod endgames;
mod eval_cache;
mod evaluator;
mod full_width;
mod history;
mod node;
mod ordering;
mod policy;
mod quiescence;
mod score;
mod selectivity;
mod transpositions;
mod tuning;
mod window;
mod worker;

pub use self::worker::MAX_DEPTH;
pub(crate) use self::{
    bot::{AlphaBeta, Levels, book_option, full_width_options, selective_kind, wants_handwritten},
    evaluator::{Evaluator, PRIOR_ONE, Prior},
    full_width::FullWidth,
    policy::{Known, SearchPolicy, Tension},
    score::{Score, heuristic},
    tuning::Tuning,
};
