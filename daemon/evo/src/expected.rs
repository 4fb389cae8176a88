//! The table with no luck in it.

use crate::odds::Pairing;
use crate::round_robin::round_robin;
use crate::table::{Tally, ranked};
use crate::{Control, Progress, Table, Tournament};

/// Expectations are tallied in fixed point, and this is the worth of the last place.
pub(crate) const UNIT: f64 = f64::EPSILON;

pub(crate) fn expectation(pairing: &Pairing) -> Tally {
    let odds = pairing.odds();
    let units = |value: f64| i128::from((value / UNIT) as i64);
    Tally { goals: odds.goals.map(units), points: odds.points().map(units) }
}

/// The expected table. Progress counts pairings. A part of a round ranks nobody, so a stopped table has 0 rounds.
pub fn exact_table(tournament: &Tournament, control: Control, progress: impl FnMut(Progress)) -> Table {
    let sides = tournament.sides();
    let tallies = round_robin(tournament.rules(), &sides, sides.len(), control, |_| expectation, progress);
    let stopped = tallies.is_none();
    let rounds = if stopped { 0 } else { tournament.rounds() };
    let tallies = tallies.filter(|_| rounds > 0).unwrap_or_else(|| vec![Tally::default(); sides.len()]);
    Table { rows: ranked(tournament, &tallies, UNIT * rounds as f64, usize::MAX), rounds, seed: None, stopped }
}
