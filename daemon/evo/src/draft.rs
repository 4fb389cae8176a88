//! A tournament before its checks: values from the defaults, the file and the fields, each with its place.

use crate::{Club, Lineup, Place, Rounding, Rules, Warning};

/// Fields given beside a file, or instead of one. Each that is present replaces the file's value or the default.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub wp: Option<u64>,
    pub keeper_sides: Option<u64>,
    pub sweeper_sides: Option<u64>,
    pub wp_per_level: Option<u64>,
    pub rounding: Option<Rounding>,
    pub row_ratio: Option<f64>,
    pub max_back_wp: Option<u64>,
    pub clubs: Option<Vec<Club>>,
    pub rounds: Option<u64>,
    pub report_every: Option<u64>,
    pub show_lineups: Option<bool>,
    pub show_goals: Option<bool>,
}

#[derive(Clone, Debug)]
pub(crate) struct Placed<T> {
    pub value: T,
    pub place: Place,
}

pub(crate) struct DraftClub {
    pub name: Placed<String>,
    pub lineup: Placed<Lineup>,
}

/// The values that a file can hold.
pub(crate) struct Draft {
    pub wp: Placed<u64>,
    pub keeper_sides: Placed<u64>,
    pub sweeper_sides: Placed<u64>,
    pub wp_per_level: Placed<u64>,
    pub rounds: Placed<u64>,
    pub report_every: Placed<u64>,
    pub show_lineups: bool,
    pub show_goals: bool,
    pub clubs: Vec<DraftClub>,
    /// The number of clubs that the file announces.
    pub club_count: Option<Placed<u64>>,
    /// What to say if `wp_per_level` is only a guess.
    pub guessed_level: Option<Warning>,
}

fn field<T>(path: &str, value: T) -> Placed<T> {
    Placed { value, place: Place::field(path) }
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            wp: field("rules.wp", Rules::UNITED.wp.into()),
            keeper_sides: field("rules.keeper_sides", Rules::UNITED.keeper_sides.into()),
            sweeper_sides: field("rules.sweeper_sides", Rules::UNITED.sweeper_sides.into()),
            wp_per_level: field("rules.wp_per_level", Rules::UNITED.wp_per_level.into()),
            rounds: field("rounds", 10_000),
            report_every: field("report_every", 0),
            show_lineups: true,
            show_goals: true,
            clubs: Vec::new(),
            club_count: None,
            guessed_level: None,
        }
    }
}

impl Draft {
    pub(crate) fn apply(&mut self, overrides: Overrides) {
        let fields = Self::default();
        for (number, given, Placed { place, .. }) in [
            (&mut self.wp, overrides.wp, fields.wp),
            (&mut self.keeper_sides, overrides.keeper_sides, fields.keeper_sides),
            (&mut self.sweeper_sides, overrides.sweeper_sides, fields.sweeper_sides),
            (&mut self.wp_per_level, overrides.wp_per_level, fields.wp_per_level),
            (&mut self.rounds, overrides.rounds, fields.rounds),
            (&mut self.report_every, overrides.report_every, fields.report_every),
        ] {
            if let Some(value) = given {
                *number = Placed { value, place };
            }
        }
        if overrides.wp_per_level.is_some() {
            self.guessed_level = None;
        }
        self.show_lineups = overrides.show_lineups.unwrap_or(self.show_lineups);
        self.show_goals = overrides.show_goals.unwrap_or(self.show_goals);
        if let Some(clubs) = overrides.clubs {
            let placed = |(index, club): (usize, Club)| DraftClub {
                name: field(&format!("clubs[{index}].name"), club.name),
                lineup: field(&format!("clubs[{index}].lineup"), club.lineup),
            };
            self.clubs = clubs.into_iter().enumerate().map(placed).collect();
            self.club_count = None;
        }
    }
}
