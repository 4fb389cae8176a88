//! The transposition table: what earlier visits found out about a position.

use super::{Score, score};
use crate::{BotError, hash::HashTable};

const AGES: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    /// The best move's place in the generator's order.
    pub(super) best: Option<usize>,
}

impl Entry {
    /// Whether the true score is known to be `score` or more.
    #[inline(always)]
    pub(super) fn is_at_least(&self, score: Score) -> bool {
        self.bound != Bound::Upper && self.score >= score
    }

    #[inline(always)]
    pub(super) fn is_at_most(&self, score: Score) -> bool {
        self.bound != Bound::Lower && self.score <= score
    }
}

/// From the top, a value holds the score (32 bits), the move plus one (16), the depth (8), the age (6) and the bound.
pub(super) struct Transpositions {
    table: HashTable,
    age: u64,
}

impl Transpositions {
    pub(super) fn new(mebibytes: usize) -> Result<Self, BotError> {
        Ok(Self { table: HashTable::new(mebibytes)?, age: 0 })
    }

    pub(super) fn clear(&mut self) {
        self.table.clear();
        self.age = 0;
    }

    /// Begins a search, whose entries push out those of earlier ones.
    pub(super) fn age(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        self.table.prefetch(key);
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let value = self.table.get(key)?;
        Some(Entry {
            score: score::seen_from((value >> 32) as Score, -(ply as i32)),
            bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact][value as usize & 3],
            depth: i32::from((value >> 8) as u8),
            best: usize::from((value >> 16) as u16).checked_sub(1),
        })
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, entry: Entry) {
        let value = (score::seen_from(entry.score, ply as i32) as u64) << 32
            | u64::from(entry.best.map_or(0, |index| (index + 1) as u16)) << 16
            | (entry.depth.clamp(0, 255) as u64) << 8
            | self.age << 2
            | entry.bound as u64;
        self.table
            .put(key, value, |old| i32::from((old >> 8) as u8) - 4 * (self.age.wrapping_sub(old >> 2) % AGES) as i32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proven_score_keeps_its_distance_from_the_position() {
        let transpositions = Transpositions::new(1).unwrap();
        let entry = Entry { score: -score::win_at(9), bound: Bound::Upper, depth: 5, best: Some(0) };
        transpositions.store(77, 4, entry);
        assert_eq!(transpositions.probe(77, 4), Some(entry));
        assert_eq!(score::mate_plies(transpositions.probe(77, 2).unwrap().score), Some(-7));
    }
}
