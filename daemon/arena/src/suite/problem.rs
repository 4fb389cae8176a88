//! A position and what is expected of it.

use std::fmt;

use serde::Serialize;
use spielwerk_games::{Color, GameState, Turn};

/// One line or record of a suite.
pub struct Entry {
    pub place: Place,
    pub name: Option<String>,
    /// The problem, or why it cannot be read.
    pub(super) problem: Result<Problem, String>,
}

/// Where an entry stands in its file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Line(usize),
    Record(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Record(number) => write!(f, "record {number}"),
        }
    }
}

pub(super) struct Problem {
    pub(super) state: Box<dyn GameState>,
    pub(super) test: Test,
}

pub(super) enum Test {
    Search(Goal),
    /// Depths in rising order, each with its count.
    Perft(Vec<(u32, u64)>),
}

/// What a search must find. Moves are in the game's own notation.
#[derive(Default)]
pub(super) struct Goal {
    /// One of these must be played, unless there are none.
    pub(super) best: Vec<String>,
    pub(super) avoid: Vec<String>,
    /// The winner, or `Some(None)` for a draw.
    pub(super) outcome: Option<Option<Color>>,
    /// A book gives one solution. Another move that the bot proves to win is as good.
    pub(super) any_proven_win: bool,
}

impl Problem {
    /// Refuses a goal that no bot could reach, or that every bot would.
    pub(super) fn search(state: Box<dyn GameState>, goal: Goal) -> Result<Self, String> {
        let fault = match state.turn() {
            Turn::Chance => "a throw is due, so there is nothing to decide; give the dice with the position".to_owned(),
            _ if goal.best.is_empty() && goal.avoid.is_empty() && goal.outcome.is_none() => {
                "nothing is expected; give `best`, `avoid`, `outcome` or `perft`".to_owned()
            }
            Turn::Player(_) if state.moves().iter().all(|text| goal.avoid.contains(text)) => {
                "every legal move is to be avoided".to_owned()
            }
            _ => match goal.best.iter().find(|text| goal.avoid.contains(text)) {
                Some(text) => format!("{text} is both best and to be avoided"),
                None => return Ok(Self { state, test: Test::Search(goal) }),
            },
        };
        Err(fault)
    }
}
