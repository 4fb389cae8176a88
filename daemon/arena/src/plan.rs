//! Everything that decides a match's games.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use spielwerk_games::{GameState, Rng, options::Settings};
use spielwerk_protocol::{Adjudication, Error, Opening};
use spielwerk_resources::{BotSpec, Conditions, Log, lookup};

use crate::statistics::Sprt;

/// The plan heads the journal, so its fields are part of that format. Those with a default came with version 2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub game: String,
    pub rules: Settings,
    pub bots: Vec<BotSpec>,
    /// For each pairing; `None` plays until the SPRT ends.
    pub games: Option<u64>,
    /// Whether only the first bot plays the others.
    pub gauntlet: bool,
    /// Whether a pair's second game repeats the dice of its first.
    pub paired_dice: bool,
    /// Whether the dice come from the system instead of the seed, so that no file or message gives them away.
    #[serde(default)]
    pub secret_dice: bool,
    /// Whether the luck of each throw is measured, and taken out of the estimates.
    #[serde(default)]
    pub luck: bool,
    /// Whether plugins may ask for the host's evaluation.
    pub host_eval: bool,
    pub seed: u64,
    /// A digest of the book of openings; without one they are generated.
    pub openings: Option<String>,
    /// Whether the seed shuffles the book.
    #[serde(default)]
    pub shuffled: bool,
    /// Whether generated openings favour one side.
    #[serde(default)]
    pub unbalanced: bool,
    /// The endgame tables that the built-in bots have beyond their own.
    #[serde(default)]
    pub tables: Vec<String>,
    pub max_plies: usize,
    pub resign: Option<Adjudication>,
    pub draw: Option<Adjudication>,
    /// How far a bot may overrun a move's time, or its clock in a whole game.
    pub time_margin: Duration,
    /// How long a bot without a time limit may take.
    pub stall_time: Duration,
    pub sprt: Option<Sprt>,
    /// Whether a bot that does not start again forfeits. Otherwise the match fails, and can be resumed.
    #[serde(default)]
    pub skip_broken: bool,
    #[serde(default)]
    pub skipped: Vec<Skipped>,
}

/// A bot that did not start when the match began, and was left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    /// Among all the bots that were given.
    pub place: usize,
    pub name: String,
    pub cause: String,
}

/// A pair of games that is to be played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    /// It picks the pair's dice and the bots' seeds.
    pub pair: u64,
    /// White and Black of the first game, by their places in the plan.
    pub bots: [usize; 2],
    /// It picks the generated opening.
    pub round: u64,
    /// `None` if it is to be generated.
    pub opening: Option<Opening>,
    /// Numbers that replace the two bots' options in this pair, when those are tuned.
    pub options: [Settings; 2],
}

/// What a stream of random numbers is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Opening,
    Dice,
    Bot,
    Shuffle,
}

impl Plan {
    /// A state under the plan's rules, at that position or at the start.
    pub fn open(&self, position: Option<&str>) -> Result<Box<dyn GameState>, Error> {
        lookup::open(&self.game, &self.rules, position)
    }

    /// What a bot in another process is granted.
    pub fn conditions(&self, log: Option<Log>) -> Conditions {
        Conditions { host_eval: self.host_eval, time_margin: self.time_margin, stall_time: self.stall_time, log }
    }

    /// The names of all the bots that were given, those left out included.
    pub(crate) fn names_as_given(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.bots.iter().map(BotSpec::name));
        self.skipped.iter().for_each(|bot| names.insert(bot.place.min(names.len()), bot.name.clone()));
        names
    }

    /// Who meets whom, by their places in `bots`.
    pub(crate) fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.bots.len();
        let firsts = 0..if self.gauntlet { 1 } else { count };
        firsts.flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
    }

    pub(crate) fn pairing_count(&self) -> u64 {
        let bots = self.bots.len() as u64;
        if self.gauntlet { bots - 1 } else { bots * (bots - 1) / 2 }
    }

    pub fn pairs(&self) -> Option<u64> {
        self.games.map(|games| games.div_ceil(2) * self.pairing_count())
    }

    /// White and Black in the pair's first game.
    pub fn bots_of(&self, pair: u64) -> [usize; 2] {
        self.pairings().nth((pair % self.pairing_count()) as usize).expect("there are that many pairings")
    }

    /// In each round every pairing plays one pair, and all on the same opening.
    pub(crate) fn fixture(&self, pair: u64, book: &[Opening]) -> Fixture {
        let round = pair / self.pairing_count();
        let opening = round.checked_rem(book.len() as u64).map(|index| book[index as usize].clone());
        Fixture { pair, bots: self.bots_of(pair), round, opening, options: Default::default() }
    }

    /// A book in the order in which it is played. The shuffle is our own, since a seed must give the same order in
    /// every release.
    pub fn order(&self, mut book: Vec<Opening>) -> Vec<Opening> {
        let mut rng = self.rng(Purpose::Shuffle, &[]);
        (1..book.len()).rev().filter(|_| self.shuffled).for_each(|last| book.swap(last, rng.below(last + 1)));
        book
    }

    pub(crate) fn rng(&self, purpose: Purpose, indices: &[u64]) -> Rng {
        stream(self.seed, purpose, indices)
    }
}

pub(crate) fn stream(seed: u64, purpose: Purpose, indices: &[u64]) -> Rng {
    Rng::new(seed, indices.iter().fold(purpose as u64, |stream, &index| Rng::new(stream, index).word()))
}
