//! Random numbers that never change: a seed must give the same dice in every release and on every platform.

use rand::{Rng as _, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::mix;

#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// One of a seed's independent streams, such as that of one game of a match.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self::from_state([0, 1, 2, 3].map(|lane| mix(mix(mix(mix(lane, 0), seed), stream), lane)))
    }

    /// The generator with these four words, which must be well mixed.
    pub fn from_state(words: [u64; 4]) -> Self {
        let mut state = [0; 32];
        state.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A seed that survives JSON readers which hold every number as a double.
    pub fn seed(&mut self) -> u64 {
        self.word() >> 11
    }

    /// Evenly from `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.below_u64(bound as u64) as usize
    }

    #[inline]
    pub fn below_u64(&mut self, bound: u64) -> u64 {
        ((u128::from(self.word()) * u128::from(bound)) >> 64) as u64
    }

    /// Evenly from 0 up to, but never, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// An index, drawn by probabilities that sum to 1. It takes one word however many there are.
    pub fn weighted(&mut self, probabilities: impl IntoIterator<Item = f64>) -> usize {
        let mut rest = self.unit();
        let mut drawn = 0;
        for (index, probability) in probabilities.into_iter().enumerate() {
            drawn = index;
            rest -= probability;
            if rest < 0.0 {
                break;
            }
        }
        drawn
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_keep_their_golden_values() {
        let dice = |seed, stream| {
            let mut rng = Rng::new(seed, stream);
            [(); 8].map(|()| rng.below(6) + 1)
        };
        assert_eq!(
            [dice(1, 0), dice(1, 1), dice(0, 1)],
            [[5, 3, 2, 4, 6, 6, 1, 1], [6, 4, 4, 1, 1, 4, 5, 5], [6, 1, 6, 3, 5, 1, 5, 6]]
        );
    }

    #[test]
    fn weighted_draws_follow_their_probabilities() {
        let mut rng = Rng::new(7, 0);
        let mut counts = [0u32; 3];
        (0..10_000).for_each(|_| counts[rng.weighted([0.7, 0.0, 0.3])] += 1);
        assert!(counts[0].abs_diff(7_000) < 200 && counts[1] == 0, "{counts:?}");
    }
}
