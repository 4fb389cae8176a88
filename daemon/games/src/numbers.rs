//! Boards as plugins read them.

use crate::{Color, Game};

/// The layouts are part of the plugin ABI: numbers may be appended, but none may move or change its meaning.
pub trait Numbers: Game {
    /// Appends the board, with White's pieces positive and Black's negative.
    fn numbers(&self, position: &Self::Position, numbers: &mut Vec<i32>);
}

pub(crate) fn sign(color: Color) -> i32 {
    if color == Color::White { 1 } else { -1 }
}
