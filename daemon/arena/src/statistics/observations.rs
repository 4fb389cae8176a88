//! What every estimate and test needs to know of a sample of pairs.

use super::{
    counts::{cautious_moments, games_per_count, softened},
    moments::small_sample_variance,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observations {
    /// How many independent ones there are.
    pub(super) count: f64,
    /// How many of those were added to keep results that are all alike finite. They have the score 1/2.
    pub(super) added: f64,
    /// The games in each.
    pub(super) games: f64,
    /// The mean score, which lies between 0 and 1.
    pub(super) mean: f64,
    /// That of one observation, which the errors come from.
    pub(super) variance: f64,
    /// That of the plain results, which defines normalized Elo.
    pub(super) plain_variance: f64,
}

impl Observations {
    pub fn counted(counts: &[f64]) -> Self {
        let (played, counts) = (counts.iter().sum::<f64>(), softened(counts));
        let count = counts.iter().sum();
        let (mean, variance) = cautious_moments(&counts);
        Self {
            count,
            added: count - played,
            games: games_per_count(counts.len()),
            mean,
            variance,
            plain_variance: variance,
        }
    }

    /// The same pairs by their scores without the luck, if those vary less. They do not where one side always wins.
    pub fn without_luck(self, mean: f64, variance: f64) -> Option<Self> {
        let (count, variance) = (self.count, small_sample_variance(variance, self.count));
        // Such a mean can pass a perfect score, which has no Elo.
        let edge = (0.25 / count).min(0.5);
        (variance < self.variance).then_some(Self { mean: mean.clamp(edge, 1.0 - edge), added: 0.0, variance, ..self })
    }
}

impl From<[f64; 5]> for Observations {
    fn from(pentanomial: [f64; 5]) -> Self {
        Self::counted(&pentanomial)
    }
}
