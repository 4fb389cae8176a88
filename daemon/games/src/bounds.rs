//! The most that a position and a game may hold.

/// The most plies that a game may have.
pub const MAX_PLIES: usize = 100_000;

/// The most moves that a position may have.
pub const MAX_MOVES: usize = 65_536;

/// A position has more than [`MAX_MOVES`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyMoves;
