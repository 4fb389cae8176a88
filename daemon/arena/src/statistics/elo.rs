//! Elo and its interval, for one bot against another.

use super::{
    counts::{ELO_SCALE, Z},
    observations::Observations,
};

/// How much stronger one side is. Each error is half the width of a 95 % interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub elo: f64,
    pub elo_error: f64,
    pub normalized_elo: f64,
    pub normalized_elo_error: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

impl Estimate {
    pub fn new(Observations { count: total, games, mean, variance, plain_variance, .. }: Observations) -> Self {
        let standard_error = (variance / total).sqrt();
        // An interval that reaches a perfect score ends a little short of it.
        let edge = 0.01 / (total + 1.0);
        let elo = |score: f64| {
            let score = score.clamp(edge, 1.0 - edge);
            ELO_SCALE * libm::log(score / (1.0 - score))
        };
        Self {
            elo: elo(mean),
            elo_error: (elo(mean + Z * standard_error) - elo(mean - Z * standard_error)) / 2.0,
            normalized_elo: 2.0 * ELO_SCALE * (mean - 0.5) / (games * plain_variance).sqrt(),
            normalized_elo_error: 2.0 * ELO_SCALE * Z * standard_error / (games * plain_variance).sqrt(),
            los: libm::erfc((0.5 - mean) / standard_error / std::f64::consts::SQRT_2) / 2.0,
        }
    }
}
