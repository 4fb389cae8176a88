//! Games between two bots, in pairs that share their opening and their dice.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use spielwerk_engine::{Bot, BotError, BotKind, Control, Limits, Report, Task};
use spielwerk_games::{
    Color, Rng, Table, Turn,
    options::{Options, Settings},
};

/// Some players hit each other for ever. Such a game counts as drawn.
const MAX_PLIES: usize = 5_000;

/// How a game is played.
#[derive(Clone, Copy)]
pub(crate) struct Conditions {
    pub(crate) limits: Limits,
    /// The random moves that it begins with, without which a game that has no dice would always be the same.
    pub(crate) opening_plies: usize,
}

impl Conditions {
    pub(crate) const fn depth(depth: u32, opening_plies: usize) -> Self {
        Self { limits: Limits { depth: Some(depth), nodes: None, movetime: None, clock: None }, opening_plies }
    }

    pub(crate) const fn nodes(nodes: u64, opening_plies: usize) -> Self {
        Self { limits: Limits { depth: None, nodes: Some(nodes), movetime: None, clock: None }, opening_plies }
    }
}

pub(crate) struct SelfPlay<'a> {
    pub(crate) start: &'a dyn Table,
    pub(crate) conditions: Conditions,
    pub(crate) seed: u64,
}

/// A bot and its options.
pub(crate) type Player<'a> = (&'a BotKind, &'a Settings);

/// How far one player was ahead of another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Margin {
    pub games: u64,
    pub points_per_game: f64,
    pub standard_error: f64,
}

impl SelfPlay<'_> {
    /// The first player's points in two games with the same opening and dice, one with each colour.
    pub(crate) fn pair(&self, players: [Player<'_>; 2], stream: u64) -> Result<i64, BotError> {
        let (mut first, mut second) = (create(players[0], self.start)?, create(players[1], self.start)?);
        Ok(self.game([&mut *first, &mut *second], stream)? - self.game([&mut *second, &mut *first], stream)?)
    }

    /// Plays the pairs of these streams, of which there are at least two.
    pub(crate) fn compare(&self, players: [Player<'_>; 2], streams: Range<u64>) -> Result<Margin, BotError> {
        let pairs = (streams.end - streams.start) as f64;
        let moments = streams.into_par_iter().map(|stream| self.pair(players, stream).map(|sum| (sum, sum * sum)));
        let (sum, squares) = moments.try_reduce(|| (0, 0), |a, b| Ok((a.0 + b.0, a.1 + b.1)))?;
        let mean = sum as f64 / pairs;
        let variance = (squares as f64 - pairs * mean * mean).max(0.0) / (pairs - 1.0);
        Ok(Margin {
            games: 2 * pairs as u64,
            points_per_game: mean / 2.0,
            standard_error: (variance / pairs).sqrt() / 2.0,
        })
    }

    /// White's points.
    fn game(&self, players: [&mut dyn Bot; 2], stream: u64) -> Result<i64, BotError> {
        let (mut table, mut chance) = (self.start.duplicate(), Rng::new(self.seed, stream));
        while table.ply() < MAX_PLIES {
            let index = match table.turn() {
                Turn::Over => break,
                Turn::Player(_) if table.move_count() == 1 => 0,
                Turn::Player(side) if table.ply() >= self.conditions.opening_plies => {
                    search(players[side as usize], &*table, self.conditions.limits, self.seed)?.lines[0].index
                }
                Turn::Player(_) | Turn::Chance => table.random_move(&mut chance),
            };
            table.play(index)?;
        }
        Ok(table.outcome().map_or(0, |outcome| outcome.points_for(Color::White)))
    }
}

/// With the smallest hash table, which is plenty for short searches and quick to clear.
pub(crate) fn create((kind, values): Player<'_>, table: &dyn Table) -> Result<Box<dyn Bot>, BotError> {
    let mut values = values.clone();
    values.insert("hash".to_owned(), 1.into());
    (kind.create)(table, &Options::resolve(&kind.options, &values)?)
}

pub(crate) fn search(bot: &mut dyn Bot, table: &dyn Table, limits: Limits, seed: u64) -> Result<Report, BotError> {
    let (control, moves) = (Control::default(), Vec::from_iter(0..table.move_count()));
    let task = Task { limits, control: &control, moves: &moves, multipv: 1, threads: 1, seed };
    bot.go(table, &task, &mut drop)
}

pub(crate) fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, BotError> {
    let refusal = |error| spielwerk_games::Error::Refused(format!("cannot start {threads} threads: {error}"));
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(refusal)?)
}
