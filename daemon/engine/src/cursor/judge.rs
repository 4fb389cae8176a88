//! The evaluation that a cursor lends.

use spielwerk_games::{Game, Notation, Numbers};

/// The built-in evaluation of a game. Each fork of a cursor gets a clone.
pub(crate) trait Judge: Clone + Send + 'static {
    type Game: Notation + Numbers;

    fn game(&self) -> &Self::Game;
    /// The points that White can expect.
    fn estimate(&self, position: &<Self::Game as Game>::Position) -> f64;
    /// Whether the estimate can be trusted.
    fn is_quiet(&self, position: &<Self::Game as Game>::Position) -> bool;
}
