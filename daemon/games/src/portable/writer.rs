//! Writes games that the reader, and other programs, take back.

use super::{Dialect, lexer::is_one_word, result::Claim};
use crate::{
    Color, Error, GameState,
    record::{Notes, Record, comment},
    tags::{self, Tags, tag},
    text::excerpt,
};

const LINE_WIDTH: usize = 80;

impl Dialect {
    pub(crate) fn write(&self, records: &[Record]) -> Result<String, Error> {
        let games = records.iter().map(|record| Ok(self.header(record)? + "\n" + &self.movetext(record)));
        Ok(games.collect::<Result<Vec<_>, Error>>()?.join("\n"))
    }

    fn header(&self, Record { state, tags, .. }: &Record) -> Result<String, Error> {
        // A result that we cannot read, such as a score of `4-6`, is the author's to keep.
        let unread = tag(tags, "Result").filter(|text| Claim::in_tag(text).is_none());
        let mut derived: Tags = vec![("Result".into(), unread.unwrap_or(self.result(&**state)).into())];
        let declared = state.outcome().filter(|outcome| state.was_ended() && outcome.reason != "recorded");
        derived.extend(declared.map(|outcome| ("Termination".into(), outcome.reason.to_string())));
        let own = (self.describe)(&**state);
        let starts_as_usual =
            (self.open)(&own, &mut Vec::new()).is_ok_and(|usual| usual.position() == state.start_position());
        derived.extend(own);
        derived.extend((!starts_as_usual).then(|| ("FEN".into(), state.start_position())));

        tags::check(tags)?;
        if let Some((name, _)) = tags.iter().find(|(name, _)| !is_one_word(name)) {
            let name = excerpt(name);
            return Err(Error::Refused(format!("the tag name `{name}` may only hold letters, digits and `_`")));
        }
        let mut kept = tags::without(tags, self.own_tags);
        kept.retain(|(name, _)| tag(&derived, name).is_none());
        Ok(kept.iter().chain(&derived).map(|(name, value)| tags::write(name, value)).collect())
    }

    fn movetext(&self, Record { state, notes, .. }: &Record) -> String {
        let starts_with = state.start_position().chars().next().and_then(Color::from_letter);
        let mut words = Vec::new();
        write_line(&mut words, &state.history(), notes, usize::from(starts_with != Some(self.first)));
        let mut lines: Vec<String> = Vec::new();
        for word in words.into_iter().chain([self.result(&**state).to_owned()]) {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < LINE_WIDTH => *line += &format!(" {word}"),
                _ => lines.push(word),
            }
        }
        lines.join("\n") + "\n"
    }

    fn result(&self, state: &dyn GameState) -> &'static str {
        match state.outcome().map(|outcome| outcome.winner) {
            None => "*",
            Some(None) => "1/2-1/2",
            Some(Some(winner)) if winner == self.first => "1-0",
            Some(Some(_)) => "0-1",
        }
    }
}

/// Adds a line's moves with their notes. `plies_before` counts from the first mover's turn of move 1.
fn write_line(words: &mut Vec<String>, moves: &[String], notes: &Notes, plies_before: usize) {
    words.extend(braced(&comment::cleaned(&notes.comment)));
    let mut is_interrupted = true;
    for (index, text) in moves.iter().enumerate() {
        let (ply, note) = (plies_before + index, notes.by_ply.get(&(index + 1)));
        let number = match ply % 2 {
            0 => format!("{}. ", ply / 2 + 1),
            _ if is_interrupted => format!("{}... ", ply / 2 + 1),
            _ => String::new(),
        };
        words.push(format!("{number}{text}{}", note.map(|note| note.glyphs()).unwrap_or_default()));
        let after_move = words.len();
        words.extend(note.and_then(|note| braced(&comment::write(note))));
        for variation in note.iter().flat_map(|note| &note.variations) {
            let first = words.len();
            write_line(words, &variation.moves, &variation.notes, ply);
            words[first].insert(0, '(');
            words.last_mut().expect("a variation has a move").push(')');
        }
        is_interrupted = words.len() > after_move;
    }
}

/// A comment cannot hold a brace, and a line of it that begins like a tag would begin a game.
fn braced(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| format!("{{{}}}", text.replace('{', "(").replace('}', ")").replace("\n[", "\n [")))
}

pub(crate) fn drops(records: &[Record]) -> Vec<String> {
    let has_braces = records.iter().any(|record| record.notes.any_comment(&|text| text.contains(['{', '}'])));
    Vec::from_iter(has_braces.then(|| "braces inside comments are written as parentheses".to_owned()))
}
