//! Match statistics. On many games without repeats they are those of fishtest, OpenBench and fastchess.
//!
//! Counts run from worst to best: five for pairs of games, or three for single ones. They need not be whole, since
//! repeated games count for less. Every result is finite.

mod counts;
mod elo;
mod evidence;
pub(crate) mod matrix;
mod moments;
mod observations;
mod ratings;
mod sprt;

pub use elo::Estimate;
pub use evidence::{Repeats, independent_share};
pub use moments::Moments;
pub use observations::Observations;
pub use ratings::{Rating, ratings};
pub use sprt::{Sample, Sprt, SprtState};
