//! Features that count something, such as the pieces under attack. A net could hardly work that out from the pieces' squares.

use super::NO_FEATURE;

/// For each side up to eight counts. Each takes a byte, which holds its place among the side's features plus one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tallies([u64; 2]);

/// The features of both sides, given how many values each tally has.
pub(crate) const fn tally_features<const N: usize>(sizes: [usize; N]) -> usize {
    let (mut sum, mut at) = (0, 0);
    while at < N {
        (sum, at) = (sum + sizes[at], at + 1);
    }
    assert!(N <= 8 && sum < 256);
    2 * sum
}

impl Tallies {
    /// The mover's counts come first. A count that is too high stops at its tally's last value.
    #[inline(always)]
    pub(crate) fn new<const N: usize>(sizes: [usize; N], sides: [[u32; N]; 2]) -> Self {
        let (mut words, mut first) = ([0; 2], 1);
        for (at, size) in sizes.into_iter().enumerate() {
            for (word, counts) in words.iter_mut().zip(&sides) {
                *word |= ((first + (counts[at] as usize).min(size - 1)) as u64) << (8 * at);
            }
            first += size;
        }
        Self(words)
    }

    /// Changes to other tallies, and names each feature that goes with the one that comes. The sides' features
    /// alternate from `first` on.
    #[inline(always)]
    pub(crate) fn update(&mut self, now: Self, first: usize, mut swap: impl FnMut(usize, usize)) {
        const LOW_BITS: u64 = u64::from_ne_bytes([0x7f; 8]);
        // One loop for both sides has only one end to mispredict.
        let mut changed = 0;
        for side in 0..2 {
            let difference = self.0[side] ^ now.0[side];
            changed |= ((((difference & LOW_BITS) + LOW_BITS) | difference) & !LOW_BITS) >> (7 - side);
        }
        while changed != 0 {
            let bit = changed.trailing_zeros() as usize;
            let feature = |tallies: &Self| match (tallies.0[bit % 2] >> (bit & !7)) as u8 {
                0 => NO_FEATURE,
                place => first + 2 * usize::from(place - 1) + bit % 2,
            };
            swap(feature(self), feature(&now));
            changed &= changed - 1;
        }
        *self = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_tallies_that_change_are_swapped() {
        let (sizes, mut seen) = ([3, 200], Tallies::default());
        let mut swaps = |sides| {
            let mut swaps = Vec::new();
            seen.update(Tallies::new(sizes, sides), 10, |off, on| swaps.push((off, on)));
            swaps
        };
        assert_eq!(swaps([[0, 0], [9, 1]]), [(NO_FEATURE, 10), (NO_FEATURE, 15), (NO_FEATURE, 16), (NO_FEATURE, 19)]);
        assert_eq!(swaps([[0, 128], [2, 999]]), [(16, 272), (19, 10 + tally_features(sizes) - 1)]);
    }
}
