//! Whatever can happen next in a game: a throw, a play or a cube action.

use super::{dice::Dice, hand::Play};
use crate::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Play(Play),
    Throw(Dice),
    /// The starting throw, where only its winner matters.
    Begins(Color),
    /// The starting throws of White and Black, which become their Generalpasch.
    Generals([Dice; 2]),
    /// One die each: who threw the higher one, and plays both.
    Opening(Color, Dice),
    Double,
    NoDouble,
    Take,
    Drop,
    /// Takes a double and turns the cube again at once, but keeps it.
    Beaver,
    /// The doubler's answer in kind to a beaver. The cube stays with the other side.
    Raccoon,
}
