//! Games as reinforcement learners see them: a fixed set of numbered actions, and a board from the player's own side.

use crate::{Color, Notation};

/// A player's move is one action or several in a row, such as the jumps of a capture.
///
/// No two legal moves have the same actions. Users' trained policies depend on these numberings, so they never change.
pub trait Actions: Notation {
    /// A player's move in few bytes, since thousands of games each keep all their legal moves.
    type Packed: Copy + Send + Sync;

    fn pack(&self, mv: &Self::Move) -> Self::Packed;

    fn unpack(&self, position: &Self::Position, mv: Self::Packed) -> Self::Move;

    /// The size of the action space.
    fn action_count(&self) -> usize;

    /// How many actions make the move.
    fn length(&self, _mv: Self::Packed) -> usize {
        1
    }

    /// The move's action after `made` others. Where one legal move is the beginning of another, `made` may be its length.
    fn action(&self, position: &Self::Position, mv: Self::Packed, made: usize) -> usize;

    fn observation_size(&self) -> usize;

    /// Fills `zeros` with the position as `viewer` sees it, after the first actions of a move that has been `begun`.
    fn observe(&self, position: &Self::Position, begun: Option<(Self::Packed, usize)>, viewer: Color, zeros: &mut [i8]);

    /// The throw that a number from 0 to below 1 stands for, and its index, where that is quicker than listing the throws.
    fn quick_throw(&self, _position: &Self::Position, _fraction: f64) -> Option<(usize, Self::Move)> {
        None
    }
}
