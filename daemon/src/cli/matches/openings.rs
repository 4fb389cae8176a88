//! A file of openings: a game record, or a position or a line of moves on each line.

use std::path::Path;

use anyhow::Result;
use spielwerk_engine::registry;
use spielwerk_games::{Table, record::BadRecord};
use spielwerk_protocol::{Opening, Settings, make};

use crate::{
    cli::{bad_input, files},
    lookup,
};

const MAX_BYTES: u64 = 64 << 20;

pub(super) fn read(path: &Path, game: &str, rules: &Settings) -> Result<Vec<Opening>> {
    let (text, start) = (files::read_text(path, MAX_BYTES)?, lookup::open(game, rules, None)?);
    let lines =
        || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let read_line = |(line, text)| from_line(&*start, rules, text).map_err(|message| BadRecord { line, message });
    let is_list = lines().next().is_some_and(|first| read_line(first).is_ok());
    let format = registry::likeliest_format(lookup::find_game(game)?.family.formats.iter(), &text).filter(|_| !is_list);
    let openings: Result<Vec<Opening>, BadRecord> = match format {
        Some(format) => (format.read)(&text).map(|record| Ok(opening(&*record?.table))).collect(),
        None => lines().map(read_line).collect(),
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
        Ok(table) => table,
        Err(error) if text.contains(':') => return Err(error.message),
        Err(_) => {
            // Moves that hold spaces are parted by commas.
            let moves: Vec<&str> =
                if text.contains(',') { text.split(',').collect() } else { text.split_whitespace().collect() };
            let is_number = |word: &&str| word.ends_with('.') && word.trim_end_matches('.').parse::<u32>().is_ok();
            let mut table = start.duplicate();
            moves
                .into_iter()
                .filter(|word| !is_number(word))
                .try_for_each(|text| table.replay(text))
                .map_err(|error| error.to_string())?;
            table
        }
    };
    table.outcome().map_or(Ok(opening(&*table)), |outcome| Err(format!("the game is over ({})", outcome.reason)))
}

fn opening(table: &dyn Table) -> Opening {
    make!(Opening { position: Some(table.start_position()), moves: Some(table.history()) })
}
