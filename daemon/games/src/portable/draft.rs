//! Groups tokens into games.

use std::iter::Peekable;

use super::{
    lexer::{Lexer, Token},
    result::Claim,
};
use crate::{
    record::{BadRecord, written::Builder},
    tags::{self, TagList, Tags},
};

const ONCE_A_GAME: [&str; 8] = ["Event", "Round", "White", "Black", "Result", "GameType", "SetUp", "FEN"];

/// A game as written, before the rules have seen it.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub(super) tags: TagList,
    pub(super) tag_lines: Vec<usize>,
    pub(super) tree: Builder<'a>,
    /// The position of the last set-up command before the moves, with its line.
    pub(super) set_up: Option<(usize, &'a str)>,
    /// The line of a set-up command after the moves, with which the next draft goes on.
    pub(super) broken_off: Option<usize>,
    /// The results that follow the moves, in figures and in words, each with its line and its text.
    pub(super) claims: Vec<(usize, String, Claim)>,
    pub(super) fault: Option<BadRecord>,
    /// The main line's highest move number.
    number: Option<u32>,
    /// The words without a digit since the last move, and the line of the first.
    words: Option<(usize, String)>,
    /// The line of the result that ends the game.
    end: Option<usize>,
}

impl<'a> Draft<'a> {
    /// `inherited` are the tags of a game that was broken off.
    fn read(tokens: &mut Peekable<Lexer<'a>>, inherited: Tags) -> Option<Self> {
        let (mut draft, first_line) = (Self::default(), tokens.peek()?.0);
        for (name, value) in inherited {
            draft.tags.add(&name, value).expect("another game had these tags");
            draft.tag_lines.push(first_line);
        }
        while let Some((line, token)) = tokens.next_if(|(line, token)| !draft.ends_before(*line, token)) {
            if let Err(fault) = draft.take(line, token) {
                draft.fault.get_or_insert(fault);
            }
        }
        if !draft.is_prose() {
            draft.close_line();
        }
        if let Some((line, Token::SetUp(_))) = tokens.peek().filter(|_| draft.end.is_none()) {
            draft.broken_off = Some(*line);
        }
        // A comment that stands apart from the result is the next game's, if there is one.
        let is_last = tokens.clone().all(|(_, token)| matches!(token, Token::Comment(_)));
        let is_near = |line: usize| is_last || draft.end.is_some_and(|end| line <= end + 1);
        while let Some((_, Token::Comment(text))) =
            tokens.next_if(|(line, token)| matches!(token, Token::Comment(_)) && is_near(*line))
        {
            draft.tree.main.add_comment(text);
        }
        Some(draft)
    }

    fn ends_before(&self, line: usize, token: &Token<'_>) -> bool {
        let has_moves = !self.tree.main.moves.is_empty();
        match token {
            _ if self.end.is_some() => true,
            Token::Tag(name, _) => has_moves || self.tags.has(name) && self.is_next_game(line, name),
            Token::SetUp(_) => has_moves && !self.tree.is_in_variation(),
            Token::Number(1) if has_moves && !self.tree.is_in_variation() && self.fault.is_none() => {
                self.number > Some(1) || self.words.as_ref().is_some_and(|(_, text)| Claim::in_words(text).is_some())
            }
            _ => false,
        }
    }

    /// Whether a tag that is given again begins another game. People also name two annotators like that.
    fn is_next_game(&self, line: usize, name: &str) -> bool {
        let mut beginnings = ONCE_A_GAME.into_iter().chain(self.tags.tags().first().map(|(first, _)| first.as_str()));
        beginnings.any(|it| it.eq_ignore_ascii_case(name)) || self.tag_lines.last().is_some_and(|last| line > last + 1)
    }

    fn take(&mut self, line: usize, token: Token<'a>) -> Result<(), BadRecord> {
        match token {
            Token::Tag(name, value) if self.tags.has(name) => {
                self.tags.join(name, &value).map_err(|message| BadRecord { line, message })?;
            }
            Token::Tag(name, value) => {
                self.words = None;
                self.tags.add(name, value).map_err(|message| BadRecord { line, message })?;
                self.tag_lines.push(line);
            }
            // No game has such a move, so the variation is kept as a comment.
            Token::SetUp(position) if self.tree.is_in_variation() => self.tree.current().add_move(line, position),
            Token::SetUp(position) => (self.set_up, self.words) = (Some((line, position)), None),
            Token::Fault(message) => return Err(BadRecord { line, message: message.to_owned() }),
            Token::Comment(text) => self.tree.current().add_comment(text),
            Token::Mark(signs) => self.tree.current().add_mark(signs),
            Token::Nag(nag) => self.tree.current().add_nag(nag),
            Token::OpenVariation(source) => {
                if !self.is_prose() {
                    self.close_line();
                }
                self.tree.open(line, source)?;
            }
            Token::CloseVariation(rest) => match self.number_before_parenthesis() {
                Some(number) => self.number(number),
                None => {
                    self.close_line();
                    self.tree.close(line, rest)?;
                }
            },
            Token::Number(number) => self.number(number),
            Token::Word(word) => self.word(line, word),
        }
        Ok(())
    }

