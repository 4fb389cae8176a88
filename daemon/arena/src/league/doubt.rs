//! How much doubt there is about the order of some bots, and how much of it a game would remove.
//!
//! The doubt is a weighted sum of the variances of the differences between bots. It takes the whole covariance of
//! their strengths: bots that have only met each other can be well ordered and still be misplaced as a group.

use crate::statistics::matrix::inverse;

/// What is known of a bot before its first game, as the inverse of a variance. Strengths are in log-odds.
const PRIOR: f64 = 0.3;

type Matrix = Vec<Vec<f64>>;

pub(super) struct Doubt {
    covariance: Matrix,
    /// The covariance, times the weights, times the covariance.
    leverage: Matrix,
}

impl Doubt {
    /// `known` has what the games of each pairing tell of its difference, as the inverse of a variance. `weight` says
    /// how much a pairing's difference matters, given its variance.
    pub(super) fn new(bots: usize, known: &[([usize; 2], f64)], weight: impl Fn([usize; 2], f64) -> f64) -> Self {
        let mut precision = laplacian(bots, known.iter().copied());
        (0..bots).for_each(|bot| precision[bot][bot] += PRIOR);
        let covariance = inverse(precision);
        let weights = laplacian(bots, known.iter().map(|&(pair, _)| (pair, weight(pair, across(&covariance, pair)))));
        Self { leverage: product(&covariance, &product(&weights, &covariance)), covariance }
    }

    /// How far the doubt falls with games of these two bots that tell so much.
    pub(super) fn fall(&self, pair: [usize; 2], information: f64) -> f64 {
        self.gain(pair, information) * across(&self.leverage, pair)
    }

    /// Takes such games as played, by the Sherman-Morrison formula.
    pub(super) fn observe(&mut self, pair @ [first, second]: [usize; 2], information: f64) {
        let column = |matrix: &Matrix| Vec::from_iter(matrix.iter().map(|row| row[first] - row[second]));
        let (shift, lever) = (column(&self.covariance), column(&self.leverage));
        let (gain, fall) = (self.gain(pair, information), self.fall(pair, information));
        for (row, (covariances, leverages)) in self.covariance.iter_mut().zip(&mut self.leverage).enumerate() {
            for (place, (covariance, leverage)) in covariances.iter_mut().zip(leverages).enumerate() {
                let both = shift[row] * shift[place];
                *covariance -= gain * both;
                *leverage += gain * (fall * both - shift[row] * lever[place] - lever[row] * shift[place]);
            }
        }
    }

    fn gain(&self, pair: [usize; 2], information: f64) -> f64 {
        information / (1.0 + information * across(&self.covariance, pair))
    }
}

/// For a covariance, the variance of the two bots' difference.
fn across(matrix: &Matrix, [first, second]: [usize; 2]) -> f64 {
    matrix[first][first] + matrix[second][second] - 2.0 * matrix[first][second]
}

fn laplacian(bots: usize, edges: impl Iterator<Item = ([usize; 2], f64)>) -> Matrix {
    let mut matrix = vec![vec![0.0; bots]; bots];
    for ([first, second], weight) in edges {
        for (bot, other) in [(first, second), (second, first)] {
            matrix[bot][bot] += weight;
            matrix[bot][other] -= weight;
        }
    }
    matrix
}

fn product(left: &Matrix, right: &Matrix) -> Matrix {
    let row_of = |factors: &Vec<f64>| {
        let mut sums = vec![0.0; right.len()];
        for (factor, row) in factors.iter().zip(right) {
            sums.iter_mut().zip(row).for_each(|(sum, cell)| *sum += factor * cell);
        }
        sums
    };
    left.iter().map(row_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn observing_games_is_the_same_as_having_known_them() {
        let doubt = |more| {
            let known = [([0, 1], 2.0), ([0, 2], 0.5 + more), ([1, 2], 0.0)];
            Doubt::new(3, &known, |[first, second], _| (1 + first + second) as f64)
        };
        let (mut updated, fresh) = (doubt(0.0), doubt(0.7));
        updated.observe([0, 2], 0.7);
        for pair in [[0, 1], [0, 2], [1, 2]] {
            assert!((updated.fall(pair, 0.4) / fresh.fall(pair, 0.4) - 1.0).abs() < 1e-9);
        }
    }
}
