//! A shard of a dataset: a file of games from self-play. It holds moves and scores, and so outlasts any one net.

use std::path::Path;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use spielwerk_engine::{checked_file::Format, registry};
use spielwerk_games::{GameState, options::Settings, text::excerpt};

use crate::error::{Error, Result};

pub(crate) const FORMAT: Format = Format { kind: "shard", version: 1 };
pub(crate) const MAX_BYTES: u64 = 4 << 30;

#[derive(Serialize, Deserialize)]
struct Header {
    game: String,
    rules: Settings,
    games: usize,
}

pub(crate) fn to_bytes<G: Serialize>(start: &dyn GameState, games: &[G]) -> Vec<u8> {
    let header = Header { game: start.name().to_owned(), rules: start.rules(), games: games.len() };
    FORMAT.write(&header, &postcard::to_stdvec(games).expect("games are plain data"))
}

pub(crate) fn read<G: DeserializeOwned>(start: &dyn GameState, path: &Path) -> Result<Vec<G>> {
    let bytes = spielwerk_files::read(path, MAX_BYTES)?;
    let (header, payload): (Header, _) = FORMAT.read(&bytes).map_err(|damage| Error::unusable(path, damage))?;
    check_game(start, &header.game, &header.rules).map_err(|mismatch| Error::unusable(path, mismatch))?;
    postcard::from_bytes(payload).map_err(|_| Error::unusable(path, "its games are unreadable"))
}

/// Says how a file's game and rules differ from the state's, if they do.
pub(crate) fn check_game(start: &dyn GameState, game: &str, rules: &Settings) -> std::result::Result<(), String> {
    // A rule option that is newer than the file had its default then.
    let opened = registry::game(game).and_then(|entry| (entry.family.open)(rules, None).ok());
    let (own_rules, rules) = (start.rules(), opened.map_or_else(|| rules.clone(), |state| state.rules()));
    match rules.iter().find(|&(name, value)| own_rules.get(name) != Some(value)) {
        _ if game != start.name() => Err(format!("it is for {}, not for {}", excerpt(game), start.name())),
        Some((name, value)) => Err(format!("it was trained with the rule {}", excerpt(&format!("{name}={value}")))),
        None => Ok(()),
    }
}
