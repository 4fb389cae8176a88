//! Splits a record into tags, moves and results, and drops the commentary.

use crate::tags;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Tag(&'a str, String),
    /// A move number, such as `12.` or `12...`.
    Number,
    /// A move, a result or anything else that stands between spaces.
    Word(&'a str),
    OpenVariation,
    CloseVariation,
    Fault(&'static str),
}

/// Yields each token with its line.
#[derive(Clone)]
pub(super) struct Lexer<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn advance_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(ends).unwrap_or(self.rest.len()))
    }

    /// Skips a comment and says whether it was closed. One that was not ends at the next game, which is then not lost.
    fn comment(&mut self) -> bool {
        loop {
            self.advance_until(|c| c == '}' || c == '\n');
            if self.rest.is_empty() || self.rest.starts_with("\n[Event ") || self.rest.starts_with("\n\n[") {
                return false;
            }
            if self.advance(1) == "}" {
                return true;
            }
        }
    }

    fn tag(&mut self) -> Token<'a> {
        match tags::read(self.rest).filter(|(name, ..)| is_one_word(name)) {
            Some((name, value, rest)) => {
                self.advance(self.rest.len() - rest.len());
                Token::Tag(name, value)
            }
            None => {
                self.advance_until(|c| c == '\n');
                Token::Fault(tags::MALFORMED)
            }
        }
    }

    fn word(&mut self) -> Option<Token<'a>> {
        let after_digits = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let after_dots = after_digits.trim_start_matches(['.', '…']);
        if after_dots.len() < after_digits.len() {
            self.advance(self.rest.len() - after_dots.len());
            return Some(Token::Number);
        }
        let word = self.advance_until(|c| c.is_whitespace() || "{[()$!?;".contains(c));
        // A star after a move praises it; alone it is a result.
        let word = if word == "*" { word } else { without_remark(word.trim_end_matches(['*', ',', '.'])) };
        (!word.is_empty()).then_some(Token::Word(word))
    }
}

/// Old collections have comments that lost their braces and spaces, as in `8-11Redresigned`.
fn without_remark(word: &str) -> &str {
    let bare = word.trim_end_matches(char::is_alphabetic);
    if word.len() - bare.len() > 3 && bare.contains(['-', 'x']) { bare } else { word }
}

/// Whether a tag's name is one that PDN allows.
pub(super) fn is_one_word(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

impl<'a> Iterator for Lexer<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.advance_until(|c| !c.is_whitespace() && c != '!' && c != '?');
            let line = self.line;
            let token = match self.rest.chars().next()? {
                '[' => Some(self.tag()),
                '{' => (!self.comment()).then_some(Token::Fault("this comment is never closed")),
                '(' | ')' => Some(if self.advance(1) == "(" { Token::OpenVariation } else { Token::CloseVariation }),
                '%' | ';' => {
                    self.advance_until(|c| c == '\n');
                    None
                }
                '$' => {
                    self.advance(1);
                    self.advance_until(|c| !c.is_ascii_digit());
                    None
                }
                _ => self.word(),
            };
            if let Some(token) = token {
                return Some((line, token));
            }
        }
    }
}
