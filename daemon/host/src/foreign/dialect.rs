//! What differs from one foreign protocol to the next.

use std::time::Instant;

use spielwerk_adapters::plain;
use spielwerk_engine::Task;
use spielwerk_games::{
    Table,
    text::{excerpt, suggest},
};

use super::talk::Talk;
use crate::external::{Failure, Link, Setup};

/// One protocol, and what it has to remember of one peer.
pub(crate) trait Dialect: Sized + Send {
    /// Refuses a game that the protocol cannot carry.
    fn check(table: &dyn Table) -> Result<(), Failure>;
    fn open(setup: &Setup) -> Result<Link, Failure> {
        Link::open(setup, Instant::now() + setup.patience.start)
    }
    /// Gets a new peer ready for the game and the rules of this table.
    fn greet(talk: &mut Talk<'_>, setup: &Setup, table: &dyn Table) -> Result<Self, Failure>;
    fn new_game(&mut self, talk: &mut Talk<'_>) -> Result<(), Failure>;
    fn choose(&mut self, talk: &mut Talk<'_>, table: &dyn Table, task: &Task<'_>) -> Result<Answer, Failure>;
}

#[derive(Default)]
pub(crate) struct Answer {
    /// Among the legal moves.
    pub(super) index: usize,
    pub(super) score: f64,
    pub(super) depth: u32,
    pub(super) nodes: u64,
}

impl Answer {
    /// Takes what an `info` line has, and keeps what it leaves out.
    pub(super) fn note(&mut self, score: Option<f64>, number: impl Fn(&'static str) -> Option<f64>) {
        self.score = score.unwrap_or(self.score);
        self.depth = number("depth").map_or(self.depth, |depth| depth as u32);
        self.nodes = number("nodes").map_or(self.nodes, |nodes| nodes as u64);
    }
}

/// The names and values of the options that were given, which the engine must have declared.
pub(super) fn given_options(setup: &Setup, declared: &[String]) -> Result<Vec<(String, String)>, Failure> {
    let given = setup.options.iter().map(|(name, value)| (name.as_str(), plain(value)));
    let bot = setup.bot.as_deref().map(|bot| ("bot", plain(&bot.into())));
    let check = |(name, value): (&str, String)| match declared.iter().find(|known| known.eq_ignore_ascii_case(name)) {
        Some(known) => Ok((known.clone(), value)),
        None => {
            let hint = suggest(name, declared.iter().map(String::as_str));
            Err(Failure::refused(&format!("has no option `{}`{hint}", excerpt(name))))
        }
    };
    bot.into_iter().chain(given).map(check).collect()
}

/// Passes the match's seeds on to an engine that has the option `seed`, unless that was given.
pub(super) struct Seeding {
    is_wanted: bool,
    sent: Option<u64>,
}

impl Seeding {
    pub(super) fn new(setup: &Setup, declared: &[String]) -> Self {
        Self {
            is_wanted: declared.iter().any(|name| name == "seed") && !setup.options.contains_key("seed"),
            sent: None,
        }
    }

    pub(super) fn due(&mut self, task: &Task<'_>) -> Option<u64> {
        (self.is_wanted && self.sent.replace(task.seed) != Some(task.seed)).then_some(task.seed)
    }
}
