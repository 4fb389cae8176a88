//! The binomial distribution of one side's goals.

/// Goal counts this much rarer than the commonest would not occur once in a trillion of the largest tournaments.
pub(crate) const NEGLIGIBLE: f64 = 1e-30;

#[derive(Clone, Debug, Default)]
pub(crate) struct Goals {
    /// The goal count at which the two lists start.
    pub fewest: usize,
    pub probabilities: Vec<f64>,
    tails: Vec<f64>,
}

impl Goals {
    /// Leaves out the counts whose probability is below `cutoff` times the greatest.
    ///
    /// Working outward from the mode, nothing underflows that matters, and plain arithmetic is the same on every CPU.
    pub(crate) fn set(&mut self, chances: usize, leak: f64, cutoff: f64) {
        let mode = (((chances + 1) as f64 * leak) as usize).min(chances);
        let (weights, odds) = (&mut self.probabilities, leak / (1.0 - leak));
        let step_up = |goals: usize| (chances - goals) as f64 * odds / (goals + 1) as f64;
        let multiply = |weight: &mut f64, ratio: f64| {
            *weight *= ratio;
            (*weight > cutoff).then_some(*weight)
        };
        weights.clear();
        weights.extend((0..mode).rev().map(|goals| 1.0 / step_up(goals)).scan(1.0, multiply));
        weights.reverse();
        self.fewest = mode - weights.len();
        weights.push(1.0);
        weights.extend((mode..chances).map(step_up).scan(1.0, multiply));

        self.tails.resize(weights.len(), 0.0);
        let mut total = 0.0;
        for (tail, weight) in self.tails.iter_mut().zip(weights.iter()).rev() {
            total += weight;
            *tail = total;
        }
        weights.iter_mut().chain(&mut self.tails).for_each(|weight| *weight /= total);
    }

    pub(crate) fn most(&self) -> usize {
        self.fewest + self.probabilities.len() - 1
    }

    pub(crate) fn exactly(&self, goals: usize) -> f64 {
        self.probabilities.get(goals.wrapping_sub(self.fewest)).copied().unwrap_or(0.0)
    }

    pub(crate) fn at_least(&self, goals: usize) -> f64 {
        self.tails.get(goals.saturating_sub(self.fewest)).copied().unwrap_or(0.0)
    }

    /// The probability of no further goal for a side that has reached `goals`.
    pub(crate) fn ends_at(&self, goals: usize) -> f64 {
        if goals >= self.most() { 1.0 } else { self.exactly(goals) / self.at_least(goals) }
    }

    /// The mean of `value` over the goal count.
    pub(crate) fn mean_of(&self, value: impl Fn(usize) -> f64) -> f64 {
        self.probabilities.iter().zip(self.fewest..).map(|(probability, goals)| probability * value(goals)).sum()
    }
}
