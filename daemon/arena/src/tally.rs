//! The running totals of a match. Their size does not depend on the number of games.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    Cause, PairResult, Plan,
    statistics::{Estimate, Rating, SprtState, Z, ratings},
};

/// The most points in the curve of a match's course.
const MAX_SAMPLES: usize = 256;

/// One bot's results, against one opponent or all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The pairs in which it scored 0, 1/4, 1/2, 3/4 and 1.
    pub pentanomial: [u64; 5],
    pub forfeits: BTreeMap<Cause, u64>,
    /// The sum over the pairs of the points won, and of their squares.
    points: [f64; 2],
}

impl Score {
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// From 0 to 1; a half before any game.
    pub fn share(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64 }
    }

    pub fn estimate(&self) -> Estimate {
        Estimate::new(&self.pentanomial)
    }

    /// The points won less those lost for each game, and half the width of its 95 % interval.
    pub fn points_per_game(&self) -> (f64, f64) {
        let pairs = (self.games() / 2).max(1) as f64;
        let mean = self.points[0] / pairs;
        (mean / 2.0, Z * ((self.points[1] / pairs - mean * mean).max(0.0) / pairs).sqrt() / 2.0)
    }

    /// For each game of a pair, the points that the bot won and the cause of the loser's forfeit.
    fn add(&mut self, games: [(i64, Option<Cause>); 2]) {
        for (points, forfeit) in games {
            *[&mut self.losses, &mut self.draws, &mut self.wins][(points.signum() + 1) as usize] += 1;
            if let Some(cause) = forfeit.filter(|_| points < 0) {
                *self.forfeits.entry(cause).or_default() += 1;
            }
        }
        self.pentanomial[(games[0].0.signum() + games[1].0.signum() + 2) as usize] += 1;
        let points = games[0].0 as f64 + games[1].0 as f64;
        self.points = [self.points[0] + points, self.points[1] + points * points];
    }
}

/// How a match stood after some pairs.
pub(crate) struct Sample {
    pub(crate) pairs: u64,
    pub(crate) ratings: Vec<Rating>,
    pub(crate) llr: Option<f64>,
}

pub struct Tally {
    plan: Arc<Plan>,
    pairings: Vec<[usize; 2]>,
    pairs: u64,
    totals: Vec<Score>,
    /// `against[bot][opponent]`.
    against: Vec<Vec<Score>>,
    sprt: Option<SprtState>,
    samples: Vec<Sample>,
    /// The pairs between two samples. It doubles whenever there are too many.
    stride: u64,
}

impl Tally {
    pub fn new(plan: &Arc<Plan>) -> Self {
        let (totals, pairings) = (vec![Score::default(); plan.bots.len()], plan.pairings());
        let (against, stride) = (vec![totals.clone(); totals.len()], pairings.len() as u64);
        let sprt = plan.sprt.map(|sprt| sprt.state(&[0; 5]));
        Self { plan: plan.clone(), pairings, pairs: 0, totals, against, sprt, samples: Vec::new(), stride }
    }

    pub fn add(&mut self, result: &PairResult) {
        for (bot, opponent, sign) in self.seats(result.pair) {
            let [first, second] = &result.contests;
            let games = [(first, sign), (second, -sign)];
            let games =
                games.map(|(contest, sign)| (sign * contest.points, contest.forfeit.as_ref().map(|fault| fault.cause)));
            self.totals[bot].add(games);
            self.against[bot][opponent].add(games);
        }
        self.pairs += 1;
        self.sprt = self.plan.sprt.map(|sprt| sprt.state(&self.totals[0].pentanomial));
        if self.pairs.is_multiple_of(self.stride) {
            self.samples.push(self.sample());
        }
        if self.samples.len() == MAX_SAMPLES {
            self.stride *= 2;
            self.samples.retain(|sample| sample.pairs.is_multiple_of(self.stride));
        }
    }

    /// Each bot of a pair with its opponent, and 1 if it is White in the first game.
    fn seats(&self, pair: u64) -> [(usize, usize, i64); 2] {
        let [first, second] = self.bots_of(pair);
        [(first, second, 1), (second, first, -1)]
    }

    /// White and Black in the pair's first game.
    pub(crate) fn bots_of(&self, pair: u64) -> [usize; 2] {
        self.pairings[self.plan.pairing(pair)]
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn pairs(&self) -> u64 {
        self.pairs
    }

    pub fn is_complete(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.passed.is_some())
            || self.plan.pairs().is_some_and(|pairs| self.pairs >= pairs)
    }

    pub fn totals(&self) -> &[Score] {
        &self.totals
    }

    pub fn against(&self, bot: usize) -> &[Score] {
        &self.against[bot]
    }

    /// The test of the first bot.
    pub fn sprt(&self) -> Option<SprtState> {
        self.sprt
    }

    /// Each bot's Elo above the average of the others.
    pub fn ratings(&self) -> Vec<Rating> {
        if let [_, _] = &self.totals[..] {
            let of = |estimate: Estimate| Rating { elo: estimate.elo, error: estimate.elo_error };
            return self.totals.iter().map(|score| of(score.estimate())).collect();
        }
        let results =
            self.pairings.iter().map(|&[first, second]| ([first, second], self.against[first][second].pentanomial));
        ratings(self.totals.len(), &results.collect::<Vec<_>>())
    }

    /// How it stands now.
    pub(crate) fn sample(&self) -> Sample {
        Sample { pairs: self.pairs, ratings: self.ratings(), llr: self.sprt.map(|sprt| sprt.llr) }
    }

    pub(crate) fn samples(&self) -> &[Sample] {
        &self.samples
    }
}
