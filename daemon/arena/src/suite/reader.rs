//! A suite's file: lines of JSON, or game records.

use spielwerk_engine::registry;
use spielwerk_games::record::{Hints, Recognised, recognise};

use super::{problem::Entry, records, rows};

pub const MAX_SUITE_BYTES: u64 = 64 << 20;

/// The entries of a [normalised](spielwerk_games::text::normalise) text, one at a time. `game` is for entries that name none.
pub fn read<'a>(
    text: &'a str,
    file_name: &str,
    game: Option<&'a str>,
) -> Result<Box<dyn Iterator<Item = Entry> + 'a>, String> {
    let is_comment = |line: &str| line.is_empty() || line.starts_with('#') || line.starts_with("//");
    let lines = (1..).zip(text.lines().map(str::trim)).filter(move |(_, line)| !is_comment(line));
    if lines.clone().next().is_none() {
        return Err("it holds no problem".to_owned());
    }
    // A record's comment begins with a brace too, and may go on with a quotation.
    let is_row = |line: &str| line.starts_with('{') && line.contains("\":");
    let has_tags = lines.clone().any(|(_, line)| line.starts_with('[') && line.ends_with("\"]"));
    if file_name.ends_with(".jsonl") || !has_tags && lines.clone().any(|(_, line)| is_row(line)) {
        return Ok(Box::new(lines.map(move |(number, line)| rows::read(number, line, game))));
    }
    let families = Vec::from_iter(registry::games().map(|entry| &entry.family));
    let expected = "a suite has one JSON object a line, or is a file of game records";
    match recognise(&families, text, Hints { file_name: Some(file_name), preferred_game: game }) {
        Ok(Recognised::Record(format)) => {
            Ok(Box::new((1..).zip((format.read)(text)).map(|(number, record)| records::read(number, record))))
        }
        Ok(Recognised::Position(_)) => Err(format!("this is a position without an answer; {expected}")),
        Err(what) => Err(format!("{expected}, but {what}")),
    }
}
