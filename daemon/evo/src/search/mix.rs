//! The mix of line-ups that no line-up beats on average.
//!
//! The game among a small pool of line-ups is solved exactly, the best replies to that mix join the pool, and so on
//! until no reply gains anything.

use super::best::Search;
use super::matrix_game::optimal_mix;
use crate::goals::NEGLIGIBLE;
use crate::odds::Pairing;
use crate::{Control, Error, Lineup, Lineups, Rules, Tournament, limits};

/// The exploitability at which the search ends.
const TARGET: f64 = 1e-6;
const MOST_ITERATIONS: u64 = 1_000;
const NEWCOMERS: usize = 40;
const NEWCOMERS_PER_BATCH: usize = 4;
/// A line-up leaves the pool when it has been in no mix for this many iterations.
const PATIENCE: u64 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub lineup: Lineup,
    pub weight: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mix {
    /// The heaviest first. The weights add up to 1.
    pub shares: Vec<Share>,
    /// How far above 1 point a match the best of all legal line-ups gets against the mix.
    ///
    /// If a stop came before the first mix was measured, this is 1, the most that it can be.
    pub exploitability: f64,
    pub stopped: bool,
}

/// The best mix so far, after each iteration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SolveProgress {
    pub iteration: u64,
    /// The number of line-ups in the mix.
    pub lineups: usize,
    pub exploitability: f64,
}

/// Solves the game of choosing a legal line-up. The tournament's clubs play no part.
pub fn solve(tournament: &Tournament, control: Control, mut progress: impl FnMut(SolveProgress)) -> Result<Mix, Error> {
    let lineups = Lineups::at_least_one(tournament)?;
    tournament.wp_place().within("the number of legal line-ups", lineups.count(), 0..=limits::SOLVE_LINEUPS)?;
    let mut pool = Pool::default();
    let mut newcomers: Vec<Lineup> = lineups.starting_at(lineups.count() / 2).take(1).collect();
    let mut best =
        Mix { shares: vec![Share { lineup: newcomers[0], weight: 1.0 }], exploitability: 1.0, stopped: false };
    for iteration in 1..=MOST_ITERATIONS {
        for &lineup in newcomers.iter().take_while(|_| !control.stopped()) {
            pool.add(lineups.rules(), lineup, iteration);
        }
        let Some(shares) = pool.solve(iteration, control) else { break };
        let field = shares.iter().map(|share| (share.lineup, share.weight));
        let replies = Search::new(&lineups, field, NEWCOMERS, NEWCOMERS_PER_BATCH).run(control, |_| {});
        if control.stopped() {
            break;
        }
        let exploitability = (replies[0].points - 1.0).clamp(0.0, 1.0);
        if exploitability <= best.exploitability {
            best = Mix { shares, exploitability, stopped: false };
        }
        progress(SolveProgress { iteration, lineups: best.shares.len(), exploitability: best.exploitability });
        let gaining = replies.iter().filter(|reply| reply.points > 1.0 && !pool.contains(reply.lineup));
        newcomers = gaining.map(|reply| reply.lineup).collect();
        if exploitability < TARGET || newcomers.is_empty() {
            return Ok(best);
        }
    }
    Ok(Mix { stopped: control.stopped(), ..best })
}

#[derive(Default)]
struct Pool {
    /// Each line-up, and the last iteration in which it joined or was in the mix.
    members: Vec<(Lineup, u64)>,
    points: Vec<Vec<f64>>,
}

impl Pool {
    fn contains(&self, lineup: Lineup) -> bool {
        self.members.iter().any(|member| member.0 == lineup)
    }

    fn add(&mut self, rules: &Rules, lineup: Lineup, iteration: u64) {
        let (mut pairing, mut own) = (Pairing::default(), Vec::new());
        for (member, row) in self.members.iter().zip(&mut self.points) {
            let points = pairing.set(rules, [rules.side(lineup), rules.side(member.0)], NEGLIGIBLE).odds().points();
            own.push(points[0]);
            row.push(points[1]);
        }
        own.push(1.0);
        self.points.push(own);
        self.members.push((lineup, iteration));
    }

    /// Finds the pool's optimal mix, and lets the members go that have long been idle.
    fn solve(&mut self, iteration: u64, control: Control) -> Option<Vec<Share>> {
        let weights = optimal_mix(&self.points, control).filter(|_| !control.stopped())?;
        let mut shares = Vec::new();
        for (member, weight) in self.members.iter_mut().zip(weights).filter(|(_, weight)| *weight > 0.0) {
            member.1 = iteration;
            shares.push(Share { lineup: member.0, weight });
        }
        shares.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let stays: Vec<bool> = self.members.iter().map(|member| iteration - member.1 < PATIENCE).collect();
        retain_flagged(&mut self.members, &stays);
        retain_flagged(&mut self.points, &stays);
        self.points.iter_mut().for_each(|row| retain_flagged(row, &stays));
        Some(shares)
    }
}

fn retain_flagged<T>(items: &mut Vec<T>, flags: &[bool]) {
    let mut flags = flags.iter();
    items.retain(|_| flags.next() == Some(&true));
}
