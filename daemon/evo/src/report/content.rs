//! What the three formats have in common.

use super::words::Words;
use crate::{Row, Table, Tournament};

pub(super) struct Report<'a> {
    pub tournament: &'a Tournament,
    pub table: &'a Table,
    pub words: &'static Words,
    pub title: &'a str,
}

impl Report<'_> {
    /// Goals or points, without separators between thousands.
    pub(super) fn amount(&self, value: f64) -> String {
        let decimals = match (self.table.seed, self.table.rounds) {
            (Some(_), _) => 0,
            (None, ..100) => 3,
            (None, _) => 1,
        };
        self.words.decimal(value, decimals)
    }

    /// The columns of for and against that are shown, each with its heading.
    pub(super) fn pair_columns(&self) -> Vec<(&'static str, Vec<[String; 2]>)> {
        let column = |pair: fn(&Row) -> Option<[f64; 2]>| {
            self.table.rows.iter().filter_map(pair).map(|pair| pair.map(|value| self.amount(value))).collect()
        };
        let goals = self.tournament.show_goals().then(|| (self.words.goals, column(|row| row.goals)));
        goals.into_iter().chain([(self.words.points, column(|row| Some(row.points)))]).collect()
    }

    /// The size of the tournament, in short phrases.
    pub(super) fn facts(&self) -> Vec<String> {
        let (words, wp) = (self.words, self.tournament.rules().wp);
        let mut rounds = words.count(self.table.rounds, words.rounds);
        if self.table.rounds < self.tournament.rounds() {
            let state = if self.table.stopped { words.stopped } else { words.interim };
            rounds += &format!(" {} {} ({state})", words.of, words.grouped(&self.tournament.rounds().to_string()));
        }
        let wp = if wp == 0 { words.any_wp.to_owned() } else { format!("{wp} WP") };
        vec![words.count(self.tournament.clubs().len() as u64, words.clubs), wp, rounds]
    }

    /// What a player needs to check the result. The dice depend on the interval between reports, too.
    pub(super) fn provenance(&self) -> [String; 2] {
        let (words, rules) = (self.words, self.tournament.rules());
        let method = match (self.table.seed, self.tournament.report_every()) {
            (None, _) => words.exact.to_owned(),
            (Some(seed), 0) => format!("{} {seed}", words.seed),
            (Some(seed), interval) => format!("{} {seed}, {} {interval}", words.seed, words.interval),
        };
        let [keeper, sweeper, level, rounding] = words.rules;
        [
            format!(
                "{keeper} {}, {sweeper} {}, {} {level}, {rounding} {}",
                rules.keeper_sides, rules.sweeper_sides, rules.wp_per_level, words.roundings[rules.rounding as usize]
            ),
            format!("Spielwerk {}, {method}", env!("CARGO_PKG_VERSION")),
        ]
    }
}
