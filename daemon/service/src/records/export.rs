//! From games to a file's text.

use serde_json::Value;
use spielwerk_games::{
    GameState, Outcome,
    record::{Format, Record},
    text::excerpt,
};
use spielwerk_protocol::{Error, Exported, ExportedGame, ImportedGame, make};
use spielwerk_resources::{
    lookup::{find_game, open},
    wire::{bad_request, game_color, game_error},
};

use super::{formats::named, notes};

/// Writes games as `import` gave them, however many they are.
pub fn write(games: impl IntoIterator<Item = ImportedGame>, format: Option<&str>) -> Result<Exported, Error> {
    let record = |game: ImportedGame| {
        let mut state = open(&game.game, &game.rules, Some(&game.position))?;
        game.moves.iter().try_for_each(|text| state.replay(text)).map_err(game_error)?;
        complete(state, &game.into())
    };
    write_records(&games.into_iter().map(record).collect::<Result<Vec<_>, _>>()?, format)
}

/// The record of a state that has played the game's moves: with its result, tags and notes.
pub(crate) fn complete(mut state: Box<dyn GameState>, game: &ExportedGame) -> Result<Record, Error> {
    if let Some(outcome) = &game.outcome {
        let declared = Outcome::declared(outcome.winner.map(game_color), outcome.points, &outcome.reason);
        state.conclude(declared.map_err(|error| game_error(error).at("outcome"))?);
    }
    let tag = |(name, value): (&String, &Value)| match value {
        Value::String(text) => Ok((name.clone(), text.clone())),
        Value::Number(_) | Value::Bool(_) => Ok((name.clone(), value.to_string())),
        _ => Err(bad_request(&excerpt(name), "a tag's value is text").at("tags")),
    };
    let tags = game.tags.iter().flatten().map(tag).collect::<Result<_, _>>()?;
    let notes = notes::from_wire(&*state, game.comment.as_deref(), game.notes.as_deref(), 0)?;
    Ok(Record { notes, ..Record::new(state, tags) })
}

/// Without a format's name it takes the first that drops nothing, or else the first that holds the games at all.
pub(crate) fn write_records(records: &[Record], format: Option<&str>) -> Result<Exported, Error> {
    let first = records.first().ok_or_else(|| bad_request("games", "there is no game to write"))?;
    let all = find_game(first.state.name())?.family.formats;
    let formats = match format {
        Some(name) => std::slice::from_ref(named(all.iter(), name)?),
        None => all,
    };
    let mut attempts = Vec::new();
    for format in formats {
        match write_as(format, records) {
            Ok(exported) if exported.dropped.is_none() => return Ok(exported),
            attempt => attempts.push(attempt),
        }
    }
    // A foreign format's refusal only points to our own.
    let is_pointer = |error: &Error| error.message.contains("use the format");
    let best = attempts.into_iter().min_by_key(|attempt| attempt.as_ref().err().map(is_pointer));
    best.expect("every game has a record format")
}

fn write_as(format: &Format, records: &[Record]) -> Result<Exported, Error> {
    for (index, Record { state, .. }) in records.iter().enumerate() {
        if find_game(state.name())?.family.formats.iter().all(|other| other.name != format.name) {
            let message = format!("{} cannot be written as {}", state.name(), format.name);
            return Err(bad_request("game", message).at(format_args!("games[{index}]")));
        }
    }
    let text = (format.write)(records).map_err(|error| game_error(error).at("games"))?;
    let dropped = Some((format.drops)(records)).filter(|dropped| !dropped.is_empty());
    Ok(make!(Exported { text, format: format.name.to_owned(), dropped }))
}
