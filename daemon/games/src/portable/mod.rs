//! Records in the manner of PDN: tag pairs, numbered moves and a result. A [`Dialect`] adds what is one game's own.

mod draft;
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
    /// Who moves first, and wins by `1-0`.
    pub(crate) first: Color,
    /// The tags of the rules and the start position. They are derived, so a record does not keep them.
    pub(crate) own_tags: &'static [&'static str],
    pub(crate) open: Open,
    /// Says which other game this seems to be, by its tags and its first move.
    pub(crate) other_rules: fn(&Tags, first_move: Option<&str>) -> Option<String>,
    /// The tags that `open` needs for this game's rules. The writer adds `FEN` where the start is not the usual one.
    pub(crate) describe: fn(&dyn GameState) -> Tags,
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
            (_, Token::Tag(..)) => true,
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
