//! Random draws that are the same on every CPU and in every release.
//!
//! Published tables name their seed, so nothing here may change: that is why the samplers are our own, and use only
//! the generator's raw output, IEEE arithmetic and `libm`.

use libm::{exp, log, log1p};
use spielwerk_games::Rng;

/// Below this mean, inversion is quicker than rejection, which needs a mean of at least 10.
const INVERSION_MEAN: f64 = 20.0;

/// One of a seed's independent streams, derived as the published tables need it.
pub(crate) fn stream(seed: u64, number: u64) -> Rng {
    // Half the state comes from the seed and half from both, so no two streams start alike.
    let first = scramble(seed);
    let second = scramble(first ^ number);
    Rng::from_state([scramble(second), first, second, scramble(first.wrapping_add(second))])
}

/// Uniform strictly between 0 and 1.
fn fraction(rng: &mut Rng) -> f64 {
    ((rng.word() >> 12) as f64 + 0.5) * f64::EPSILON
}

/// The successes in `trials` trials of probability `p`.
#[inline]
pub(crate) fn binomial(rng: &mut Rng, trials: u64, p: f64) -> u64 {
    if trials == 0 || p <= 0.0 {
        0
    } else if p >= 1.0 {
        trials
    } else if p > 0.5 {
        trials - rarer_outcomes(rng, trials as f64, 1.0 - p)
    } else {
        rarer_outcomes(rng, trials as f64, p)
    }
}

fn rarer_outcomes(rng: &mut Rng, n: f64, p: f64) -> u64 {
    (if n * p < INVERSION_MEAN { by_inversion(rng, n, p) } else { by_rejection(rng, n, p) }) as u64
}

fn by_inversion(rng: &mut Rng, n: f64, p: f64) -> f64 {
    let odds = p / (1.0 - p);
    loop {
        let mut rest = fraction(rng);
        // No success has a probability of at least 1 - np, which often spares the logarithm.
        if rest <= 1.0 - n * p {
            return 0.0;
        }
        let (mut k, mut probability) = (0.0, none_in(n, p));
        // Rounding can leave a sliver of `rest` beyond the last count; then the draw is repeated.
        while probability > 0.0 {
            if rest <= probability {
                return k;
            }
            rest -= probability;
            probability *= (n - k) * odds / (k + 1.0);
            k += 1.0;
        }
    }
}

/// Transformed rejection with a squeeze: Wolfgang Hörmann's algorithm BTRS of 1993, with its constants.
fn by_rejection(rng: &mut Rng, n: f64, p: f64) -> f64 {
    let deviation = (n * p * (1.0 - p)).sqrt();
    let b = 1.15 + 2.53 * deviation;
    let a = -0.0873 + 0.0248 * b + 0.01 * p;
    let squeeze = 0.92 - 4.2 / b;
    loop {
        let (u, v) = (fraction(rng) - 0.5, fraction(rng));
        let margin = 0.5 - u.abs();
        let x = (2.0 * a / margin + b) * u + n * p + 0.5;
        if x < 0.0 || x >= n + 1.0 {
            continue;
        }
        let k = x as i64 as f64;
        if margin >= 0.07 && v <= squeeze {
            return k;
        }
        let height = v * (2.83 + 5.1 / b) * deviation / (a / (margin * margin) + b);
        if height <= probability_ratio(n, p, k, ((n + 1.0) * p) as i64 as f64) {
            return k;
        }
    }
}

/// SplitMix64's output function.
fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// P(k) / P(mode). Near the mode a product is quicker than logarithms, and 32 factors below 10^9 cannot overflow.
fn probability_ratio(n: f64, p: f64, k: f64, mode: f64) -> f64 {
    let steps = (k - mode).abs();
    if steps > 32.0 {
        return exp(log_probability_ratio(n, p, k, mode));
    }
    let (odds, mut count, mut rise, mut fall) = (p / (1.0 - p), k.min(mode), 1.0, 1.0);
    for _ in 0..steps as u32 {
        rise *= (n - count) * odds;
        count += 1.0;
        fall *= count;
    }
    if k > mode { rise / fall } else { fall / rise }
}

