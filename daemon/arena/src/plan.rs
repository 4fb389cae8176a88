//! Everything that decides a match's games.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use spielwerk_games::{Rng, options::Settings};

use crate::{Opening, statistics::Sprt};

/// It heads the journal, so its fields are part of that format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub game: String,
    pub rules: Settings,
    pub bots: Vec<Entrant>,
    /// For each pairing; `None` plays until the SPRT decides.
    pub games: Option<u64>,
    /// Whether only the first bot plays the others.
    pub gauntlet: bool,
    /// Whether a pair's second game repeats the dice of its first.
    pub paired_dice: bool,
    /// Whether plugins may ask for the host's evaluation.
    pub host_eval: bool,
    pub seed: u64,
    /// A digest of the openings that were given; without any they are generated.
    pub openings: Option<String>,
    /// The endgame tables that the built-in bots have beyond their own.
    #[serde(default)]
    pub tables: Vec<String>,
    pub max_plies: usize,
    pub resign: Option<Adjudication>,
    pub draw: Option<Adjudication>,
    /// How far a bot may overrun its time.
    pub time_margin: Duration,
    /// How long a bot without a time limit may take.
    pub stall_time: Duration,
    pub sprt: Option<Sprt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// What it is, for the host: a bot's name, or a kind with a path or command.
    pub source: String,
    pub options: Settings,
    pub limits: Allowance,
    /// Changes when the bot is rebuilt.
    pub build: Option<String>,
}

/// What a bot may spend on a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Allowance {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    pub tc: Option<TimeControl>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeControl {
    pub time: Duration,
    pub increment: Duration,
    /// The time is given again after this many moves.
    pub moves: Option<u32>,
}

/// Ends a game once both bots' scores have agreed for some moves each: beyond `score` for a win, within it for a draw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjudication {
    pub score: f64,
    pub moves: u32,
    pub from_ply: usize,
}

/// A pair of games that is to be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub pair: u64,
    /// `None` if it is to be generated.
    pub opening: Option<Opening>,
}

/// What a stream of random numbers is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Opening,
    Dice,
    Bot,
}

impl Plan {
    /// Who meets whom, by their places in `bots`.
    pub(crate) fn pairings(&self) -> Vec<[usize; 2]> {
        let firsts = 0..if self.gauntlet { 1 } else { self.bots.len() };
        firsts.flat_map(|first| (first + 1..self.bots.len()).map(move |second| [first, second])).collect()
    }

    fn pairing_count(&self) -> u64 {
        let bots = self.bots.len() as u64;
        if self.gauntlet { bots - 1 } else { bots * (bots - 1) / 2 }
    }

    pub fn pairs(&self) -> Option<u64> {
        self.games.map(|games| games.div_ceil(2) * self.pairing_count())
    }

    /// In each round every pairing plays one pair, and all on the same opening.
    pub(crate) fn round(&self, pair: u64) -> u64 {
        pair / self.pairing_count()
    }

    /// A pair's place in [`pairings`](Plan::pairings).
    pub(crate) fn pairing(&self, pair: u64) -> usize {
        (pair % self.pairing_count()) as usize
    }

    pub(crate) fn rng(&self, purpose: Purpose, indices: &[u64]) -> Rng {
        let stream = indices.iter().fold(purpose as u64, |stream, &index| Rng::new(stream, index).word());
        Rng::new(self.seed, stream)
    }
}
