//! The mean of values that have no fixed range, such as points a game.

use super::counts::Z;

/// A cube makes the tail long, so it takes this many observations before the sample's variance is trusted.
const ENOUGH: f64 = 500.0;
/// The largest value that is reckoned with before a larger one has been seen.
const LEAST_REACH: f64 = 1.0;

/// A few values understate their variance, as they do in Student's t, and the first ones say nothing of it.
pub(super) fn small_sample_variance(variance: f64, count: f64) -> f64 {
    variance * (1.0 + 4.0 / count) + 0.5 / (count * count)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    count: f64,
    sum: f64,
    squares: f64,
    /// The largest size of a value so far.
    reach: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        (self.count, self.sum, self.squares) = (self.count + 1.0, self.sum + value, self.squares + value * value);
        self.reach = self.reach.max(value.abs());
    }

    pub fn count(&self) -> f64 {
        self.count
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    pub fn variance(&self) -> f64 {
        (self.squares / self.count.max(1.0) - self.mean() * self.mean()).max(0.0)
    }

    /// As [`error`](Self::error), for values without a long tail.
    pub fn error_if_normal(&self, independent_share: f64) -> f64 {
        let count = (self.count * independent_share).max(1.0);
        Z * (small_sample_variance(self.variance(), count) / count).sqrt()
    }

    /// Half the width of the mean's 95 % interval, if that share of the values is independent. As with counted
    /// scores, a small sample is taken as if the largest gain and loss were yet to come.
    pub fn error(&self, independent_share: f64) -> f64 {
        let (count, reach) = ((self.count * independent_share).max(1.0), self.reach.max(LEAST_REACH));
        let doubt = (1.0 - count / ENOUGH).max(if self.variance() == 0.0 { 1.0 } else { 0.0 });
        let allowance = 2.0 * doubt * (reach * reach + self.mean() * self.mean()) / count;
        Z * ((self.variance() + allowance) / count).sqrt()
    }
}
