//! The games that this build plays.

use std::path::Path;

use spielwerk_games::{Error, text::excerpt};

pub use crate::entry::Entry;
use crate::{BotKind, EndgameError, Endgames, Weights, checkers, duell, puff};

const REGISTRY: &[&[Entry]] = &[checkers::GAMES, duell::GAMES, puff::GAMES];

pub fn games() -> impl Iterator<Item = &'static Entry> + Clone {
    REGISTRY.iter().copied().flatten()
}

pub fn game(name: &str) -> Option<&'static Entry> {
    games().find(|entry| entry.family.name == name)
}

/// The default bot of the weights' game, playing with them.
pub fn trained(weights: &Weights, endgames: &Endgames) -> Result<BotKind, Error> {
    let unknown =
        || Error::Refused(format!("it is for `{}`, which this release does not play", excerpt(&weights.game)));
    (game(&weights.game).ok_or_else(unknown)?.trained)(weights, endgames)
}

/// The endgame tables in a folder, which must hold some.
pub fn endgames(folder: &Path) -> Result<Endgames, EndgameError> {
    let refusal = |cause| EndgameError { path: folder.to_owned(), cause };
    folder.read_dir().map_err(|error| refusal(error.to_string()))?;
    let mut found = Vec::new();
    for entry in games() {
        found.extend((entry.open_tables)(folder)?.map(|tables| (entry.family.name, tables)));
    }
    if found.is_empty() {
        return Err(refusal("it holds no endgame tables; `spielwerk tables` builds them".to_owned()));
    }
    Ok(Endgames::new(folder, found))
}
