//! Records in the manner of PDN: tag pairs, numbered moves and a result. A [`Dialect`] adds what is one game's own.

mod lexer;
mod reader;
mod replay;
mod writer;

use crate::{Color, Table, tags::Tags};

pub(crate) struct Dialect {
    /// Who moves first, and wins by `1-0`.
    pub(crate) first: Color,
    /// The tags of the rules and the start position. They are derived, so a record does not keep them.
    pub(crate) own_tags: &'static [&'static str],
    /// The start of the game that has these tags.
    pub(crate) open: fn(&Tags) -> Result<Box<dyn Table>, BadTag>,
    /// The tags that `open` needs for this game's rules. The writer adds `FEN` where the start is not the usual one.
    pub(crate) describe: fn(&dyn Table) -> Tags,
}

pub(crate) struct BadTag {
    pub(crate) name: &'static str,
    pub(crate) message: String,
}

/// Whether the text has a tag pair or a numbered move near its start.
pub(crate) fn looks_portable(text: &str) -> bool {
    lexer::Lexer::new(text).take(10_000).any(|(_, token)| matches!(token, lexer::Token::Tag(..) | lexer::Token::Number))
}

/// The value of the first tag of that name near the text's start.
pub(crate) fn first_tag(text: &str, wanted: &str) -> Option<String> {
    lexer::Lexer::new(text).take(10_000).find_map(|(_, token)| match token {
        lexer::Token::Tag(name, value) if name.eq_ignore_ascii_case(wanted) => Some(value),
        _ => None,
    })
}
