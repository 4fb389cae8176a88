//! What a search finds out about a position.

use arrayvec::ArrayVec;

use super::{chances::Chances, cube::Cube};

/// Enough for a cube decision and the doubles of two more turns. Later ones are valued by the chances alone.
const MOST_CUBES: usize = 6;

/// The stones are searched once for all the cubes that the doubles on the way can lead to.
pub(super) type Cubes = ArrayVec<Cube, MOST_CUBES>;

/// Chances, and their worth when each side turns the cube as a search has found it should.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    pub(super) chances: Chances,
    /// One for each of some [`Cubes`].
    pub(super) scores: [f64; MOST_CUBES],
}

impl Outlook {
    #[inline]
    pub(super) fn add(&mut self, other: Self, weight: f64) {
        self.chances.add(other.chances, weight);
        for (score, other) in self.scores.iter_mut().zip(other.scores) {
            *score += weight * other;
        }
    }
}
