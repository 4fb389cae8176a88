//! The league table.

use std::cmp::Reverse;
use std::ops::AddAssign;

use crate::{Lineup, Tournament};

/// A club's place. The line-up and the goals are absent where the tournament's switches hide them.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub rank: usize,
    /// The club's index in [`Tournament::clubs`].
    pub club: usize,
    pub name: String,
    pub lineup: Option<Lineup>,
    /// For and against. Goals and points are whole numbers unless the table is exact.
    pub goals: Option<[f64; 2]>,
    pub points: [f64; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub rows: Vec<Row>,
    /// The rounds that the rows count: fewer than the tournament's in an interim or a stopped table.
    pub rounds: u64,
    /// The seed of a simulated table; `None` in the exact one.
    pub seed: Option<u64>,
    pub stopped: bool,
}

/// Goals and points, for and against. They are integers, so that no sum depends on the order of its terms.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub goals: [i128; 2],
    pub points: [i128; 2],
}

impl Tally {
    /// The same matches from the other side.
    pub(crate) fn mirrored(self) -> Self {
        Self { goals: [self.goals[1], self.goals[0]], points: [self.points[1], self.points[0]] }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        for side in 0..2 {
            self.goals[side] += other.goals[side];
            self.points[side] += other.points[side];
        }
    }
}

pub(crate) fn add_tallies(totals: &mut [Tally], more: &[Tally]) {
    totals.iter_mut().zip(more).for_each(|(total, &tally)| *total += tally);
}

/// The first `top` rows, in which one of a tally's units is worth `unit`.
pub(crate) fn ranked(tournament: &Tournament, tallies: &[Tally], unit: f64, top: usize) -> Vec<Row> {
    let mut order: Vec<usize> = (0..tallies.len()).collect();
    order.sort_by_key(|&club| {
        let Tally { goals, points } = tallies[club];
        Reverse((points[0], goals[0] - goals[1], goals[0]))
    });
    let scaled = |pair: [i128; 2]| pair.map(|units| units as f64 * unit);
    let row = |(rank, club): (usize, usize)| Row {
        rank,
        club,
        name: tournament.clubs()[club].name.clone(),
        lineup: tournament.show_lineups().then_some(tournament.clubs()[club].lineup),
        goals: tournament.show_goals().then(|| scaled(tallies[club].goals)),
        points: scaled(tallies[club].points),
    };
    (1..).zip(order).take(top).map(row).collect()
}
