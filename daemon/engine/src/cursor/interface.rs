//! What a cursor can do. A move is an index among the current node's children.

use spielwerk_games::{Color, GameState, MAX_PLIES, Turn};

/// Moves are generated when they are first needed, which is why most questions take `&mut self` and can fail.
pub trait Cursor: Send {
    /// Makes the state's position the root, with only these of its moves as children. The game must be the same.
    fn reset(&mut self, state: &dyn GameState, moves: &[usize]);
    fn fork(&self) -> Box<dyn Cursor>;
    /// An empty transcript for tables of this game.
    fn transcript(&self) -> Box<dyn Transcript>;

    fn push(&mut self, child: usize) -> Result<(), CursorError>;
    fn pop(&mut self) -> Result<(), CursorError>;
    /// Goes back to the root.
    fn rewind(&mut self);

    fn turn(&mut self) -> Result<Turn, CursorError>;
    /// The colour that acts, is about to throw, or would have been next.
    fn side(&self) -> Option<Color>;
    fn child_count(&mut self) -> Result<usize, CursorError>;
    fn probability(&mut self, child: usize) -> Result<f64, CursorError>;
    fn move_text(&mut self, child: usize) -> Result<String, CursorError>;
    /// The points that White has won, once the game is over.
    fn outcome(&mut self) -> Result<Option<i32>, CursorError>;
    /// The points that White can expect, by a glance at a game that is not over.
    fn estimate(&self) -> f64;
    fn is_quiet(&self) -> bool;
    fn hash(&self) -> u64;
    fn numbers(&self, numbers: &mut Vec<i32>);
    fn position_text(&self) -> String;
}

/// A game's moves as text, kept from one request to the next so that only the new ones have to be written.
pub trait Transcript: Send {
    /// Takes on the state's moves, and says how many of the old ones still stand; `None` if its start is a new one.
    fn follow(&mut self, state: &dyn GameState) -> Option<usize>;
    fn moves(&self) -> &[String];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CursorError {
    #[error("bad child index {child} at a node with {count} children")]
    NoSuchChild { child: u32, count: u32 },
    #[error("a pop past the root")]
    PopAtRoot,
    #[error("a push beyond {MAX_PLIES} plies")]
    TooDeep,
    #[error("{}", spielwerk_games::Error::TooManyMoves)]
    TooManyMoves,
}
