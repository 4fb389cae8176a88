//! What is refused as too large.
//!
//! `CLUBS * ROUNDS * WP` stays below 2^53, so every count in a table is exact as an `f64` and in JSON.

/// Bytes in a `.DAT` file.
pub const FILE_BYTES: u64 = 8 << 20;
pub const CLUBS: u64 = 5_000;
pub const NAME_CHARS: u64 = 1_000;
pub const ROUNDS: u64 = 1_000_000_000;
/// The WP that the rules allow a club, and those that a line-up costs.
pub const WP: u64 = 1_500;
pub const DIE_SIDES: u64 = 1_000_000;
/// Line-ups in one page of the list, or in one list of best replies.
pub const PAGE: u64 = 100_000;
/// Legal line-ups times clubs in a search for best replies.
pub const BEST_PAIRINGS: u64 = 100_000_000_000;
/// Legal line-ups among which the unbeatable mix is sought.
pub const SOLVE_LINEUPS: u64 = 60_000_000;
pub const POPULATION: u64 = 5_000;
pub const GENERATIONS: u64 = 100_000;
