//! The mean and the spread of counted scores.

/// The standard errors in half a 95 % interval.
pub(super) const Z: f64 = 1.959_964;
/// Elo for each unit of log-odds.
pub(super) const ELO_SCALE: f64 = 400.0 / std::f64::consts::LN_10;
/// The observations from which on a sample's variance is taken as it is, and how many of them must differ from the
/// commonest.
const ENOUGH: f64 = 150.0;
const ENOUGH_UNUSUAL: f64 = 30.0;

/// The score, from 0 to 1, of each count.
pub(super) fn bin_scores(bins: usize) -> impl Iterator<Item = f64> + Clone {
    (0..bins).map(move |bin| bin as f64 / (bins - 1) as f64)
}

/// The games that one count stands for.
pub(super) fn games_per_count(bins: usize) -> f64 {
    (bins / 2) as f64
}

/// The mean and the variance of the score.
pub(super) fn moments(counts: &[f64]) -> (f64, f64) {
    let (total, scored) = (counts.iter().sum::<f64>(), bin_scores(counts.len()).zip(counts));
    let mean = scored.clone().map(|(score, count)| score * count).sum::<f64>() / total;
    (mean, scored.map(|(score, count)| (score - mean) * (score - mean) * count).sum::<f64>() / total)
}

/// Results that are all alike would give an infinite Elo. They are taken with a quarter of a count more at each end.
pub(super) fn softened(counts: &[f64]) -> Vec<f64> {
    let alike = counts.iter().filter(|&&count| count > 0.0).count() < 2;
    let extra = |bin| if alike && (bin == 0 || bin == counts.len() - 1) { 0.25 } else { 0.0 };
    counts.iter().enumerate().map(|(bin, &count)| count + extra(bin)).collect()
}

/// The mean of the score, and a variance that gives honest intervals at every size.
///
/// A small sample, or one with few unusual results, tends to miss the rare ones and to understate its spread. So its
/// variance is taken as if a won and a lost count were yet to come. That allowance fades away as the sample grows.
pub(super) fn cautious_moments(counts: &[f64]) -> (f64, f64) {
    let ((mean, variance), total) = (moments(counts), counts.iter().sum::<f64>());
    let unusual = total - counts.iter().copied().fold(0.0, f64::max);
    let doubt = (1.0 - total / ENOUGH).max(1.0 - unusual / ENOUGH_UNUSUAL).max(0.0);
    // No score between 0 and 1 varies by more than a quarter.
    (mean, (variance + doubt * (mean * mean + (1.0 - mean) * (1.0 - mean)) / total).min(0.25))
}

pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-elo / ELO_SCALE))
}
