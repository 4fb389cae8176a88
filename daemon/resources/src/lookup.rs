//! From a game's name to its entry in the registry, its states and its record formats.

use spielwerk_engine::registry::{self, Entry};
use spielwerk_games as games;
use spielwerk_games::{
    GameState,
    record::Format,
    text::{excerpt, suggest},
};
use spielwerk_protocol::{Error, ErrorCode, Settings};

use crate::wire::game_error;

pub fn find_game(name: &str) -> Result<&'static Entry, Error> {
    registry::game(name).ok_or_else(|| {
        let hint = suggest(name, registry::games().map(|entry| entry.family.name));
        Error::new(ErrorCode::UnknownGame, format!("unknown game `{}`{hint}", excerpt(name))).at("game")
    })
}

pub fn open(game: &str, rules: &Settings, position: Option<&str>) -> Result<Box<dyn GameState>, Error> {
    let position = position.map(str::trim).filter(|&text| text != "start");
    (find_game(game)?.family.open)(rules, position).map_err(|error| {
        let field = if matches!(error, games::Error::BadOption { .. }) { "rules" } else { "position" };
        game_error(error).at(field)
    })
}

/// The first format that `write` succeeds with, or else the error of the last, which holds the most.
pub fn first_fitting<T, E>(
    formats: impl IntoIterator<Item = &'static Format>,
    write: impl Fn(&Format) -> Result<T, E>,
) -> Result<(&'static Format, T), E> {
    let attempt = |format| write(format).map(|written| (format, written));
    let mut formats = formats.into_iter();
    let first = attempt(formats.next().expect("every game has a record format"));
    formats.fold(first, |so_far, format| so_far.or_else(|_| attempt(format)))
}
