//! Groups tokens into games.

use std::iter::Peekable;

use super::{
    Dialect,
    lexer::{Lexer, Token},
    replay::play_all,
};
use crate::{
    Color, MAX_PLIES, Outcome,
    record::{BadRecord, Record, Records},
    tags::{self, TagList, tag},
};

const RESULTS: [&str; 10] = ["*", "1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "0-0", "½-½", "1/2"];

/// A game as written, before the rules have seen it.
#[derive(Default)]
struct Draft<'a> {
    tags: TagList,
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
        // How many variations are open, and where the outermost begins.
        let (mut depth, mut opened) = (0_usize, 0);
        while let Some((line, token)) = tokens.next_if(|(_, token)| !draft.ends_before(token)) {
            match token {
                Token::Tag(name, value) => match draft.tags.add(name, value) {
                    Ok(()) => draft.tag_lines.push(line),
                    Err(message) => draft.fail(line, &message),
                },
                Token::Fault(message) => draft.fail(line, message),
                Token::OpenVariation if depth == 0 => (depth, opened) = (1, line),
                Token::OpenVariation => depth += 1,
                Token::CloseVariation if depth == 0 => draft.fail(line, "this `)` closes no variation"),
                Token::CloseVariation => depth -= 1,
                _ if depth > 0 => {}
                Token::Number => draft.number(),
                Token::Word(word) => draft.word(line, word),
            }
        }
        if depth > 0 {
            draft.fail(opened, "this variation is never closed");
        }
        Some(draft)
    }

    fn ends_before(&self, token: &Token<'_>) -> bool {
        match token {
            _ if self.result.is_some() => true,
            Token::Tag(name, _) => !self.moves.is_empty() || self.tags.has(name),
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
        let is_full = self.moves.len() > MAX_PLIES;
        match self.moves.last_mut() {
            Some((_, last)) if continues(last, word) => last.push_str(word),
            _ if RESULTS.contains(&word) => self.result = Some(word),
            // One move too many is enough for the game to be refused.
            _ if is_full => {}
            _ => self.moves.push((line, word.to_owned())),
        }
    }

    /// Whether this is a title or a remark between games: no tag, and a first word that cannot be a move.
    fn is_prose(&self) -> bool {
        let has_no_digit = |(_, word): &(usize, String)| !word.contains(|c: char| c.is_ascii_digit());
        self.tag_lines.is_empty() && !self.numbered && self.moves.first().is_some_and(has_no_digit)
    }

    fn is_game(&self) -> bool {
        let has_content = !self.tag_lines.is_empty() || !self.moves.is_empty() || self.fault.is_some();
        has_content && !self.is_prose()
    }

    fn replay(self, dialect: &Dialect) -> Result<Record, BadRecord> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let start = (dialect.open)(self.tags.tags()).map_err(|bad| {
            let index = self.tags.tags().iter().position(|(name, _)| name.eq_ignore_ascii_case(bad.name));
            let line = self.tag_lines.get(index.unwrap_or(0)).or(self.moves.first().map(|(line, _)| line));
            BadRecord { line: line.copied().unwrap_or(1), message: format!("tag {}: {}", bad.name, bad.message) }
        })?;
        let mut table = play_all(start, &self.moves)?;
        if let Some(outcome) = self.declared_outcome(dialect.first) {
            table.conclude(outcome);
        }
        Ok(Record { table, tags: tags::without(self.tags.tags(), dialect.own_tags) })
    }

    fn declared_outcome(&self, first: Color) -> Option<Outcome> {
        let tags = self.tags.tags();
        let outcome = match self.result.filter(|&result| result != "*").or(tag(tags, "Result"))?.trim() {
            "1-0" | "2-0" => Outcome::win(first, "recorded"),
            "0-1" | "0-2" => Outcome::win(!first, "recorded"),
            "1/2-1/2" | "1-1" | "½-½" | "1/2" => Outcome::draw("recorded"),
            _ => return None,
        };
        // A text that cannot be a reason is still kept as a tag.
        let with_reason = |reason| Outcome::declared(outcome.winner, outcome.points, reason).ok();
        tag(tags, "Termination").and_then(with_reason).or(Some(outcome))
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

impl Dialect {
    pub(crate) fn read<'a>(&'static self, text: &'a str) -> Records<'a> {
        let mut tokens = Lexer::new(text).peekable();
        let drafts = std::iter::from_fn(move || Draft::read(&mut tokens));
        Box::new(drafts.filter(Draft::is_game).map(|draft| draft.replay(self)))
    }
}
