//! The plain twins of the fast code, written from the rules alone. Tests compare results with them, benchmarks speed.

use std::sync::atomic::AtomicBool;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use spielwerk_evo::{Club, Control, Lineup, Lineups, Overrides, Rounding, Rules, Tournament};

pub(crate) fn threads(threads: usize) -> Control<'static> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    Control { threads, stop: &NEVER }
}

pub(crate) fn all_lineups(tournament: &Tournament) -> Vec<Lineup> {
    let lineups = Lineups::new(tournament).unwrap();
    (0..lineups.count()).step_by(50_000).flat_map(|offset| lineups.page(offset, 50_000).unwrap()).collect()
}

/// A tournament of clubs with line-ups drawn evenly from the legal ones.
pub(crate) fn random_field(clubs: usize, overrides: Overrides) -> Tournament {
    let lineups = Lineups::new(&Tournament::new(None, overrides.clone()).unwrap()).unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1999);
    let club =
        |n| Club { name: format!("Club {n}"), lineup: lineups.page(rng.next_u64() % lineups.count(), 1).unwrap()[0] };
    Tournament::new(None, Overrides { clubs: Some((0..clubs).map(club).collect()), ..overrides }).unwrap()
}

fn chances(rules: &Rules, own: Lineup, other: Lineup) -> u32 {
    let lead = |own: u32, other: u32, divisor: u32| match rules.rounding {
        Rounding::HalfUp => (own.saturating_sub(other) + divisor / 2) / divisor,
        Rounding::Down => own.saturating_sub(other) / divisor,
        Rounding::Up => own.saturating_sub(other).div_ceil(divisor),
    };
    lead(2 * own.attack, 2 * other.defence + other.sweeper * rules.wp_per_level, 2)
        + lead(own.midfield, other.midfield, 2)
        + lead(own.defence, other.attack, 4)
}

/// The sweeper's and the keeper's WP, each with the sides of its die.
fn dice(rules: &Rules, lineup: Lineup) -> [(u32, u32); 2] {
    [
        (lineup.sweeper * rules.wp_per_level, rules.sweeper_sides),
        (lineup.keeper * rules.wp_per_level, rules.keeper_sides),
    ]
}

/// Each club's goals for, goals against and points, with a die thrown for every chance and every shot.
///
/// A pairing's chances are counted only once, and no die is thrown for a player of level 0.
pub(crate) fn die_by_die(tournament: &Tournament, seed: u64) -> Vec<[u64; 3]> {
    let (rules, clubs) = (tournament.rules(), tournament.clubs());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut totals = vec![[0; 3]; clubs.len()];
    for (i, j) in (0..clubs.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
        let (a, b) = (clubs[i].lineup, clubs[j].lineup);
        let attacks = [(chances(rules, a, b), dice(rules, b)), (chances(rules, b, a), dice(rules, a))];
        let mut passes =
            |(wp, sides): (u32, u32)| wp == 0 || (u64::from(rng.next_u32()) * u64::from(sides)) >> 32 >= wp.into();
        for _ in 0..tournament.rounds() {
            let [x, y] = attacks.map(|(chances, [sweeper, keeper])| {
                let shots = (0..chances).filter(|_| passes(sweeper)).count();
                (0..shots).filter(|_| passes(keeper)).count() as u64
            });
            for (club, own, other) in [(i, x, y), (j, y, x)] {
                totals[club][0] += own;
                totals[club][1] += other;
                totals[club][2] += u64::from(own > other) + u64::from(own >= other);
            }
        }
    }
    totals
}

/// Works out every pairing's odds from nothing, in time linear in the chances and without allocating.
#[derive(Default)]
pub(crate) struct Afresh([Vec<f64>; 2]);

impl Afresh {
    pub(crate) fn points(&mut self, rules: &Rules, own: Lineup, other: Lineup) -> f64 {
        for (goals, (attacker, defender)) in self.0.iter_mut().zip([(own, other), (other, own)]) {
            let passes = dice(rules, defender).map(|(wp, sides)| 1.0 - (f64::from(wp) / f64::from(sides)).min(1.0));
            binomial(goals, chances(rules, attacker, defender), passes[0] * passes[1]);
        }
        let (mut points, mut fewer) = (0.0, 0.0);
        for (goals, probability) in self.0[0].iter().enumerate() {
            let equal = self.0[1].get(goals).copied().unwrap_or(0.0);
            points += probability * (2.0 * fewer + equal);
            fewer += equal;
        }
        points
    }

    /// Each line-up's points against a weighted field.
    pub(crate) fn scores(rules: &Rules, lineups: &[Lineup], field: &[(Lineup, f64)]) -> Vec<f64> {
        let mut afresh = Self::default();
        let score = |&own| field.iter().map(|&(other, weight)| weight * afresh.points(rules, own, other)).sum();
        lineups.iter().map(score).collect()
    }
}

fn binomial(probabilities: &mut Vec<f64>, trials: u32, p: f64) {
    let rarer = p.min(1.0 - p);
    let (odds, mut probability) = (rarer / (1.0 - rarer), (1.0 - rarer).powi(trials as i32));
    probabilities.clear();
    probabilities.extend((0..=trials).map(|k| {
        let next = probability * (odds * f64::from(trials - k) / f64::from(k + 1));
        std::mem::replace(&mut probability, next)
    }));
    if p > 0.5 {
        probabilities.reverse();
    }
}

pub(crate) fn field_of(tournament: &Tournament) -> Vec<(Lineup, f64)> {
    tournament.clubs().iter().map(|club| (club.lineup, 1.0)).collect()
}

pub(crate) fn highest(scores: &[f64]) -> f64 {
    scores.iter().copied().fold(0.0, f64::max)
}
