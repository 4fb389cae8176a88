//! Who plays next.
//!
//! A round robin plays the pairings that are furthest behind. Otherwise the next pair of games is the one that is
//! expected to remove the most doubt from the order: bots that could still swap places with others play most, and they
//! play opponents of their own strength, since a foregone result tells nothing.

use std::{collections::BTreeSet, f64::consts::LN_10};

use super::{
    ladder::Ladder,
    store::{Standing, VersionId},
};
use crate::score::Score;

/// Strengths are in log-odds here.
const PER_ELO: f64 = LN_10 / 400.0;
/// What is known of a bot before its first game, as the inverse of a variance.
const PRIOR: f64 = 0.3;
/// How much a bot's rating matters when no other is near it.
const LEAST_STAKE: f64 = 0.005;
/// With fewer games no rating counts as settled.
const MIN_GAMES: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// So many pairs of games in each pairing.
    RoundRobin(u64),
    /// Each bot is told apart from those next to it, or its rating is known to within so many Elo.
    Precision(f64),
}

struct Pairing {
    places: [usize; 2],
    /// The rounds that have been played or handed out.
    rounds: BTreeSet<u64>,
    /// The first round that has not.
    next: u64,
    /// What one more pair would tell of the difference in strength, as the inverse of a variance.
    information: f64,
}

pub struct Matchmaker {
    goal: Goal,
    versions: Vec<VersionId>,
    pairings: Vec<Pairing>,
    /// What each bot's games tell of its strength, those in progress included.
    information: Vec<f64>,
    /// How much the order gains as each bot's variance falls. It is 0 for one that is settled.
    stakes: Vec<f64>,
}

impl Matchmaker {
    /// `in_progress` has the versions and the round of each pair that is being played.
    pub fn new(goal: Goal, versions: Vec<VersionId>, ladder: &Ladder, in_progress: &[([VersionId; 2], u64)]) -> Self {
        let count = versions.len();
        let pairing = |places: [usize; 2]| {
            let [first, second] = places.map(|place| versions[place]);
            let mut rounds = ladder.rounds([first, second]);
            let own =
                in_progress.iter().filter(|(versions, _)| versions.contains(&first) && versions.contains(&second));
            rounds.extend(own.map(|(_, round)| round));
            Pairing { places, next: first_missing(&rounds, 0), rounds, information: 0.5 }
        };
        // Each bot meets the next, then the one after, and so on, so that all have played about as much at any moment.
        let pairings = (1..count).flat_map(|gap| (gap..count).map(move |second| [second - gap, second]));
        let pairings = pairings.map(pairing).collect();
        Self { goal, versions, pairings, information: vec![PRIOR; count], stakes: vec![1.0; count] }
    }

    /// Takes in the standings of its versions, in their order.
    pub fn learn(&mut self, standings: &[Standing], ladder: &Ladder) {
        let Goal::Precision(precision) = self.goal else { return };
        let strengths =
            Vec::from_iter(standings.iter().map(|bot| bot.rating.map_or(0.0, |rating| rating.elo * PER_ELO)));
        let gap = |[first, second]: [usize; 2]| strengths[first] - strengths[second];
        self.information.fill(PRIOR);
        for Pairing { places, rounds, information, .. } in &mut self.pairings {
            let fresh = |score: &Score| score.independent_games() / score.games() as f64;
            let fresh = ladder.score(places.map(|place| self.versions[place])).map_or(1.0, fresh);
            let expected = 1.0 / (1.0 + gap(*places).exp());
            *information = 2.0 * expected * (1.0 - expected) * fresh;
            places.iter().for_each(|&place| self.information[place] += *information * rounds.len() as f64);
        }
        self.stakes = self.information.iter().map(|information| LEAST_STAKE * information.sqrt()).collect();
        for &Pairing { places, .. } in &self.pairings {
            // How likely the two are to be level.
            let deviation = places.iter().map(|&place| 1.0 / self.information[place]).sum::<f64>().sqrt();
            let density = (-0.5 * (gap(places) / deviation).powi(2)).exp() / deviation;
            places.iter().for_each(|&place| self.stakes[place] += density);
        }
        let settled = self.stakes.iter_mut().zip(standings).filter(|(_, bot)| is_settled(bot, standings, precision));
        settled.for_each(|(stake, _)| *stake = 0.0);
    }

    /// The versions and the round of the next pair of games, unless the goal has been reached.
    pub fn choose(&mut self) -> Option<([VersionId; 2], u64)> {
        let pairing = match self.goal {
            Goal::RoundRobin(pairs) => {
                self.pairings.iter_mut().filter(|pairing| pairing.next < pairs).min_by_key(|pairing| pairing.next)?
            }
            Goal::Precision(_) => {
                let variances = Vec::from_iter(self.information.iter().map(|information| 1.0 / information));
                let gain = |Pairing { places, information, rounds, .. }: &Pairing| {
                    let sum = |of: &dyn Fn(usize) -> f64| of(places[0]) + of(places[1]);
                    let fall = information / (1.0 + information * sum(&|place| variances[place]));
                    // Among equals a new opponent is better, since some bots suit each other and some do not.
                    let variety = 1.0 + 0.5 / (1 + rounds.len()) as f64;
                    fall * variety * sum(&|place| self.stakes[place] * variances[place].powi(2))
                };
                let gains = self.pairings.iter_mut().map(|pairing| (gain(pairing), pairing));
                gains.filter(|(gain, _)| *gain > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))?.1
            }
        };
        let round = pairing.next;
        pairing.rounds.insert(round);
        pairing.next = first_missing(&pairing.rounds, round);
        pairing.places.iter().for_each(|&place| self.information[place] += pairing.information);
        Some((pairing.places.map(|place| self.versions[place]), round))
    }

    /// The pairs of a round robin that have yet to be handed out.
    pub(super) fn left(&self) -> Option<u64> {
        let Goal::RoundRobin(pairs) = self.goal else { return None };
        let left = |Pairing { rounds, next, .. }: &Pairing| match *next < pairs {
            true => pairs - next - rounds.range(*next..pairs).count() as u64,
            false => 0,
        };
        Some(self.pairings.iter().map(left).sum())
    }
}

fn first_missing(rounds: &BTreeSet<u64>, from: u64) -> u64 {
    (from..).find(|round| !rounds.contains(round)).expect("the numbers never end")
}

fn is_settled(bot: &Standing, all: &[Standing], precision: f64) -> bool {
    let Some(own) = bot.rating.filter(|_| bot.results.games() >= MIN_GAMES) else { return false };
    let mut others = all.iter().filter(|other| other.version != bot.version).filter_map(|other| other.rating);
    // Some 700 / sqrt(n) Elo is the interval of n even games. Repeated and one-sided games may never get there.
    let has_had_its_share = bot.results.games() as f64 >= 2.0 * (700.0 / precision).powi(2);
    own.error <= precision
        || has_had_its_share
        || others.all(|other| (own.elo - other.elo).abs() > own.error.hypot(other.error))
}
