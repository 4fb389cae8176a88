//! SPSA, for any numeric options of a bot: each pair of games sets the values, nudged at random, against the values
//! nudged the opposite way, and the values follow the winner.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use spielwerk_games::{Rng, options::Settings};

/// The values change once a round, and a run has this many unless it has fewer pairs.
pub const ROUNDS: u64 = 250;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub value: f64,
    pub min: f64,
    pub max: f64,
    pub is_whole: bool,
    /// How far the value is nudged each way. It should be enough to matter in a game.
    pub nudge: f64,
}

impl Parameter {
    /// A parameter that is nudged by a tenth of its range.
    pub fn new(name: impl Into<String>, value: f64, [min, max]: [f64; 2], is_whole: bool) -> Self {
        Self { name: name.into(), value, min, max, is_whole, nudge: ((max - min) / 10.0).max(is_whole.into()) }
    }

    /// The option at this value: within bounds, and without digits that are far finer than the nudge.
    fn setting(&self, value: f64) -> (String, Value) {
        let scale = libm::exp10(libm::ceil(2.0 - libm::log10(self.nudge)).clamp(0.0, 15.0));
        let value = match self.is_whole {
            true => (value.clamp(self.min, self.max).round() as i64).into(),
            // Adding 0 turns -0 into 0.
            false => (((value * scale).round() / scale).clamp(self.min, self.max) + 0.0).into(),
        };
        (self.name.clone(), value)
    }
}

/// A run, which can be saved between two rounds. The same seed and results give the same values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spsa {
    pub parameters: Vec<Parameter>,
    pub seed: u64,
    /// The pairs of games in the whole run.
    pub pairs: u64,
    /// The rounds that are done.
    pub round: u64,
}

impl Spsa {
    pub fn new(parameters: Vec<Parameter>, pairs: u64, seed: u64) -> Self {
        Self { parameters, seed, pairs, round: 0 }
    }

    pub fn rounds(&self) -> u64 {
        self.pairs.min(ROUNDS)
    }

    pub fn is_done(&self) -> bool {
        self.round >= self.rounds()
    }

    pub fn values(&self) -> Settings {
        self.parameters.iter().map(|parameter| parameter.setting(parameter.value)).collect()
    }

    /// The numbers of the next round's pairs. The run must not be done.
    pub fn next_pairs(&self) -> Range<u64> {
        self.round * self.pairs / self.rounds()..(self.round + 1) * self.pairs / self.rounds()
    }

    /// The options of the two players in one of the next round's pairs.
    pub fn players(&self, pair: u64) -> [Settings; 2] {
        [1.0, -1.0].map(|way| {
            let nudged = |(it, sign): (&Parameter, f64)| it.setting(it.value + way * sign * it.nudge);
            self.parameters.iter().zip(self.signs(pair)).map(nudged).collect()
        })
    }

    /// Ends a round, given for each of its pairs the first player's points in both games. A win is 1 and a loss -1.
    pub fn update(&mut self, points: &[f64]) {
        let mut gains = vec![0.0; self.parameters.len()];
        for (pair, points) in self.next_pairs().zip(points) {
            gains.iter_mut().zip(self.signs(pair)).for_each(|(gain, sign)| *gain += sign * points);
        }
        // A round of few games says little, and so moves the values less.
        let (pairs, left) = (points.len() as f64, 1.0 - self.round as f64 / self.rounds() as f64);
        let rate = 3.0 * left * (pairs / 400.0).sqrt().min(1.5);
        for (it, gain) in self.parameters.iter_mut().zip(gains) {
            let step = (rate * gain / (2.0 * pairs)).clamp(-1.0, 1.0);
            it.value = (it.value + step * it.nudge).clamp(it.min, it.max);
        }
        self.round += 1;
    }

    /// A pair's dice may come from the stream of its number, so the nudges come from that number's complement.
    fn signs(&self, pair: u64) -> impl Iterator<Item = f64> + use<> {
        let mut rng = Rng::new(self.seed, !pair);
        std::iter::repeat_with(move || rng.below(2) as f64 * 2.0 - 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_top_of_a_noisy_hill_within_the_bounds() {
        let parameters = vec![
            Parameter::new("whole", 10.0, [0.0, 100.0], true),
            Parameter::new("tiny", 0.009, [0.0, 0.01], false),
            Parameter::new("bounded", 0.0, [-1.0, 1.0], false),
        ];
        let strength = |options: &Settings| {
            let off = |name: &str, best: f64, range: f64| ((options[name].as_f64().unwrap() - best) / range).powi(2);
            -off("whole", 70.0, 100.0) - off("tiny", 0.003, 0.01) - off("bounded", 1.5, 2.0)
        };
        let mut spsa = Spsa::new(parameters, 20_001, 1);
        while !spsa.is_done() {
            let play = |pair| {
                let ([first, second], mut rng) = (spsa.players(pair), Rng::new(9, pair));
                let lead = strength(&first) - strength(&second);
                (0..2).map(|_| if rng.unit() < 0.5 + lead / 2.0 { 1.0 } else { -1.0 }).sum()
            };
            spsa.update(&Vec::from_iter(spsa.next_pairs().map(play)));
        }
        let values = spsa.values();
        assert!((62..=78).contains(&values["whole"].as_i64().unwrap()), "{values:?}");
        assert!((0.0022..0.0038).contains(&values["tiny"].as_f64().unwrap()), "{values:?}");
        assert!((0.85..=1.0).contains(&values["bounded"].as_f64().unwrap()), "{values:?}");
    }
}
