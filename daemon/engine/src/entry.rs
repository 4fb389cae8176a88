//! All that the rest of the program knows of a game.

use std::path::Path;

use spielwerk_games::{Error, Family, GameState};

use crate::{
    BotKind, Cursor, EndgameError, Endgames, Weights,
    endgames::GameTables,
    random,
    training::{ClassicTuning, Training},
};

/// A game and the bots that are made for it.
pub struct Entry {
    pub family: Family,
    /// How deep `spielwerk bench` searches its positions.
    pub bench_depth: u32,
    /// How `spielwerk train` makes the default bot's net, if it has one.
    pub training: Option<Training>,
    /// How `spielwerk train --bot classic` tunes that bot, if there is one.
    pub classic_tuning: Option<ClassicTuning>,
    /// Makes the game's bots, of which the first is the default.
    pub(crate) own_bots: fn(&Endgames) -> Vec<BotKind>,
    /// The default bot with other weights, unless they do not fit its evaluation.
    pub(crate) trained: fn(&Weights, &Endgames) -> Result<BotKind, Error>,
    /// Opens the game's endgame tables in a folder, if it has any there.
    pub(crate) open_tables: fn(&Path) -> Result<Option<GameTables>, EndgameError>,
    /// Opens the cursor that plugins walk the game's tree with, at the state's position.
    pub cursor: fn(&dyn GameState) -> Box<dyn Cursor>,
}

impl Entry {
    pub fn bots(&self, endgames: &Endgames) -> Vec<BotKind> {
        let mut bots = (self.own_bots)(endgames);
        bots.push(random::kind());
        bots
    }
}
