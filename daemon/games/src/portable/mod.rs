//! Records in the manner of PDN: tag pairs, numbered moves and a result. A [`Dialect`] adds what is one game's own.

mod draft;
mod guess;
mod lexer;
mod reader;
mod result;
mod writer;

use lexer::{Lexer, Token};
pub(crate) use writer::drops;

use crate::{Color, GameState, tags::Tags};

/// How many tokens are looked at to tell what a text is.
const GLANCE: usize = 10_000;

pub(crate) struct Dialect {
    /// The tags of the rules and the start position. They are derived, so a record does not keep them.
    pub(crate) own_tags: &'static [&'static str],
    pub(crate) open: Open,
    /// What a file without the tag `GameType` may be, the most usual first. With none, `open` gets no such tag.
    pub(crate) guesses: &'static [guess::Guess],
    pub(crate) style: fn(&dyn GameState) -> Style,
    /// The tags that `open` needs for this game's rules. The writer adds `FEN` where the start is not the usual one.
    pub(crate) describe: fn(&dyn GameState) -> Tags,
}

/// How games under one set of rules are written.
pub(crate) struct Style {
    /// Who moves first, and wins by `1-0`.
    pub(crate) first: Color,
    /// A win for the first mover, a draw and a loss.
    pub(crate) results: [&'static str; 3],
    /// Whether a capture has only its ends where no other move has them.
    pub(crate) short_captures: bool,
}

impl Style {
    pub(crate) const USUAL_RESULTS: [&str; 3] = ["1-0", "1/2-1/2", "0-1"];
}

/// Opens the start of the game that has these tags, and adds a warning for what it had to mend.
type Open = fn(&Tags, warnings: &mut Vec<String>) -> Result<Box<dyn GameState>, BadTag>;

pub(crate) struct BadTag {
    pub(crate) name: &'static str,
    pub(crate) message: String,
}

/// Whether the text begins with a move, or has a tag pair or a numbered move near its start.
pub(crate) fn looks_portable(text: &str) -> bool {
    let is_like_move = |word: &str| {
        let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "-–:×".contains(c));
        is_plain && word.len() < 60 && word.ends_with(|c: char| c.is_ascii_digit()) && !word.starts_with(['W', 'B'])
    };
    let mut previous = None;
    Lexer::new(text).take(GLANCE).filter(|(_, token)| !matches!(token, Token::Comment(_))).any(|(_, token)| {
        match (previous.replace(token.clone()), token) {
            (_, Token::Tag(..) | Token::SetUp(_)) => true,
            (Some(Token::Number(_) | Token::CloseVariation(_)), Token::Word(word)) => is_like_move(word),
            (None, Token::Word(word)) => is_like_move(word) && word.contains(['-', '–', 'x']),
            _ => false,
        }
    })
}

/// The value of the first tag of that name near the text's start.
pub(crate) fn first_tag(text: &str, wanted: &str) -> Option<String> {
    Lexer::new(text).take(GLANCE).find_map(|(_, token)| match token {
        Token::Tag(name, value) if name.eq_ignore_ascii_case(wanted) => Some(value),
        _ => None,
    })
}