/// (1 - p)^n. Squaring is quicker than logarithms, but its error grows with n.
fn none_in(n: f64, p: f64) -> f64 {
    if n >= 1024.0 {
        return exp(n * log1p(-p));
    }
    let (mut power, mut square) = (1.0, 1.0 - p);
    for bit in 0..10 {
        power *= [1.0, square][n as usize >> bit & 1];
        square *= square;
    }
    power
}

/// ln(P(k) / P(mode)), arranged so that nothing large cancels even in 10^9 trials.
fn log_probability_ratio(n: f64, p: f64, k: f64, mode: f64) -> f64 {
    let step = k - mode;
    step * log((n - k + 1.0) * p / ((k + 1.0) * (1.0 - p)))
        - (mode + 0.5) * log1p(step / (mode + 1.0))
        - (n - mode + 0.5) * log1p(-step / (n - mode + 1.0))
        + (stirling_error(mode) + stirling_error(n - mode) - stirling_error(k) - stirling_error(n - k))
}

/// ln(k!) less Stirling's formula for it, taken at k + 1.
fn stirling_error(k: f64) -> f64 {
    let x = k + 1.0;
    if x < 16.0 {
        return libm::lgamma(x) - ((x - 0.5) * log(x) - x + 0.5 * log(std::f64::consts::TAU));
    }
    let inverse = 1.0 / x;
    let square = inverse * inverse;
    (1.0 / 12.0 - (1.0 / 360.0 - (1.0 / 1260.0 - square / 1680.0) * square) * square) * inverse
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::goals::Goals;

    const CASES: [(usize, f64); 9] = [
        (1, 0.3),
        (7, 0.9),
        (39, 0.5),
        (41, 0.5),
        (1000, 0.021),
        (1000, 0.7),
        (BILLION, 3e-9),
        (BILLION, 4e-8),
        (BILLION, 0.4),
    ];
    const BILLION: usize = 1_000_000_000;

    fn distribution(trials: usize, p: f64) -> Goals {
        let mut exact = Goals::default();
        exact.set(trials, p, 1e-15);
        exact
    }

    #[test]
    fn binomial_draws_pass_a_chi_square_test() {
        const DRAWS: f64 = 400_000.0;
        for (trials, p) in CASES {
            let (exact, mut rng) = (distribution(trials, p), stream(1, trials as u64));
            let mut seen = vec![0.0; exact.probabilities.len()];
            for _ in 0..DRAWS as usize {
                seen[binomial(&mut rng, trials as u64, p) as usize - exact.fewest] += 1.0;
            }
            let (mut chi_square, mut bins, mut observed, mut expected) = (0.0, 0.0_f64, 0.0, 0.0);
            for (seen, probability) in seen.iter().zip(&exact.probabilities) {
                (observed, expected) = (observed + seen, expected + probability * DRAWS);
                if expected > 200.0 {
                    chi_square += (observed - expected) * (observed - expected) / expected;
                    (bins, observed, expected) = (bins + 1.0, 0.0, 0.0);
                }
            }
            assert!(chi_square < bins + 4.0 * (2.0 * bins).sqrt(), "{trials} x {p}: {chi_square} in {bins} bins");
        }
    }

    #[test]
    fn the_rejection_step_knows_the_true_probabilities() {
        for (trials, p) in CASES {
            let (exact, mode) = (distribution(trials, p), ((trials + 1) as f64 * p) as usize);
            for k in exact.fewest..=exact.most() {
                let ratio = log(probability_ratio(trials as f64, p, k as f64, mode as f64));
                assert!((ratio - log(exact.exactly(k) / exact.exactly(mode))).abs() < 1e-9, "{k} of {trials} x {p}");
            }
        }
    }
}
