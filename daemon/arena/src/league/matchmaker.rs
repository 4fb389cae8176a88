//! Who plays next.
//!
//! A round robin plays the pairings that are furthest behind. Otherwise the next pair of games is the one that is
//! expected to remove the most doubt from the order: bots that could still swap places with others play most, and they
//! play opponents of their own strength, since a foregone result tells nothing.

use std::{collections::BTreeSet, f64::consts::LN_10};

use super::{
    doubt::Doubt,
    ladder::Ladder,
    store::{Standing, VersionId},
};
use crate::score::Score;

/// Strengths are in log-odds here.
const PER_ELO: f64 = LN_10 / 400.0;
/// How much the difference of two bots matters when they are far apart.
const LEAST_WEIGHT: f64 = 0.001;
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
    /// With the games in progress taken as played. There is none before the first standings, or in a round robin.
    doubt: Option<Doubt>,
    is_settled: Vec<bool>,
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
        Self { goal, versions, pairings, doubt: None, is_settled: vec![false; count] }
    }

    /// Takes in the standings of its versions, in their order.
    pub fn learn(&mut self, standings: &[Standing], ladder: &Ladder) {
        let Goal::Precision(precision) = self.goal else { return };
        let strengths =
            Vec::from_iter(standings.iter().map(|bot| bot.rating.map_or(0.0, |rating| rating.elo * PER_ELO)));
        let gap = |[first, second]: [usize; 2]| strengths[first] - strengths[second];
        let mut known = Vec::new();
        for Pairing { places, rounds, information, .. } in &mut self.pairings {
            let fresh = |score: &Score| score.independent_games() / score.games() as f64;
            let fresh = ladder.score(places.map(|place| self.versions[place])).map_or(1.0, fresh);
            let expected = 1.0 / (1.0 + gap(*places).exp());
            *information = 2.0 * expected * (1.0 - expected) * fresh;
            known.push((*places, *information * rounds.len() as f64));
        }
        self.is_settled = standings.iter().map(|bot| is_settled(bot, standings, precision)).collect();
        // How likely two bots are to be level.
        let weight = |places, variance: f64| match are_settled(&self.is_settled, places) {
            true => 0.0,
            false => (LEAST_WEIGHT + (-0.5 * gap(places).powi(2) / variance).exp()) / variance.sqrt(),
        };
        self.doubt = Some(Doubt::new(standings.len(), &known, weight));
    }

    /// The versions and the round of the next pair of games, unless the goal has been reached.
    pub fn choose(&mut self) -> Option<([VersionId; 2], u64)> {
        let pairing = match self.goal {
            Goal::RoundRobin(pairs) => {
                self.pairings.iter_mut().filter(|pairing| pairing.next < pairs).min_by_key(|pairing| pairing.next)?
            }
            Goal::Precision(_) => {
                let gain = |Pairing { places, information, rounds, .. }: &Pairing| {
                    // Among equals a new opponent is better, since some bots suit each other and some do not.
                    let variety = 1.0 + 0.5 / (1 + rounds.len()) as f64;
                    variety * self.doubt.as_ref().map_or(1.0, |doubt| doubt.fall(*places, *information))
                };
                let open = self.pairings.iter_mut().filter(|pairing| !are_settled(&self.is_settled, pairing.places));
                open.map(|pairing| (gain(pairing), pairing)).max_by(|a, b| a.0.total_cmp(&b.0))?.1
            }
        };
        let round = pairing.next;
        pairing.rounds.insert(round);
        pairing.next = first_missing(&pairing.rounds, round);
        self.doubt.iter_mut().for_each(|doubt| doubt.observe(pairing.places, pairing.information));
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

fn are_settled(is_settled: &[bool], places: [usize; 2]) -> bool {
    places.iter().all(|&place| is_settled[place])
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
