//! Ratings for a whole tournament: those under which its results are likeliest.

use super::{
    counts::{ELO_SCALE, Z, expected_score},
    matrix::inverse,
    observations::Observations,
};

/// The weight of a pairing that has not been played. It only keeps bots that nothing connects from drifting apart.
const UNPLAYED: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// Above the average of the other bots.
    pub elo: f64,
    /// Half the width of a 95 % interval.
    pub error: f64,
}

struct Pairing {
    bots: [usize; 2],
    pairs: f64,
    mean: f64,
    variance: f64,
}

/// `results` has those of each pairing's first bot, such as its pentanomial counts. The pairings connect all the bots.
pub fn ratings(bots: usize, results: &[([usize; 2], impl Into<Observations> + Copy)]) -> Vec<Rating> {
    // What keeps a clean sweep finite is shared among a bot's opponents. Else it would pull all ratings together.
    let opponents = (2 * results.len()).div_ceil(bots).max(1) as f64;
    let pairing = |&(bots, observations): &([usize; 2], _)| {
        let Observations { count, added, mean, variance, .. } = Into::into(observations);
        let pairs = if count == added { UNPLAYED } else { count - added + added / opponents };
        Pairing { bots, pairs, mean: 0.5 + (mean - 0.5) * count / pairs, variance }
    };
    let pairings: Vec<Pairing> = results.iter().map(pairing).collect();
    let (mut elos, mut sensitivity) = (vec![0.0; bots], Vec::new());
    // Newton's method, with its steps held short while the ratings are far off.
    for _ in 0..100 {
        let mut surplus = vec![0.0; bots];
        // Ones everywhere pin the average, which the results leave open.
        let mut slope = vec![vec![1.0; bots]; bots];
        for &Pairing { bots: [first, second], pairs, mean, .. } in &pairings {
            let expected = expected_score(elos[first] - elos[second]);
            for (bot, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
                surplus[bot] += sign * pairs * (mean - expected);
                slope[bot][bot] += pairs * expected * (1.0 - expected);
                slope[bot][other] -= pairs * expected * (1.0 - expected);
            }
        }
        sensitivity = inverse(slope);
        let steps: Vec<f64> =
            sensitivity.iter().map(|row| row.iter().zip(&surplus).map(|(a, b)| a * b).sum()).collect();
        let longest = steps.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        elos.iter_mut().zip(steps).for_each(|(elo, step)| *elo += ELO_SCALE * step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    // The elos average 0, so the others' average lies this much further away.
    let stretch = bots as f64 / (bots - 1) as f64;
    // A score with the mean p varies by p(1 - p) at most, however few games have shown it.
    let variances = Vec::from_iter(pairings.iter().map(|pairing| {
        let expected = expected_score(elos[pairing.bots[0]] - elos[pairing.bots[1]]);
        let most = |mean: f64| mean * (1.0 - mean);
        pairing.variance.min(most(expected).max(most(pairing.mean)))
    }));
    let rating = |(elo, row): (f64, Vec<f64>)| {
        let spread = |(pairing, variance): (&Pairing, &f64)| {
            pairing.pairs * variance * (row[pairing.bots[0]] - row[pairing.bots[1]]).powi(2)
        };
        Rating {
            elo: stretch * elo,
            error: stretch * Z * ELO_SCALE * pairings.iter().zip(&variances).map(spread).sum::<f64>().sqrt(),
        }
    };
    elos.into_iter().zip(sensitivity).map(rating).collect()
}

#[cfg(test)]
mod tests {
    use super::{super::elo::Estimate, *};

    #[test]
    fn two_bots_get_the_usual_elo_and_error() {
        let counts = [332.0, 433.0, 498.0, 333.0, 334.0];
        let (rating, usual) = (ratings(2, &[([0, 1], counts)])[0], Estimate::new(counts.into()));
        assert!((rating.elo - usual.elo).abs() < 1e-6 && (rating.error - usual.elo_error).abs() < 0.02, "{rating:?}");
    }

    #[test]
    fn a_chain_of_three_to_one_scores_adds_up() {
        let (step, three_to_one) = (400.0 * 3f64.log10(), [100.0, 0.0, 0.0, 0.0, 300.0]);
        let found =
            ratings(3, &[([0, 1], three_to_one), ([1, 2], three_to_one), ([0, 2], [40.0, 0.0, 0.0, 0.0, 360.0])]);
        for (rating, expected) in found.iter().zip([1.5 * step, 0.0, -1.5 * step]) {
            assert!((rating.elo - expected).abs() < 1e-6, "{found:?}");
        }
    }

    #[test]
    fn clean_sweeps_and_missing_games_stay_finite() {
        let found = ratings(
            3,
            &[([0, 1], [0.0, 0.0, 0.0, 0.0, 5000.0]), ([0, 2], [0.0; 5]), ([1, 2], [0.0, 0.0, 0.0, 0.0, 5000.0])],
        );
        assert!(found.iter().all(|rating| rating.elo.is_finite() && rating.error.is_finite()), "{found:?}");
        assert!(found[0].elo > found[1].elo && found[1].elo > found[2].elo);
    }
}
