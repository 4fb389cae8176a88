//! A game as people and other programs read and write it.

use serde_json::Value;

use crate::{Game, Picture, options::Settings};

/// The text forms of a game. What is written must read back as the same position or move.
pub trait Notation: Game {
    /// The game's name in the protocol.
    fn name(&self) -> &'static str;

    /// Every rule option, in a form that [`Family::open`](crate::Family::open) takes.
    fn rules(&self) -> Settings;

    fn position_text(&self, position: &Self::Position) -> String;

    fn move_text(&self, position: &Self::Position, mv: &Self::Move) -> String;

    /// The index of the move that `text` names among `legal`, which is not empty.
    fn find_move(&self, position: &Self::Position, legal: &[Self::Move], text: &str) -> Result<usize, MoveFault>;

    /// What a GUI needs to animate the move: its `path` and `captures`, or its `steps`.
    fn move_detail(&self, position: &Self::Position, mv: &Self::Move) -> Settings;

    /// How the beginning of a move, which may be empty, can go on.
    fn partial(&self, position: &Self::Position, legal: &[Self::Move], text: &str) -> Result<Partial, MoveFault>;

    fn board(&self, position: &Self::Position) -> Value;

    fn diagram(&self, position: &Self::Position) -> String;

    fn draw(&self, position: &Self::Position, picture: &mut Picture);

    /// The position in other programs' formats, by format name.
    fn ids(&self, _position: &Self::Position) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveFault {
    /// The rule that was broken, as in "Black must capture".
    Illegal(String),
    /// The indices of the legal moves that fit.
    Ambiguous(Vec<usize>),
}

impl MoveFault {
    /// The one move that fits; with none, `reason` says why.
    pub(crate) fn unless_unique(fits: Vec<usize>, reason: impl FnOnce() -> String) -> Result<usize, Self> {
        match fits[..] {
            [] => Err(Self::Illegal(reason())),
            [index] => Ok(index),
            _ => Err(Self::Ambiguous(fits)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Partial {
    /// The steps that may follow.
    pub next: Vec<String>,
    /// The board after the steps so far.
    pub board: Value,
    /// Whether the steps so far are a whole legal move.
    pub complete: bool,
}
