//! Evolution: play, drop the weakest, add random and mutated line-ups.

use std::collections::HashSet;

use spielwerk_games::Rng;

use crate::expected::{UNIT, expectation};
use crate::random::stream;
use crate::round_robin::round_robin;
use crate::{Control, Error, Lineup, Lineups, Place, Rules, Tournament, limits};

/// One line-up in this many is dropped in each generation, and one newcomer in this many is wholly random.
const ONE_IN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EvolveOptions {
    pub seed: u64,
    pub population: u64,
    pub generations: u64,
}

impl Default for EvolveOptions {
    fn default() -> Self {
        Self { seed: 0, population: 100, generations: 200 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Survivor {
    pub lineup: Lineup,
    /// The expected points a match in its latest generation, from 0 to 2.
    pub points: f64,
    /// The generation in which it first played, counted from 1.
    pub born: u64,
    /// The line-up that it is a mutation of; `None` if it was drawn at random.
    pub parent: Option<Lineup>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Generation {
    pub generation: u64,
    pub leader: Survivor,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Evolution {
    /// The last generation that was played to its end, the best first.
    pub survivors: Vec<Survivor>,
    pub history: Vec<Generation>,
    pub stopped: bool,
}

/// Evolves distinct legal line-ups by their exact odds against each other, past leaders and the tournament's clubs.
pub fn evolve(
    tournament: &Tournament,
    options: EvolveOptions,
    control: Control,
    mut progress: impl FnMut(&Generation),
) -> Result<Evolution, Error> {
    let lineups = Lineups::at_least_one(tournament)?;
    let population = Place::field("population").within("the population", options.population, 2..=limits::POPULATION)?;
    Place::field("generations").within("the number of generations", options.generations, 1..=limits::GENERATIONS)?;
    let population = population.min(lineups.count()) as usize;
    let (rules, clubs) = (tournament.rules(), tournament.sides());
    let mut rng = stream(options.seed, 0);
    let (mut survivors, mut history) = (Vec::new(), Vec::<Generation>::new());
    for generation in 1..=options.generations {
        let parents = &survivors[..survivors.len() - survivors.len().div_ceil(ONE_IN)];
        let mut players = breed(&lineups, parents, population, generation, &mut rng, control);
        // Without the leaders of the past, the population would chase its own tail: attack, defence, midfield, attack.
        let veterans = history.iter().rev().step_by(history.len() / population + 1).map(|past| &past.leader);
        let sides = players.iter().chain(veterans).map(|player| rules.side(player.lineup));
        let sides: Vec<_> = sides.chain(clubs.iter().copied()).collect();
        let matches = sides.len().saturating_sub(1);
        let Some(tallies) = round_robin(rules, &sides, players.len(), control, |_| expectation, |_| {}) else { break };
        for (player, tally) in players.iter_mut().zip(tallies) {
            // The only legal line-up can meet nothing but itself.
            player.points = if matches == 0 { 1.0 } else { tally.points[0] as f64 * UNIT / matches as f64 };
        }
        players.sort_by(|a, b| b.points.total_cmp(&a.points));
        let record = Generation { generation, leader: players[0] };
        progress(&record);
        history.push(record);
        survivors = players;
    }
    Ok(Evolution { stopped: (history.len() as u64) < options.generations, survivors, history })
}

/// The parents, and newcomers up to the size of the population.
fn breed(
    lineups: &Lineups,
    parents: &[Survivor],
    population: usize,
    born: u64,
    rng: &mut Rng,
    control: Control,
) -> Vec<Survivor> {
    let mut players = parents.to_vec();
    let mut present: HashSet<Lineup> = parents.iter().map(|parent| parent.lineup).collect();
    while players.len() < population && !control.stopped() {
        let parent = (!parents.is_empty() && rng.below_u64(ONE_IN as u64) != 0).then(|| {
            let [first, second] = [(); 2].map(|()| rng.below_u64(parents.len() as u64));
            parents[first.min(second) as usize].lineup
        });
        let child = match parent {
            Some(parent) => mutation(lineups.rules(), parent, rng),
            None => lineups.starting_at(rng.below_u64(lineups.count())).next(),
        };
        if let Some(lineup) = child.filter(|&lineup| present.insert(lineup)) {
            players.push(Survivor { lineup, points: 0.0, born, parent });
        }
    }
    players
}

/// Moves some WP from one position to another, once or twice. Gives up if several tries yield nothing new and legal.
fn mutation(rules: &Rules, parent: Lineup, rng: &mut Rng) -> Option<Lineup> {
    let price = |position: usize| if position < 2 { rules.wp_per_level } else { 1 };
    let mut attempt = || {
        let mut parts = <[u32; 5]>::from(parent);
        for _ in 0..=rng.below_u64(2) {
            let from = rng.below_u64(5) as usize;
            let to = (from + 1 + rng.below_u64(4) as usize) % 5;
            let step = price(from).max(price(to));
            let reach = 1 + rng.below_u64(u64::from(rules.wp / step / 8 + 1));
            let wp = step * (1 + rng.below_u64(reach) as u32);
            parts[from] = parts[from].checked_sub(wp / price(from))?;
            parts[to] += wp / price(to);
        }
        Some(Lineup::from(parts)).filter(|&child| child != parent && rules.faults(child).is_empty())
    };
    (0..20).find_map(|_| attempt())
}
