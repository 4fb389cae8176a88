//! Engines that speak other people's protocols. They get the deadlines and the faults of any bot in another process.

mod gnubg;
mod hub;
mod talk;
mod ugi;

use std::time::Instant;

use spielwerk_adapters::plain;
use spielwerk_engine::{Bot, BotError, Control, Evaluation, Line, Reason, Report, Task};
use spielwerk_games::{
    Table,
    text::{excerpt, suggest},
};

use self::talk::Talk;
pub(crate) use self::{gnubg::Gnubg, hub::Hub, ugi::Ugi};
use super::{Failure, Link, Setup, Watch};

/// One protocol, and what it has to remember of one peer.
pub(crate) trait Dialect: Sized + Send {
    /// Refuses a game that the protocol cannot carry.
    fn check(table: &dyn Table) -> Result<(), Failure>;
    fn open(setup: &Setup) -> Result<Link, Failure> {
        Link::open(&setup.endpoint, Instant::now() + setup.patience.start)
    }
    /// Gets a new peer ready for the game and the rules of this table.
    fn greet(talk: &mut Talk<'_>, setup: &Setup, table: &dyn Table) -> Result<Self, Failure>;
    fn new_game(&mut self, talk: &mut Talk<'_>) -> Result<(), Failure>;
    fn choose(&mut self, talk: &mut Talk<'_>, table: &dyn Table, task: &Task<'_>) -> Result<Choice, Failure>;
}

#[derive(Default)]
pub(crate) struct Choice {
    /// Among the legal moves.
    index: usize,
    score: f64,
    depth: u32,
    nodes: u64,
}

impl Choice {
    /// Takes what an `info` line has, and keeps what it leaves out.
    fn note(&mut self, score: Option<f64>, number: impl Fn(&'static str) -> Option<f64>) {
        self.score = score.unwrap_or(self.score);
        self.depth = number("depth").map_or(self.depth, |depth| depth as u32);
        self.nodes = number("nodes").map_or(self.nodes, |nodes| nodes as u64);
    }
}

/// A player for one match. After any failure its peer is dropped, and the next game gets a fresh one.
pub(crate) struct ForeignBot<D> {
    setup: Setup,
    peer: Option<(Link, D)>,
}

impl<D: Dialect> ForeignBot<D> {
    pub(crate) fn start(setup: Setup, table: &dyn Table, control: &Control) -> Result<Self, BotError> {
        let peer = Self::connect(&setup, table, control).map_err(|failure| failure.of(&setup.name))?;
        Ok(Self { setup, peer: Some(peer) })
    }

    /// Begins a game, which is not paid for from the clock.
    pub(crate) fn prepare(&mut self, table: &dyn Table, control: &Control) -> Result<(), BotError> {
        let watch = |setup: &Setup| Watch::quick(setup.patience, control);
        self.with_peer(table, control, watch, D::new_game)
    }

    fn connect(setup: &Setup, table: &dyn Table, control: &Control) -> Result<(Link, D), Failure> {
        D::check(table).map_err(Failure::at_start)?;
        let mut link = D::open(setup)?;
        let mut talk = Talk::new(&mut link, Watch::quick(setup.patience, control));
        let dialect = D::greet(&mut talk, setup, table).map_err(Failure::at_start)?;
        Ok((link, dialect))
    }

    fn with_peer<'a, T>(
        &mut self,
        table: &dyn Table,
        control: &Control,
        watch: impl FnOnce(&Setup) -> Watch<'a>,
        work: impl FnOnce(&mut D, &mut Talk<'_>) -> Result<T, Failure>,
    ) -> Result<T, BotError> {
        let peer = self.peer.take().map_or_else(|| Self::connect(&self.setup, table, control), Ok);
        let outcome = peer.and_then(|(mut link, mut dialect)| {
            let value = work(&mut dialect, &mut Talk::new(&mut link, watch(&self.setup)))?;
            self.peer = Some((link, dialect));
            Ok(value)
        });
        outcome.map_err(|failure| failure.of(&self.setup.name))
    }
}

impl<D: Dialect> Bot for ForeignBot<D> {
    fn go(&mut self, table: &dyn Table, task: &Task<'_>, _: &mut dyn FnMut(Report)) -> Result<Report, BotError> {
        let watch = |setup: &Setup| Watch::search(setup.patience, &task.limits, task.control);
        let Choice { index, score, depth, nodes } =
            self.with_peer(table, task.control, watch, |dialect, talk| dialect.choose(talk, table, task))?;
        let line = Line { index, pv: vec![table.move_text(index)], score, mate_plies: None, probabilities: None };
        Ok(Report { lines: vec![line], depth, nodes, reason: Reason::Depth, used_seed: false })
    }

    fn evaluate(&mut self, _: &dyn Table) -> Result<Evaluation, BotError> {
        Err(Failure::refused("has no way to give a static evaluation").of(&self.setup.name))
    }
}

impl<D> Drop for ForeignBot<D> {
    fn drop(&mut self) {
        if let Some((link, _)) = self.peer.take() {
            link.close();
        }
    }
}

/// The names and values of the options that were given, which the engine must have declared.
fn given_options(setup: &Setup, declared: &[String]) -> Result<Vec<(String, String)>, Failure> {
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
struct Seeding {
    is_wanted: bool,
    sent: Option<u64>,
}

impl Seeding {
    fn new(setup: &Setup, declared: &[String]) -> Self {
        Self {
            is_wanted: declared.iter().any(|name| name == "seed") && !setup.options.contains_key("seed"),
            sent: None,
        }
    }

    fn due(&mut self, task: &Task<'_>) -> Option<u64> {
        (self.is_wanted && self.sent.replace(task.seed) != Some(task.seed)).then_some(task.seed)
    }
}
