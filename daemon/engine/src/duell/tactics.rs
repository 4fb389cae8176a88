//! What both Duell bots know of moves.

use spielwerk_games::duell::{Duell, Move, Position, Square};

use crate::alphabeta::Score;

pub(super) const MOVE_KINDS: usize = 2 * 2 * Square::COUNT * Square::COUNT;

/// The colour, both ends, and which of the two ways the piece takes.
#[inline(always)]
pub(super) fn move_kind(position: &Position, mv: &Move) -> usize {
    let way = usize::from(mv.from.index().abs_diff(mv.corner.index()) > 6);
    ((position.side() as usize * Square::COUNT + mv.from.index()) * Square::COUNT + mv.to.index()) * 2 + way
}

/// In hundredths of a die.
#[inline(always)]
pub(super) fn gain(game: &Duell, position: &Position, mv: &Move) -> Score {
    let scores = mv.to == game.home(!position.side()) && game.may_score(mv.faces);
    [0, 100, 10_000][mv.victim as usize] + if scores { 10_000 } else { 0 }
}
