//! One bot's results, against one opponent or all.

use std::collections::BTreeMap;

use spielwerk_engine::Fault;

use crate::statistics::{Estimate, Moments, independent_share};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The pairs in which it scored 0, 1/4, 1/2, 3/4 and 1.
    pub pentanomial: [u64; 5],
    /// The same, if it had lost every game that its opponent forfeited.
    pub(crate) without_forfeits: [u64; 5],
    pub forfeits: BTreeMap<Fault, u64>,
    /// How many earlier games each of its games has repeated, in all.
    repeats: f64,
    /// Its points a game in each pair.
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

    /// Counts of its pairs, scaled down to the independent observations that they are worth. Every statistic takes these.
    pub fn evidence(&self, counts: [u64; 5]) -> [f64; 5] {
        counts.map(|count| count as f64 * self.independent_share())
    }

    pub fn estimate(&self) -> Estimate {
        Estimate::new(&self.evidence(self.pentanomial))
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

    fn independent_share(&self) -> f64 {
        independent_share(self.games(), self.repeats)
    }
}
