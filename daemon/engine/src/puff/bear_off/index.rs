//! The numbering of the positions of one home.

pub(super) const POINTS: usize = 6;
const STONES: usize = 15;
pub(super) const POSITIONS: usize = 54_264;
/// The positions with a stone off come first.
pub(super) const WITH_ONE_OFF: usize = 38_760;
/// Fifteen stones on the 6-point take 30 turns at most.
pub(super) const TURNS: usize = 32;

/// For each point of the home, how many stones are on it or behind it.
pub(super) type Behind = [u8; POINTS];

/// For each point, the ways to put fewer than so many stones on it and behind it. A position's place is the sum of its
/// six, so there are no gaps and every step leads to a lower place.
pub(super) const PLACES: [[usize; STONES + 1]; POINTS] = {
    let mut ways = [[0; STONES + 1]; POINTS];
    let mut at = ways.len();
    while at > 0 {
        at -= 1;
        let mut stones = 1;
        while stones <= STONES {
            ways[at][stones] = ways[at][stones - 1] + if at + 1 == ways.len() { 1 } else { ways[at + 1][stones] };
            stones += 1;
        }
    }
    ways
};
