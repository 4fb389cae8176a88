//! The values that each game's `classic` bot has to tune.

use spielwerk_games::options::Settings;

use crate::selfplay::Conditions;

pub(super) struct Subject {
    guesses: &'static [Guess],
    pub(super) conditions: Conditions,
    /// The default length of a run.
    pub(super) games: u64,
}

/// Tuning starts from a first guess and not from the default, so that it can reproduce a default that was tuned.
pub(super) struct Guess {
    pub(super) name: &'static str,
    pub(super) value: f64,
    pub(super) role: Role,
    /// The `bear_off` rule without which the value has no effect.
    needs: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Only its ratio to the other weights matters.
    Weight,
    /// A distance on the board.
    Range,
}

const fn weight(name: &'static str, value: f64) -> Guess {
    Guess { name, value, role: Role::Weight, needs: None }
}

const fn range(name: &'static str, value: f64) -> Guess {
    Guess { role: Role::Range, ..weight(name, value) }
}

const CHECKERS: Subject = Subject {
    guesses: &[
        weight("men", 1.0),
        weight("kings", 2.0),
        weight("mobility", 0.5),
        weight("advance", 0.5),
        weight("centre", 0.25),
    ],
    conditions: Conditions::depth(4, 4),
    games: 50_000,
};

const DUELL: Subject = Subject {
    guesses: &[
        weight("a", 5.0),
        weight("b", 1.0),
        weight("c", 6.0),
        weight("d", 3.0),
        weight("e", -4.0),
        weight("f", 2.0),
        weight("r", 5.0),
        weight("s", 1.0),
        weight("t", -60.0),
        weight("u", 2.0),
        weight("v", -30.0),
        weight("w", -20.0),
        weight("capture_potential", 40.0),
        weight("attack_potential", 40.0),
        weight("defence_potential", 40.0),
        weight("opening_rank", -30.0),
        weight("endgame_file", -10.0),
        weight("endgame_rank", -10.0),
    ],
    conditions: Conditions::depth(2, 2),
    games: 20_000,
};

/// `threat_weight` would only scale two of these.
const PUFF: Subject = Subject {
    guesses: &[
        weight("opponent_waiting", 20.0),
        weight("blot_threat", 10.0),
        range("threat_range", 12.0),
        weight("borne_off", 20.0),
        Guess { needs: Some("anywhere"), ..range("runner_range", 6.0) },
        Guess { needs: Some("anywhere"), ..weight("runner_bonus", 5.0) },
        weight("wasted_pips", 2.0),
        weight("bands", 10.0),
        weight("blot_advance", 0.5),
        Guess { needs: Some("home"), ..weight("home_stones", 5.0) },
    ],
    conditions: Conditions::depth(1, 0),
    games: 200_000,
};

impl Subject {
    pub(super) fn of(game: &str) -> Option<&'static Self> {
        match game {
            "checkers" => Some(&CHECKERS),
            "duell" => Some(&DUELL),
            "puff" | "backgammon" => Some(&PUFF),
            _ => None,
        }
    }

    /// Those that matter under these rules.
    pub(super) fn guesses(&self, rules: &Settings) -> impl Iterator<Item = &'static Guess> {
        self.guesses.iter().filter(|guess| guess.needs.is_none_or(|rule| rules["bear_off"] == rule))
    }
}
