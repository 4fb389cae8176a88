//! From a text to games.

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use spielwerk_engine::registry;
use spielwerk_games::{
    Family,
    record::{BadRecord, Hints, Recognised, Record, Records, Warning, recognise},
    text::{decode, normalise},
};
use spielwerk_protocol::{Error, ErrorCode, Import, ImportError, Imported, ImportedGame, make};
use spielwerk_resources::{
    lookup::find_game,
    wire::{self, bad_request},
};

use super::{
    formats::{MAX_RECORDS, named, too_many_records},
    notes,
};

/// A text that is known to be a record or a position.
pub struct Source<'a> {
    text: &'a str,
    kind: Recognised,
}

/// One game of a text.
pub struct Entry {
    /// Counted from 1.
    pub index: usize,
    pub game: Result<ImportedGame, ImportError>,
    pub warnings: Vec<ImportError>,
}

impl<'a> Source<'a> {
    /// Recognises normalised text, with the help of the request's `game`, `format`, `name` and `prefer`.
    pub fn new(text: &'a str, request: &Import) -> Result<Self, Error> {
        let families: Vec<&'static Family> = match &request.game {
            Some(game) => vec![&find_game(game)?.family],
            None => registry::games().map(|entry| &entry.family).collect(),
        };
        if let Some(game) = &request.prefer {
            find_game(game).map_err(|error| bad_request("prefer", error.message))?;
        }
        let hints = Hints { file_name: request.name.as_deref(), preferred_game: request.prefer.as_deref() };
        let kind = match &request.format {
            Some(name) => Recognised::Record(named(families.iter().flat_map(|family| family.formats), name)?),
            None => recognise(&families, text, hints).map_err(bad_file)?,
        };
        Ok(Self { text, kind })
    }

    /// The format's name, or `position`.
    pub fn format(&self) -> &'static str {
        match self.kind {
            Recognised::Record(format) => format.name,
            Recognised::Position(_) => "position",
        }
    }

    /// The game that it is a position of, unless it is a record.
    pub fn game_of_position(&self) -> Option<&'static str> {
        if let Recognised::Position(state) = &self.kind { Some(state.name()) } else { None }
    }

    /// Every game, read as it is asked for, or only that of `index`. There is one at least.
    pub fn entries(&self, index: Option<usize>) -> Result<impl Iterator<Item = Entry> + use<'a>, Error> {
        let mut records = self.records();
        let Some(first) = index.unwrap_or(1).checked_sub(1).and_then(|skipped| records.nth(skipped)) else {
            return Err(match (index, self.records().count()) {
                (Some(index), count @ 1..) => {
                    bad_request("index", format!("there are the games 1 to {count}, not {index}"))
                }
                _ => bad_file(format!("the text holds no game in the format `{}`", self.format())),
            });
        };
        let records = [first].into_iter().chain(records.take(if index.is_some() { 0 } else { usize::MAX }));
        Ok((index.unwrap_or(1)..).zip(records).map(|(index, record)| entry(index, record)))
    }

    fn records(&self) -> Records<'a> {
        match &self.kind {
            Recognised::Record(format) => (format.read)(self.text),
            Recognised::Position(state) => Box::new([Ok(Record::new(state.clone(), Vec::new()))].into_iter()),
        }
    }
}

fn entry(index: usize, record: Result<Record, BadRecord>) -> Entry {
    let placed = |line, message: &str| make!(ImportError { index, line, message: format!("game {index}: {message}") });
    let warnings = record.iter().flat_map(|record| &record.warnings);
    Entry {
        index,
        warnings: warnings.map(|Warning { line, message }| placed(*line, message)).collect(),
        game: record.map(describe).map_err(|bad| placed(bad.line, &bad.message)),
    }
}

pub(crate) fn import(request: &Import) -> Result<Imported, Error> {
    let text = match (&request.text, &request.base64) {
        (Some(text), None) => normalise(text),
        (None, Some(encoded)) => normalise(&decode(&from_base64(encoded).map_err(|error| error.at("base64"))?)),
        _ => return Err(bad_request("text", "give either `text` or `base64`")),
    };
    let source = Source::new(&text, request)?;
    let mut imported = make!(Imported { format: source.format().to_owned() });
    for (count, Entry { game, warnings, .. }) in (1..).zip(source.entries(request.index)?) {
        match game {
            _ if count > MAX_RECORDS => return Err(too_many_records()),
            Ok(game) => imported.games.push(game),
            Err(error) => imported.errors.push(error),
        }
        if !warnings.is_empty() {
            imported.warnings.get_or_insert_default().extend(warnings);
        }
    }
    Ok(imported)
}

/// Takes what tools write: wrapped lines, and padding or none.
pub(crate) fn from_base64(encoded: &str) -> Result<Vec<u8>, Error> {
    let lenient = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let compact: Vec<u8> = encoded.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let bytes = GeneralPurpose::new(&alphabet::STANDARD, lenient).decode(compact);
    bytes.map_err(|error| Error::new(ErrorCode::BadRequest, format!("this is not Base64: {error}")))
}

pub(crate) fn describe(Record { state, tags, notes, .. }: Record) -> ImportedGame {
    let (comment, notes) = notes::to_wire(notes);
    make!(ImportedGame {
        game: state.name().to_owned(),
        rules: state.rules(),
        position: state.start_position(),
        moves: state.history(),
        tags: tags.into_iter().map(|(name, value)| (name, value.into())).collect(),
        outcome: state.outcome().map(wire::outcome),
        comment,
        notes,
    })
}

fn bad_file(message: String) -> Error {
    make!(Error { code: ErrorCode::BadFile, message, line: Some(1) })
}
