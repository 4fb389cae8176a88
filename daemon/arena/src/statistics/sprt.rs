//! The sequential probability ratio test, in its full form: the closed-form shortcut is badly wrong on one-sided results.

use serde::{Deserialize, Serialize};
use spielwerk_protocol::SprtModel;

use super::{
    counts::{ELO_SCALE, bin_scores, expected_score, games_per_count, moments},
    observations::Observations,
};

/// What a count of zero is taken for.
const EMPTY_BIN: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub model: SprtModel,
    pub alpha: f64,
    pub beta: f64,
}

/// The first bot's results, as the test takes them.
#[derive(Clone, Debug, PartialEq)]
pub enum Sample {
    Counts(Vec<f64>),
    /// Scores without the luck, which are about normally distributed.
    Scores(Observations),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SprtState {
    pub llr: f64,
    pub llr_without_forfeits: f64,
    pub lower: f64,
    pub upper: f64,
    /// `None` while it is undecided.
    pub passed: Option<bool>,
}

impl SprtState {
    /// Whether the games as they were played pass the test, and fail it without the baseline's forfeits.
    pub fn rests_on_forfeits(&self) -> bool {
        self.llr >= self.upper && self.llr_without_forfeits <= self.lower
    }
}

impl Sprt {
    /// `without_forfeits` are the results if the baseline had won every game that it forfeited. A pass must hold for
    /// those too, since nobody knows how such games would have ended.
    pub fn state(&self, [played, without_forfeits]: &[Sample; 2]) -> SprtState {
        let (lower, upper) = (libm::log(self.beta / (1.0 - self.alpha)), libm::log((1.0 - self.beta) / self.alpha));
        let llr = self.llr(played);
        let llr_without_forfeits = if without_forfeits == played { llr } else { self.llr(without_forfeits) };
        let passed = if llr <= lower { Some(false) } else { (llr.min(llr_without_forfeits) >= upper).then_some(true) };
        SprtState { llr, llr_without_forfeits, lower, upper, passed }
    }

    fn llr(&self, sample: &Sample) -> f64 {
        match sample {
            Sample::Counts(counts) => self.llr_of_counts(counts),
            Sample::Scores(scores) => self.llr_of_scores(scores),
        }
    }

    /// For a normal distribution whose variance is fitted under each hypothesis. The bounds mean what they do for counts.
    fn llr_of_scores(&self, &Observations { count, games, mean, variance, plain_variance, .. }: &Observations) -> f64 {
        let expected = |elo: f64| match self.model {
            SprtModel::Logistic => expected_score(elo),
            _ => 0.5 + elo * (games * plain_variance).sqrt() / (2.0 * ELO_SCALE),
        };
        let misfit = |elo| variance + (mean - expected(elo)).powi(2);
        count / 2.0 * libm::log(misfit(self.elo0) / misfit(self.elo1))
    }

    fn llr_of_counts(&self, counts: &[f64]) -> f64 {
        if counts.iter().all(|&count| count == 0.0) {
            return 0.0;
        }
        let counts: Vec<f64> = counts.iter().map(|count| count.max(EMPTY_BIN)).collect();
        let total: f64 = counts.iter().sum();
        let shares: Vec<f64> = counts.iter().map(|count| count / total).collect();
        let (null, alternative) = (self.likeliest(&shares, self.elo0), self.likeliest(&shares, self.elo1));
        (0..counts.len()).map(|bin| counts[bin] * libm::log(alternative[bin] / null[bin])).sum()
    }

    /// The distribution that explains the shares best among those in which the first bot is this much stronger.
    fn likeliest(&self, shares: &[f64], elo: f64) -> Vec<f64> {
        let scores = bin_scores(shares.len());
        if self.model == SprtModel::Logistic {
            return constrained(shares, &scores.map(|score| score - expected_score(elo)).collect::<Vec<_>>());
        }
        let target = games_per_count(shares.len()).sqrt() * elo / (2.0 * ELO_SCALE);
        let mut fitted = vec![1.0 / shares.len() as f64; shares.len()];
        for _ in 0..50 {
            let (mean, variance) = moments(&fitted);
            let offset =
                |score: f64| score - 0.5 - target * variance.sqrt() / 2.0 * (1.0 + (score - mean).powi(2) / variance);
            let offsets: Vec<f64> = scores.clone().map(offset).collect();
            // With offsets of one sign no distribution has the mean 0, and the last one is the nearest.
            if offsets.iter().all(|&offset| offset <= 0.0) || offsets.iter().all(|&offset| offset >= 0.0) {
                break;
            }
            let last = std::mem::replace(&mut fitted, constrained(shares, &offsets));
            if last.iter().zip(&fitted).all(|(last, fitted)| (last - fitted).abs() < 1e-10) {
                break;
            }
        }
        fitted
    }
}

/// The likeliest distribution under which the offsets have the mean 0, by bisection on its Lagrange multiplier.
fn constrained(shares: &[f64], offsets: &[f64]) -> Vec<f64> {
    let tilted =
        |multiplier: f64| shares.iter().zip(offsets).map(move |(share, offset)| share / (1.0 + multiplier * offset));
    let mut low = -1.0 / offsets.iter().copied().fold(f64::MIN, f64::max);
    let mut high = -1.0 / offsets.iter().copied().fold(f64::MAX, f64::min);
    for _ in 0..56 {
        let middle = low.midpoint(high);
        let mean: f64 = tilted(middle).zip(offsets).map(|(share, offset)| share * offset).sum();
        *if mean > 0.0 { &mut low } else { &mut high } = middle;
    }
    tilted(low.midpoint(high)).collect()
}