    /// The tags as they count for this game: with its set-up command as `FEN`, and with no result if it is broken off.
    pub(super) fn effective_tags(&self) -> Tags {
        let ending: &[&str] = if self.broken_off.is_some() { &["Result", "Termination"] } else { &[] };
        let set_up = self.set_up.map(|(_, position)| ("FEN".to_owned(), position.to_owned()));
        set_up.into_iter().chain(tags::without(self.tags.tags(), ending)).collect()
    }

    /// Some people number their moves like `12)`.
    fn number_before_parenthesis(&mut self) -> Option<u32> {
        let number = self.tree.main.moves.last().filter(|_| !self.tree.is_in_variation())?.1.parse().ok()?;
        self.tree.main.pop_move().map(|_| number)
    }

    fn number(&mut self, number: u32) {
        if self.tree.is_in_variation() {
            return;
        }
        if self.is_prose() {
            (self.tree, self.words) = (Builder::default(), None);
        }
        // A numbered move after words shows that they are a remark, such as the opening's name.
        if let Some((_, text)) = self.words.take() {
            self.tree.main.add_comment(&text);
        }
        self.number = self.number.max(Some(number));
    }

    fn word(&mut self, line: usize, word: &'a str) {
        let (is_main, claim) = (!self.tree.is_in_variation(), Claim::in_figures(word));
        let written = self.tree.current();
        match (written.moves.last_mut(), claim, &mut self.words) {
            (Some((_, last)), _, None) if continues(last, word) => last.push_str(word),
            (_, Some(claim), _) if is_main => {
                self.claims.insert(0, (line, word.to_owned(), claim));
                self.end = Some(line);
            }
            (_, Some(_), _) => written.add_comment(word),
            (_, None, words) if word.contains(|c: char| c.is_ascii_digit()) => {
                // Moves inside a sentence need not be the game's, so the sentence is refused as a move.
                if let Some((line, text)) = words.take() {
                    written.add_move(line, &text);
                }
                written.add_move(line, word);
            }
            (_, None, Some((_, text))) => text.extend([" ", word]),
            (_, None, words) if word.contains(char::is_alphabetic) => *words = Some((line, word.to_owned())),
            (_, None, None) => written.add_comment(word),
        }
    }

    /// Takes what follows the current line's last move for a result or a comment.
    fn close_line(&mut self) {
        let is_main = !self.tree.is_in_variation();
        let written = self.tree.current();
        // A result with spaces inside has been taken for a move.
        if let Some(claim) = written.moves.last().and_then(|(_, text)| Claim::in_figures(text)).filter(|_| is_main) {
            self.claims.extend(written.pop_move().map(|(line, text)| (line, text, claim)));
        }
        let Some((line, text)) = self.words.take() else { return };
        let claim = Claim::in_words(&text).filter(|_| is_main);
        if claim.is_none() || text.split(' ').count() > 2 {
            written.add_comment(&text);
        }
        self.claims.extend(claim.map(|claim| (line, text, claim)));
    }

    /// Whether this is a title or a remark between games: no tag, and a first word that cannot be a move.
    fn is_prose(&self) -> bool {
        let has_no_digit = |(_, word): &(usize, String)| !word.contains(|c: char| c.is_ascii_digit());
        let first = self.tree.main.moves.first().or(self.words.as_ref().filter(|_| !self.tree.is_in_variation()));
        self.tag_lines.is_empty() && self.set_up.is_none() && self.number.is_none() && first.is_some_and(has_no_digit)
    }

    fn is_game(&self) -> bool {
        let has_content = !self.tag_lines.is_empty() || !self.tree.main.moves.is_empty() || self.fault.is_some();
        (has_content || self.set_up.is_some()) && !self.is_prose()
    }
}

/// A text's games. A game has one start, so a set-up command among its moves begins another with the same tags.
pub(super) struct Drafts<'a> {
    tokens: Peekable<Lexer<'a>>,
    inherited: Tags,
}

impl<'a> Drafts<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { tokens: Lexer::new(text).peekable(), inherited: Tags::new() }
    }
}

impl<'a> Iterator for Drafts<'a> {
    type Item = Draft<'a>;

    fn next(&mut self) -> Option<Draft<'a>> {
        loop {
            let draft = Draft::read(&mut self.tokens, std::mem::take(&mut self.inherited))?;
            if draft.broken_off.is_some() {
                self.inherited = draft.tags.tags().clone();
            }
            if draft.is_game() {
                return Some(draft);
            }
        }
    }
}

/// Whether `word` is the rest of a move that was written with spaces inside.
fn continues(last: &str, word: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let left_open = last.strip_suffix(['-', '–', 'x', ':']).is_some_and(|before| before.ends_with(is_digit));
    let goes_on = match word.strip_prefix(['-', '–', ':', 'x']) {
        // After an algebraic square, `x3` is a square of a wide board.
        Some(rest) if word.starts_with('x') => rest.is_empty() || last.starts_with(is_digit),
        Some(rest) => !rest.starts_with(['-', '+']),
        None => false,
    };
    left_open || goes_on && last.ends_with(is_digit)
}
