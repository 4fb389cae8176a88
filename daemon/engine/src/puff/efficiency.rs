//! Cube efficiency: how much of a perfectly timed cube's worth a real one has, by the kind of position.
//!
//! The figures follow what owning the cube was worth in our own cubeful rollouts.

use spielwerk_games::puff::{Board, STONES};

pub(super) const CONTACT: f64 = 0.68;
/// One shot decides a game in which a side bears in or off against stones in its home.
const LAST_SHOT: f64 = 0.6;
/// A side with no stone behind this point is bearing in.
const BEARING_IN: u8 = 8;

#[inline]
pub(super) fn of(board: Board) -> f64 {
    if board.has_contact() {
        return if board.own.rearmost().min(board.other.rearmost()) <= BEARING_IN { LAST_SHOT } else { CONTACT };
    }
    // A short race swings more with each throw, and in the last throws no time is left to use the cube.
    let (pips, fewest) = (board.own.pips().min(board.other.pips()), STONES - board.own.off().max(board.other.off()));
    (0.62 + f64::from(pips) / 1000.0).min(0.71) * (f64::from(fewest.saturating_sub(2)) / 4.0).min(1.0)
}
