//! A file of openings: a game record, or a position or a line of moves on each line.

use std::path::Path;

use anyhow::Result;
use spielwerk_engine::registry;
use spielwerk_games::{Error, Table, record::BadRecord};
use spielwerk_protocol::{Opening, Settings, make};

use crate::{
    cli::{bad_input, files},
    lookup,
    matches::MAX_OPENINGS,
};

const MAX_BYTES: u64 = 64 << 20;

pub(super) fn read(path: &Path, game: &str, rules: &Settings) -> Result<Vec<Opening>> {
    let (text, start) = (files::read_text(path, MAX_BYTES)?, lookup::open(game, rules, None)?);
    let lines =
        || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let read_line = |(line, text)| from_line(&*start, rules, text).map_err(|message| BadRecord { line, message });
    // A title or a bad move in a list's first line must not make its other lines the moves of one game.
    let is_list = lines().take(2).take_while(|(_, text)| !text.starts_with('[')).any(|line| read_line(line).is_ok());
    let format = registry::likeliest_format(lookup::find_game(game)?.family.formats.iter(), &text).filter(|_| !is_list);
    let openings: Result<Vec<Opening>, BadRecord> = match format {
        // One too many is enough for the match to be refused.
        Some(format) => {
            (format.read)(&text).take(MAX_OPENINGS + 1).map(|record| Ok(opening(&*record?.table))).collect()
        }
        None => lines().take(MAX_OPENINGS + 1).map(read_line).collect(),
    };
    match openings {
        Ok(openings) if openings.is_empty() => Err(bad_input(format!("{} holds no opening", path.display()))),
        openings => {
            openings.map_err(|bad| bad_input(format!("{}: line {}: {}", path.display(), bad.line, bad.message)))
        }
    }
}

fn from_line(start: &dyn Table, rules: &Settings, text: &str) -> Result<Opening, String> {
    // The later lines of a record that has no tags may well be legal from the start.
    if let Some(number @ 2..) = text.split_once('.').and_then(|(number, _)| number.parse::<u32>().ok()) {
        return Err(format!(
            "an opening begins at move 1, not {number}; a game record needs a tag such as [Event \"\"]"
        ));
    }
    let table = match lookup::open(start.name(), rules, Some(text)) {
        Ok(table) => Ok(table),
        Err(error) if text.contains(':') => Err(error.message),
        Err(_) => play(start, text).map_err(|error| error.to_string()),
    };
    let is_like_prose = text.chars().take(2).all(char::is_alphabetic) && !text.contains('=');
    let table =
        table.map_err(|fault| if is_like_prose { fault + "; a title or a comment begins with `#`" } else { fault })?;
    table.outcome().map_or(Ok(opening(&*table)), |outcome| Err(format!("the game is over ({})", outcome.reason)))
}

/// Moves that hold spaces are parted by commas.
fn play(start: &dyn Table, text: &str) -> Result<Box<dyn Table>, Error> {
    let has_commas = text.contains(',');
    let mut table = start.duplicate();
    let moves = text.split(|c: char| if has_commas { c == ',' } else { c.is_whitespace() }).map(unnumbered);
    moves.filter(|text| !text.is_empty()).try_for_each(|text| table.replay(text))?;
    Ok(table)
}

/// Without a number such as `1.` or `1...` before it.
fn unnumbered(text: &str) -> &str {
    let numbered = text.split_once('.').filter(|(number, _)| number.trim().parse::<u32>().is_ok());
    numbered.map_or(text, |(_, rest)| rest.trim_start_matches('.')).trim()
}

fn opening(table: &dyn Table) -> Opening {
    make!(Opening { position: Some(table.start_position()), moves: Some(table.history()) })
}
