//! Splits a record into tags, moves, results and commentary.

use crate::tags;

/// The glyph of a forced move, which checkers books write as a star after it.
const ONLY_MOVE: u8 = 7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Tag(&'a str, String),
    /// A move number such as `12.`. It is 0 for `12...`, which never begins a game.
    Number(u32),
    /// A move, a result or anything else that stands between spaces.
    Word(&'a str),
    Comment(&'a str),
    /// A position between slashes, as in `/FEN "B:W18:B12"/`.
    SetUp(&'a str),
    /// A run of `!` and `?`.
    Mark(&'a str),
    Nag(u8),
    /// With the text from the parenthesis on.
    OpenVariation(&'a str),
    /// With the text after the parenthesis.
    CloseVariation(&'a str),
    Fault(&'static str),
}

/// Yields each token with its line.
#[derive(Clone)]
pub(super) struct Lexer<'a> {
    rest: &'a str,
    line: usize,
    /// Whether the last token was a word.
    after_word: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, after_word: false }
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

    /// A comment that is never closed ends at the next game, which is then not lost.
    fn comment(&mut self) -> Token<'a> {
        self.advance(1);
        let (text, mut inner) = (self.rest, 0_usize);
        loop {
            self.advance_until(|c| matches!(c, '{' | '}' | '\n'));
            if self.rest.is_empty() || begins_game(self.rest) {
                return Token::Fault("this comment is never closed");
            }
            let length = text.len() - self.rest.len();
            match self.advance(1) {
                "{" => inner += 1,
                // Comments do not nest, but people nest them. It shows when the next brace closes too.
                "}" if inner > 0 && self.rest.matches(['{', '}']).next() == Some("}") => inner -= 1,
                "}" => return Token::Comment(&text[..length]),
                _ => {}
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

    fn set_up(&mut self) -> Token<'a> {
        self.advance(1);
        let position = self.advance_until(|c| matches!(c, '/' | '[' | '{'));
        if !self.rest.starts_with('/') {
            return Token::Fault("this set-up command is never closed");
        }
        self.advance(1);
        Token::SetUp(position.trim())
    }

    /// A variation's beginning, or a mark in parentheses.
    fn parenthesis(&mut self) -> Token<'a> {
        let (source, after_signs) = (self.rest, self.rest[1..].trim_start_matches(['!', '?']));
        let signs = &source[1..source.len() - after_signs.len()];
        let is_mark = !signs.is_empty() && after_signs.starts_with(')');
        self.advance(if is_mark { signs.len() + 2 } else { 1 });
        if is_mark { Token::Mark(signs) } else { Token::OpenVariation(source) }
    }

    fn word(&mut self) -> Option<Token<'a>> {
        let after_digits = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let after_dots = after_digits.trim_start_matches(['.', '…']);
        if after_dots.len() < after_digits.len() && !self.rest.starts_with("0.5-0.5") {
            let number = self.advance(self.rest.len() - after_dots.len());
            return Some(Token::Number(number.strip_suffix('.').and_then(|it| it.parse().ok()).unwrap_or(0)));
        }
        let ends = |c: char| c.is_whitespace() || "{[()$!?;*".contains(c);
        let word = &self.rest[..self.rest.find(ends).unwrap_or(self.rest.len())];
        let bare = word.trim_end_matches([',', '.']);
        let before_remark = without_remark(bare);
        let has_remark = before_remark.len() < bare.len();
        self.advance(if has_remark { before_remark.len() } else { word.len() });
        (!before_remark.is_empty()).then_some(Token::Word(before_remark))
    }
}

/// Whether a game's tags begin at the line feed that the text begins with.
fn begins_game(text: &str) -> bool {
    text.starts_with("\n[Event ") || text.strip_prefix("\n\n").and_then(tags::read).is_some()
}

/// Old collections have comments that lost their braces and spaces, as in `8-11Redresigned`.
fn without_remark(word: &str) -> &str {
    let bare = word.trim_end_matches(char::is_alphabetic);
    let is_move = bare.contains(['-', 'x']) && bare.ends_with(|c: char| c.is_ascii_digit());
    if word.len() - bare.len() > 3 && is_move { bare } else { word }
}

/// Whether a tag's name is one that PDN allows.
pub(super) fn is_one_word(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

impl<'a> Iterator for Lexer<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let is_attached = self.advance_until(|c| !c.is_whitespace()).is_empty() && self.after_word;
            let line = self.line;
            let token = match self.rest.chars().next()? {
                '[' => Some(self.tag()),
                '{' => Some(self.comment()),
                '(' => Some(self.parenthesis()),
                '/' if self.rest[1..].trim_start_matches(' ').starts_with("FEN") => Some(self.set_up()),
                ')' => {
                    self.advance(1);
                    Some(Token::CloseVariation(self.rest))
                }
                '%' | ';' => Some(Token::Comment(self.advance_until(|c| c == '\n').trim_start_matches(['%', ';']))),
                '!' | '?' => Some(Token::Mark(self.advance_until(|c| c != '!' && c != '?'))),
                '$' => {
                    self.advance(1);
                    self.advance_until(|c| !c.is_ascii_digit()).parse().ok().map(Token::Nag)
                }
                '*' if is_attached => {
                    self.advance_until(|c| c != '*');
                    Some(Token::Nag(ONLY_MOVE))
                }
                '*' => Some(Token::Word(self.advance(1))),
                c if is_attached && c.is_alphabetic() => {
                    Some(Token::Comment(self.advance_until(|c| !c.is_alphabetic())))
                }
                _ => self.word(),
            };
            self.after_word = matches!(token, Some(Token::Word(word)) if word != "*");
            self.after_word |= matches!(token, Some(Token::Mark(_))) && self.rest.starts_with('*');
            if let Some(token) = token {
                return Some((line, token));
            }
        }
    }
}
