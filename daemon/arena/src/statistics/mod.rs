//! Match statistics, as fishtest, OpenBench and fastchess compute them.
//!
//! Counts run from worst to best: five for pairs of games, or three for single ones. Every result is finite.

mod elo;
mod ratings;
mod sprt;

pub use elo::Estimate;
pub use ratings::Rating;
pub(crate) use ratings::ratings;
pub use sprt::{Model, Sprt, SprtState};

/// The standard errors in half a 95 % interval.
pub(crate) const Z: f64 = 1.959_964;
/// Elo for each unit of log-odds.
const ELO_SCALE: f64 = 400.0 / std::f64::consts::LN_10;

/// The score, from 0 to 1, of each count.
fn bin_scores(bins: usize) -> impl Iterator<Item = f64> + Clone {
    (0..bins).map(move |bin| bin as f64 / (bins - 1) as f64)
}

/// The games that one count stands for.
fn games_per_count(bins: usize) -> f64 {
    (bins / 2) as f64
}

/// The mean and the variance of the score.
fn moments(weights: &[f64]) -> (f64, f64) {
    let (total, scored) = (weights.iter().sum::<f64>(), bin_scores(weights.len()).zip(weights));
    let mean = scored.clone().map(|(score, weight)| score * weight).sum::<f64>() / total;
    (mean, scored.map(|(score, weight)| (score - mean) * (score - mean) * weight).sum::<f64>() / total)
}

/// Results that are all alike have no variance, and would give infinite or falsely certain figures. They are taken with
/// a quarter of a count more at each end.
fn softened(counts: &[u64]) -> Vec<f64> {
    let alike = counts.iter().filter(|&&count| count > 0).count() < 2;
    let extra = |bin| if alike && (bin == 0 || bin == counts.len() - 1) { 0.25 } else { 0.0 };
    counts.iter().enumerate().map(|(bin, &count)| count as f64 + extra(bin)).collect()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-elo / ELO_SCALE))
}
