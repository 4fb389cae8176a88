//! Endgame tables: for every position of a few pieces, its result under best play.
//!
//! Each position has two [distances](value::Value). The distance to mate ignores the rule of 80 plies without progress,
//! and the distance to progress tells whether the win comes in time under it.
//!
//! International draughts has a limit of 50 plies, and shorter ones for the endings against a lone king. In those only a
//! capture is progress.

mod census;
mod distances;
mod first_format;
pub mod folder;
mod index;
mod level;
mod retrograde;
mod solving;
mod tables;
#[cfg(test)]
mod tests;
mod value;

pub use self::{
    census::Census,
    folder::VARIANTS,
    index::{BUILT_IN, MAX_PIECES},
    level::is_outdated,
    tables::Tables,
};
