//! Measuring one bot against another. Whoever starts the training supplies the referee.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use spielwerk_engine::{BotError, BotKind, training::Conditions};
use spielwerk_games::{GameState, options::Settings};

use crate::error::Error;

/// A bot and its options.
pub type Player<'a> = (&'a BotKind, &'a Settings);

/// Plays two games with the same opening and dice, one with each colour, and gives the first player's points. The seed
/// and the pair's number decide the opening and the dice.
pub type Referee = fn(&dyn GameState, [Player<'_>; 2], Conditions, seed: u64, pair: u64) -> Result<i64, BotError>;

/// How far one player was ahead of another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Margin {
    pub games: u64,
    pub points_per_game: f64,
    pub standard_error: f64,
}

pub(crate) struct Trial<'a> {
    pub(crate) referee: Referee,
    pub(crate) start: &'a dyn GameState,
    pub(crate) conditions: Conditions,
    pub(crate) seed: u64,
}

impl Trial<'_> {
    pub(crate) fn pair(&self, players: [Player<'_>; 2], pair: u64) -> Result<i64, BotError> {
        let [first, second] = players.map(|(_, options)| with_small_hash(options));
        (self.referee)(self.start, [(players[0].0, &first), (players[1].0, &second)], self.conditions, self.seed, pair)
    }

    /// Plays the pairs of these numbers, of which there are at least two, on the current thread pool. `played` hears of each.
    pub(crate) fn compare(
        &self,
        players: [Player<'_>; 2],
        numbers: Range<u64>,
        played: &(dyn Fn() + Sync),
    ) -> Result<Margin, BotError> {
        let pairs = (numbers.end - numbers.start) as f64;
        let moments = numbers.into_par_iter().map(|pair| self.pair(players, pair).map(|sum| (sum, sum * sum)));
        let (sum, squares) = moments.inspect(|_| played()).try_reduce(|| (0, 0), |a, b| Ok((a.0 + b.0, a.1 + b.1)))?;
        let mean = sum as f64 / pairs;
        // A few pairs that happen to agree prove little, so the scatter includes one that is 2 points off.
        let variance = (squares as f64 - pairs * mean * mean + 4.0) / (pairs - 1.0);
        let standard_error = (variance / pairs).sqrt() / 2.0;
        Ok(Margin { games: 2 * pairs as u64, points_per_game: mean / 2.0, standard_error })
    }
}

/// The smallest hash table is plenty for short searches, and quick to clear.
pub(crate) fn with_small_hash(options: &Settings) -> Settings {
    let mut options = options.clone();
    options.insert("hash".to_owned(), 1.into());
    options
}

pub(crate) fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::Refused(format!("cannot start {threads} threads: {error}")))
}
