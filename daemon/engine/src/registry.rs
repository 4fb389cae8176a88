//! The games that this build plays.

use spielwerk_games::{
    Error, Family, Table,
    record::{Fit, Format},
    text::excerpt,
};

use crate::{BotKind, Cursor, Weights, checkers, duell, puff, random};

const REGISTRY: &[&[Entry]] = &[checkers::GAMES, duell::GAMES, puff::GAMES];

/// A game and the bots that are made for it.
pub struct Entry {
    pub family: Family,
    /// How deep `spielwerk bench` searches its positions.
    pub bench_depth: u32,
    /// The first is the default.
    pub(crate) own_bots: fn() -> Vec<BotKind>,
    /// The default bot with other weights, unless they do not fit its evaluation.
    pub(crate) trained: fn(&Weights) -> Result<BotKind, Error>,
    /// Opens the cursor that plugins walk the game's tree with, at the table's position.
    pub cursor: fn(&dyn Table) -> Box<dyn Cursor>,
}

impl Entry {
    pub fn bots(&self) -> Vec<BotKind> {
        let mut bots = (self.own_bots)();
        bots.push(random::kind());
        bots
    }
}

pub fn games() -> impl Iterator<Item = &'static Entry> + Clone {
    REGISTRY.iter().copied().flatten()
}

pub fn game(name: &str) -> Option<&'static Entry> {
    games().find(|entry| entry.family.name == name)
}

/// The default bot of the weights' game, playing with them.
pub fn trained(weights: &Weights) -> Result<BotKind, Error> {
    let unknown =
        || Error::Refused(format!("it is for `{}`, which this release does not play", excerpt(&weights.game)));
    (game(&weights.game).ok_or_else(unknown)?.trained)(weights)
}

/// The format among these that the text is most surely in; of equals, the first.
pub fn likeliest_format(formats: impl Iterator<Item = &'static Format>, text: &str) -> Option<&'static Format> {
    let fitting = formats.map(|format| ((format.fit)(text), format)).filter(|(fit, _)| *fit != Fit::No);
    fitting.min_by_key(|(fit, _)| std::cmp::Reverse(*fit)).map(|(_, format)| format)
}
