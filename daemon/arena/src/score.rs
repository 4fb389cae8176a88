//! One bot's results, against one opponent or all.

use std::collections::BTreeMap;

use spielwerk_engine::Fault;

use crate::{
    results::Luck,
    statistics::{Estimate, Moments, Observations, Sample, independent_share},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The pairs in which it scored 0, 1/4, 1/2, 3/4 and 1.
    pub pentanomial: [u64; 5],
    /// The same, if it had lost every game that its opponent forfeited.
    without_forfeits: [u64; 5],
    pub forfeits: BTreeMap<Fault, u64>,
    /// How many earlier games each of its games has repeated, in all.
    repeats: f64,
    /// Its points a game in each pair.
    points: Moments,
    adjusted: Adjusted,
}

/// Each pair's results without the luck.
#[derive(Clone, Debug, Default, PartialEq)]
struct Adjusted {
    score: Moments,
    without_forfeits: Moments,
    points: Moments,
}

impl Score {
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// From 0 to 1; a half before any game.
    pub fn share(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64 }
    }

    /// How many games without any repeats would be as much evidence.
    pub fn independent_games(&self) -> f64 {
        self.games() as f64 * self.independent_share()
    }

    /// Counts of its pairs, scaled down to the independent observations that they are worth.
    pub fn evidence(&self, counts: [u64; 5]) -> [f64; 5] {
        counts.map(|count| count as f64 * self.independent_share())
    }

    /// What every estimate is made from: its pairs without repeats, and without the luck where that helps.
    pub fn observations(&self) -> Observations {
        self.adjusted(self.pentanomial, |adjusted| &adjusted.score).unwrap_or(self.evidence(self.pentanomial).into())
    }

    pub fn estimate(&self) -> Estimate {
        Estimate::new(self.observations())
    }

    /// What an SPRT takes: the results as they were, and if the opponent had won the games that it forfeited.
    pub(crate) fn samples(&self) -> [Sample; 2] {
        let played = self.adjusted(self.pentanomial, |adjusted| &adjusted.score);
        match played.zip(self.adjusted(self.without_forfeits, |adjusted| &adjusted.without_forfeits)) {
            Some(scores) => <[_; 2]>::from(scores).map(Sample::Scores),
            None => {
                [self.pentanomial, self.without_forfeits].map(|counts| Sample::Counts(self.evidence(counts).into()))
            }
        }
    }

    /// Its score and its points a game without the luck, each with half the width of its 95 % interval. `None` unless the
    /// luck of all its games is known.
    pub fn without_luck(&self) -> Option<[(f64, f64); 2]> {
        let Adjusted { score, points, .. } = self.complete_adjusted()?;
        Some([score, points].map(|values| (values.mean(), values.error_if_normal(self.independent_share()))))
    }

    /// The points won less those lost for each game, and half the width of its 95 % interval.
    pub fn points_per_game(&self) -> (f64, f64) {
        (self.points.mean(), self.points.error(self.independent_share()))
    }

    /// For each game of a pair, the points that the bot won and the cause of the loser's forfeit. `repeats` is how
    /// many earlier games the two repeat.
    pub fn add(&mut self, games: [(i64, Option<Fault>); 2], repeats: f64) {
        for (points, forfeit) in games {
            *[&mut self.losses, &mut self.draws, &mut self.wins][(points.signum() + 1) as usize] += 1;
            if let Some(cause) = forfeit.filter(|_| points < 0) {
                *self.forfeits.entry(cause).or_default() += 1;
            }
        }
        let bin = |[first, second]: [i64; 2]| (first + second + 2) as usize;
        self.pentanomial[bin(games.map(|(points, _)| points.signum()))] += 1;
        self.without_forfeits[bin(games.map(|(points, forfeit)| forfeit.map_or(points.signum(), |_| -1)))] += 1;
        self.points.add((games[0].0 as f64).midpoint(games[1].0 as f64));
        self.repeats += repeats;
    }

    /// Takes the same pair as [`add`](Self::add), with the bot's luck in each game.
    pub fn add_luck(&mut self, games: [(i64, Option<Fault>); 2], luck: [Luck; 2]) {
        let mean = |value: &dyn Fn((i64, Option<Fault>), Luck) -> f64| {
            value(games[0], luck[0]).midpoint(value(games[1], luck[1]))
        };
        let score = |sign: i64, luck: Luck| (sign + 1) as f64 / 2.0 - f64::from(luck.score);
        let Adjusted { score: scores, without_forfeits, points } = &mut self.adjusted;
        scores.add(mean(&|(points, _), luck| score(points.signum(), luck)));
        without_forfeits.add(mean(&|(points, forfeit), luck| score(forfeit.map_or(points.signum(), |_| -1), luck)));
        points.add(mean(&|(points, _), luck| points as f64 - f64::from(luck.points)));
    }

    fn complete_adjusted(&self) -> Option<&Adjusted> {
        (self.games() > 0 && 2.0 * self.adjusted.score.count() == self.games() as f64).then_some(&self.adjusted)
    }

    fn adjusted(&self, counts: [u64; 5], scores: fn(&Adjusted) -> &Moments) -> Option<Observations> {
        let scores = scores(self.complete_adjusted()?);
        Observations::from(self.evidence(counts)).without_luck(scores.mean(), scores.variance())
    }

    fn independent_share(&self) -> f64 {
        independent_share(self.games(), self.repeats)
    }
}
