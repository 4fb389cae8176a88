//! Games between two settings of one bot, in pairs that share their dice.

use rayon::prelude::*;
use spielwerk_engine::{Bot, BotError, BotKind, Control, Limits, Task};
use spielwerk_games::{
    Color, Rng, Table, Turn,
    options::{Options, Settings},
};

/// Some values make both sides hit each other for ever. Such a game counts as drawn.
const MAX_PLIES: usize = 5_000;

pub(crate) struct SelfPlay<'a> {
    pub(crate) start: &'a dyn Table,
    pub(crate) kind: &'a BotKind,
    pub(crate) seed: u64,
}

/// How far one player was ahead of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margin {
    pub games: u64,
    pub points_per_game: f64,
    pub standard_error: f64,
}

impl SelfPlay<'_> {
    /// The first player's points in two games with the same dice, one with each colour.
    pub(crate) fn pair(&self, players: [&Settings; 2], stream: u64) -> Result<i64, BotError> {
        let create = |values| (self.kind.create)(self.start, &Options::resolve(&self.kind.options, values)?);
        let (mut first, mut second) = (create(players[0])?, create(players[1])?);
        Ok(self.game([&mut *first, &mut *second], stream)? - self.game([&mut *second, &mut *first], stream)?)
    }

    /// Plays the pairs of these streams, of which there are at least two.
    pub(crate) fn compare(&self, players: [&Settings; 2], streams: std::ops::Range<u64>) -> Result<Margin, BotError> {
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
        let (mut table, mut dice) = (self.start.duplicate(), Rng::new(self.seed, stream));
        let (control, mut moves) = (Control::default(), Vec::new());
        let limits = Limits { depth: Some(1), ..Limits::default() };
        while table.ply() < MAX_PLIES {
            let index = match table.turn() {
                Turn::Over => break,
                Turn::Chance => table.random_move(&mut dice),
                Turn::Player(_) if table.move_count() == 1 => 0,
                Turn::Player(side) => {
                    moves.clear();
                    moves.extend(0..table.move_count());
                    let task =
                        Task { limits, control: &control, moves: &moves, multipv: 1, threads: 1, seed: self.seed };
                    players[side as usize].go(&*table, &task, &mut drop)?.lines[0].index
                }
            };
            table.play(index)?;
        }
        Ok(table.outcome().map_or(0, |outcome| outcome.points_for(Color::White)))
    }
}
