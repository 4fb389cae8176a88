//! Writes games that the reader, and other programs, take back.

use super::{Dialect, Style, lexer::is_one_word, result::Claim};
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
        let Style { first, short_captures, .. } = (self.style)(&**state);
        let start = short_captures.then(|| {
            let mut start = state.duplicate();
            start.rewind(0);
            start
        });
        write_line(&mut words, start, &state.history(), notes, usize::from(starts_with != Some(first)));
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
        let Style { first, results: [win, draw, loss], .. } = (self.style)(state);
        match state.outcome().map(|outcome| outcome.winner) {
            None => "*",
            Some(None) => draw,
            Some(Some(winner)) if winner == first => win,
            Some(Some(_)) => loss,
        }
    }
}

/// Adds a line's moves with their notes. `plies_before` counts from the first mover's turn of move 1. Given the
/// `state` before the line, captures are shortened.
fn write_line(
    words: &mut Vec<String>,
    mut state: Option<Box<dyn GameState>>,
    moves: &[String],
    notes: &Notes,
    plies_before: usize,
) {
    words.extend(braced(&comment::cleaned(&notes.comment)));
    let mut is_interrupted = true;
    for (index, text) in moves.iter().enumerate() {
        let (ply, note) = (plies_before + index, notes.by_ply.get(&(index + 1)));
        let number = match ply % 2 {
            0 => format!("{}. ", ply / 2 + 1),
            _ if is_interrupted => format!("{}... ", ply / 2 + 1),
            _ => String::new(),
        };
        let short = state.as_mut().and_then(|state| shortened(&mut **state, text));
        let written = short.as_ref().unwrap_or(text);
        words.push(format!("{number}{written}{}", note.map(|note| note.glyphs()).unwrap_or_default()));
        let after_move = words.len();
        words.extend(note.and_then(|note| braced(&comment::write(note))));
        for variation in note.iter().flat_map(|note| &note.variations) {
            let first = words.len();
            let before = state.as_ref().and_then(|state| state.without_history().ok());
            write_line(words, before, &variation.moves, &variation.notes, ply);
            words[first].insert(0, '(');
            words.last_mut().expect("a variation has a move").push(')');
        }
        is_interrupted = words.len() > after_move;
        state = state.and_then(|mut state| state.replay(text).ok().map(|()| state));
    }
}

/// A capture without the squares between its ends, if that names the same move.
fn shortened(state: &mut dyn GameState, text: &str) -> Option<String> {
    let is_sign =
        |&(at, sign): &(usize, char)| "x:".contains(sign) && text[..at].ends_with(|c: char| c.is_ascii_digit());
    let mut signs = text.char_indices().filter(is_sign).map(|(at, _)| at);
    let short = format!("{}{}", &text[..signs.next()?], &text[signs.next_back()?..]);
    state.play_on();
    (state.find_move(&short).ok()? == state.find_move(text).ok()?).then_some(short)
}

/// A comment cannot hold a brace, and a line of it that begins like a tag would begin a game.
fn braced(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| format!("{{{}}}", text.replace('{', "(").replace('}', ")").replace("\n[", "\n [")))
}

pub(crate) fn drops(records: &[Record]) -> Vec<String> {
    let has_braces = records.iter().any(|record| record.notes.any_comment(&|text| text.contains(['{', '}'])));
    Vec::from_iter(has_braces.then(|| "braces inside comments are written as parentheses".to_owned()))
}
