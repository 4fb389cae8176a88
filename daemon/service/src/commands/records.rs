//! `import` and `export`.

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use serde_json::Value;
use spielwerk_engine::registry;
use spielwerk_games::{
    record::{Format, Record},
    text::{decode, excerpt, normalise, suggest},
};
use spielwerk_protocol::{
    Error, ErrorCode, Export, Exported, ExportedGame, Import, ImportError, Imported, ImportedGame, NamesPosition, make,
};
use spielwerk_resources::{
    lookup::{find_game, first_fitting},
    wire::{self, bad_request, game_error},
};

use super::{Session, game::declared};

/// The most games of one `import` or `export`, bad ones included.
pub(super) const MAX_RECORDS: usize = 100_000;

pub(crate) fn import(request: &Import) -> Result<Imported, Error> {
    let text = match (&request.text, &request.base64) {
        (Some(text), None) => normalise(text),
        (None, Some(encoded)) => normalise(&decode(&from_base64(encoded).map_err(|error| error.at("base64"))?)),
        _ => return Err(bad_request("text", "give either `text` or `base64`")),
    };
    let formats: Vec<&Format> = match &request.game {
        Some(game) => find_game(game)?.family.formats.iter().collect(),
        None => registry::games().flat_map(|entry| entry.family.formats).collect(),
    };
    let format = match &request.format {
        Some(name) => named(&formats, name)?,
        None => (registry::likeliest_format(formats.iter().copied(), &text))
            .or(request.game.as_ref().and(formats.first().copied()))
            .ok_or_else(|| bad_file("this is in no format that can be told from its text; give `game` or `format`"))?,
    };

    let mut imported = make!(Imported { format: format.name.to_owned() });
    for (index, record) in (1..).zip((format.read)(&text)) {
        match record {
            _ if index > MAX_RECORDS => return Err(too_many_records()),
            Ok(record) => imported.games.push(describe(record)),
            Err(bad) => {
                let message = format!("game {index}: {}", bad.message);
                imported.errors.push(make!(ImportError { index, line: bad.line, message }));
            }
        }
    }
    if imported.games.is_empty() && imported.errors.is_empty() {
        return Err(bad_file(&format!("the text holds no game in the format `{}`", format.name)));
    }
    Ok(imported)
}

/// Takes what tools write: wrapped lines, and padding or none.
pub(super) fn from_base64(encoded: &str) -> Result<Vec<u8>, Error> {
    let lenient = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let compact: Vec<u8> = encoded.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let bytes = GeneralPurpose::new(&alphabet::STANDARD, lenient).decode(compact);
    bytes.map_err(|error| Error::new(ErrorCode::BadRequest, format!("this is not Base64: {error}")))
}

fn describe(Record { table, tags, .. }: Record) -> ImportedGame {
    make!(ImportedGame {
        game: table.name().to_owned(),
        rules: table.rules(),
        position: table.start_position(),
        moves: table.history(),
        tags: tags.into_iter().map(|(name, value)| (name, value.into())).collect(),
        outcome: table.outcome().map(wire::outcome),
    })
}

impl Session {
    pub(crate) fn export(&self, request: &Export) -> Result<Exported, Error> {
        let current = [ExportedGame::default()];
        let games = request.games.as_deref().unwrap_or(&current);
        if games.len() > MAX_RECORDS {
            return Err(too_many_records());
        }
        let place = |index: usize| move |error: Error| error.at(format_args!("games[{index}]"));
        let records = games.iter().enumerate().map(|(index, game)| self.record(game).map_err(place(index)));
        let records = records.collect::<Result<Vec<Record>, Error>>()?;

        let formats_of = |record: &Record| find_game(record.table.name()).map(|entry| entry.family.formats);
        let first = records.first().ok_or_else(|| bad_request("games", "there is no game to write"))?;
        let mut formats: Vec<&Format> = formats_of(first)?.iter().collect();
        if let Some(name) = &request.format {
            formats = vec![named(&formats, name)?];
        }
        let (format, text) = first_fitting(formats, |format| {
            for (index, record) in records.iter().enumerate() {
                if formats_of(record)?.iter().all(|other| other.name != format.name) {
                    let message = format!("{} cannot be written as {}", record.table.name(), format.name);
                    return Err(place(index)(bad_request("game", message)));
                }
            }
            (format.write)(&records).map_err(|error| game_error(error).at("games"))
        })?;
        Ok(make!(Exported { text, format: format.name.to_owned() }))
    }

    fn record(&self, game: &ExportedGame) -> Result<Record, Error> {
        let mut table = self.query(game.place())?.into_owned();
        if let Some(outcome) = &game.outcome {
            table.conclude(
                declared(outcome.winner, outcome.points, &outcome.reason).map_err(|error| error.at("outcome"))?,
            );
        }
        let tag = |(name, value): (&String, &Value)| match value {
            Value::String(text) => Ok((name.clone(), text.clone())),
            Value::Number(_) | Value::Bool(_) => Ok((name.clone(), value.to_string())),
            _ => Err(bad_request(&excerpt(name), "a tag's value is text").at("tags")),
        };
        Ok(Record::new(table, game.tags.iter().flatten().map(tag).collect::<Result<_, _>>()?))
    }
}

fn named(formats: &[&'static Format], name: &str) -> Result<&'static Format, Error> {
    formats.iter().copied().find(|format| format.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let hint = suggest(name, formats.iter().map(|format| format.name));
        bad_request("format", format!("there is no format `{}` for this game{hint}", excerpt(name)))
    })
}

fn bad_file(message: &str) -> Error {
    make!(Error { code: ErrorCode::BadFile, message: message.to_owned(), line: Some(1) })
}

fn too_many_records() -> Error {
    Error::new(ErrorCode::TooLarge, format!("one request may hold {MAX_RECORDS} games at most"))
}
