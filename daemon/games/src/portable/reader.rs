//! Groups tokens into games and replays them.

use std::iter::Peekable;

use super::{
    Dialect,
    lexer::{Lexer, Token},
};
use crate::{
    Color, Error, Outcome, Table,
    record::{BadRecord, Record, Records, Tags, tag},
};

const MAX_TAGS: usize = 1_000;
/// How many readings of ambiguous moves are followed at once, in the hope that later moves rule out all but one.
const MAX_READINGS: usize = 16;
const RESULTS: [&str; 10] = ["*", "1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "0-0", "½-½", "1/2"];

/// A game as written, before the rules have seen it.
#[derive(Default)]
struct Draft<'a> {
    tags: Tags,
    tag_lines: Vec<usize>,
    moves: Vec<(usize, String)>,
    numbered: bool,
    result: Option<&'a str>,
    fault: Option<BadRecord>,
}

impl<'a> Draft<'a> {
    fn read(tokens: &mut Peekable<Lexer<'a>>) -> Option<Self> {
        tokens.peek()?;
        let mut draft = Self::default();
        let mut variations = Vec::new();
        while let Some((line, token)) = tokens.next_if(|(_, token)| !draft.ends_before(token)) {
            match token {
                Token::Tag(..) if draft.tags.len() == MAX_TAGS => draft.fail(line, "the game has over 1000 tags"),
                Token::Tag(name, value) => {
                    draft.tags.push((name.to_owned(), value));
                    draft.tag_lines.push(line);
                }
                Token::Fault(message) => draft.fail(line, message),
                Token::OpenVariation => variations.push(line),
                Token::CloseVariation if variations.pop().is_none() => draft.fail(line, "this `)` closes no variation"),
                _ if !variations.is_empty() => {}
                Token::CloseVariation => {}
                Token::Number => draft.number(),
                Token::Word(word) => draft.word(line, word),
            }
        }
        if let Some(&line) = variations.first() {
            draft.fail(line, "this variation is never closed");
        }
        Some(draft)
    }

    fn ends_before(&self, token: &Token<'_>) -> bool {
        match token {
            _ if self.result.is_some() => true,
            Token::Tag(name, _) => !self.moves.is_empty() || tag(&self.tags, name).is_some(),
            _ => false,
        }
    }

    fn fail(&mut self, line: usize, message: &str) {
        self.fault.get_or_insert_with(|| BadRecord { line, message: message.to_owned() });
    }

    fn number(&mut self) {
        if self.is_prose() {
            self.moves.clear();
        }
        self.numbered = true;
    }

    fn word(&mut self, line: usize, word: &'a str) {
        match self.moves.last_mut() {
            Some((_, last)) if continues(last, word) => last.push_str(word),
            _ if RESULTS.contains(&word) => self.result = Some(word),
            _ => self.moves.push((line, word.to_owned())),
        }
    }

    /// Whether this is a title or a remark between games: no tag, and a first word that cannot be a move.
    fn is_prose(&self) -> bool {
        let has_no_digit = |(_, word): &(usize, String)| !word.contains(|c: char| c.is_ascii_digit());
        self.tags.is_empty() && !self.numbered && self.moves.first().is_some_and(has_no_digit)
    }

    fn is_game(&self) -> bool {
        let has_content = !self.tags.is_empty() || !self.moves.is_empty() || self.fault.is_some();
        has_content && !self.is_prose()
    }

    fn replay(mut self, dialect: &Dialect) -> Result<Record, BadRecord> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let start = (dialect.open)(&self.tags).map_err(|bad| {
            let index = self.tags.iter().position(|(name, _)| name.eq_ignore_ascii_case(bad.name));
            let line = self.tag_lines.get(index.unwrap_or(0)).or(self.moves.first().map(|(line, _)| line));
            BadRecord { line: line.copied().unwrap_or(1), message: format!("tag {}: {}", bad.name, bad.message) }
        })?;
        let mut table = play_all(start, &self.moves)?;
        if let Some(outcome) = self.declared_outcome(dialect.first) {
            table.conclude(outcome);
        }
        self.tags.retain(|(name, _)| !dialect.own_tags.iter().any(|own| own.eq_ignore_ascii_case(name)));
        Ok(Record { table, tags: self.tags })
    }

    fn declared_outcome(&self, first: Color) -> Option<Outcome> {
        let mut outcome = match self.result.filter(|&result| result != "*").or(tag(&self.tags, "Result"))?.trim() {
            "1-0" | "2-0" => Outcome::win(first, "recorded"),
            "0-1" | "0-2" => Outcome::win(!first, "recorded"),
            "1/2-1/2" | "1-1" | "½-½" | "1/2" => Outcome::draw("recorded"),
            _ => return None,
        };
        if let Some(reason) = tag(&self.tags, "Termination") {
            outcome.reason = reason.to_owned().into();
        }
        Some(outcome)
    }
}

/// Whether `word` is the rest of a move that was written with spaces inside.
fn continues(last: &str, word: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let left_open = last.strip_suffix(['-', 'x', ':']).is_some_and(|before| before.ends_with(is_digit));
    // After an algebraic square, `x3` is a square of a wide board.
    let goes_on = word.starts_with(['-', ':']) || word == "x" || word.starts_with('x') && last.starts_with(is_digit);
    left_open || goes_on && last.ends_with(is_digit)
}

fn play_all(start: Box<dyn Table>, moves: &[(usize, String)]) -> Result<Box<dyn Table>, BadRecord> {
    let mut readings = vec![start];
    let mut open_question = None;
    for (line, text) in moves {
        let bad = |error: &Error| BadRecord { line: *line, message: error.to_string() };
        let mut refusal = None;
        for mut table in std::mem::take(&mut readings) {
            match table.replay(text) {
                Ok(()) => keep_reading(&mut readings, table),
                Err(ref error @ Error::AmbiguousMove { ref candidates, .. }) => {
                    if readings.len() + candidates.len() > MAX_READINGS {
                        return Err(bad(error));
                    }
                    open_question.get_or_insert_with(|| bad(error));
                    for candidate in candidates {
                        let mut fork = table.duplicate();
                        fork.play_text(candidate).map_err(|error| bad(&error))?;
                        keep_reading(&mut readings, fork);
                    }
                }
                Err(error) => refusal = Some(bad(&error)),
            }
        }
        match (readings.len(), refusal) {
            (0, Some(refusal)) => return Err(refusal),
            (1, _) => open_question = None,
            _ => {}
        }
    }
    open_question.map_or_else(|| Ok(readings.remove(0)), Err)
}

/// Readings that reach the same position cannot be told apart by any later move, so the first stands for all.
fn keep_reading(readings: &mut Vec<Box<dyn Table>>, table: Box<dyn Table>) {
    if readings.iter().all(|other| other.hash() != table.hash()) {
        readings.push(table);
    }
}

impl Dialect {
    pub(crate) fn read<'a>(&'static self, text: &'a str) -> Records<'a> {
        let mut tokens = Lexer::new(text).peekable();
        let drafts = std::iter::from_fn(move || Draft::read(&mut tokens));
        Box::new(drafts.filter(Draft::is_game).map(|draft| draft.replay(self)))
    }
}
