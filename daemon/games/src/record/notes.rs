//! What people write beside a line of moves: comments, marks, clock times and variations.

use std::{collections::BTreeMap, time::Duration};

/// How deep variations may lie inside each other.
pub const MAX_NESTING: usize = 25;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The comment before the first move.
    pub comment: String,
    /// By the line's own plies, counted from 1.
    pub by_ply: BTreeMap<usize, Note>,
}

/// All that is said about one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    pub mark: Option<Mark>,
    /// The numeric annotation glyphs other than the mark.
    pub nags: Vec<u8>,
    pub comment: String,
    /// The mover's time left after the move.
    pub clock: Option<Duration>,
    /// The time that the move took.
    pub elapsed: Option<Duration>,
    /// Lines that are played instead of the move.
    pub variations: Vec<Variation>,
}

/// A line of one legal move or more, in the game's own notation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    pub moves: Vec<String>,
    pub notes: Notes,
}

/// A move's mark. The order is that of the glyphs `$1` to `$6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Good,
    Mistake,
    Brilliant,
    Blunder,
    Interesting,
    Dubious,
}

impl Mark {
    pub const ALL: [Self; 6] =
        [Self::Good, Self::Mistake, Self::Brilliant, Self::Blunder, Self::Interesting, Self::Dubious];

    pub fn symbol(self) -> &'static str {
        ["!", "?", "!!", "??", "!?", "?!"][self as usize]
    }

    pub fn from_symbol(symbol: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mark| mark.symbol() == symbol)
    }

    pub(crate) fn nag(self) -> u8 {
        self as u8 + 1
    }
}

impl Notes {
    /// The note on a ply, which is created if there is none.
    pub fn at(&mut self, ply: usize) -> &mut Note {
        self.by_ply.entry(ply).or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.comment.is_empty() && self.by_ply.is_empty()
    }

    /// Adds to the comment after a ply. Ply 0 is the start.
    pub fn add_comment(&mut self, ply: usize, text: &str) {
        if !text.is_empty() {
            let comment = if ply == 0 { &mut self.comment } else { &mut self.at(ply).comment };
            comment.extend((!comment.is_empty()).then_some(' '));
            comment.push_str(text);
        }
    }

    /// Whether a comment of the line or of a variation satisfies `test`.
    pub(crate) fn any_comment(&self, test: &dyn Fn(&str) -> bool) -> bool {
        let in_note = |note: &Note| test(&note.comment) || note.variations.iter().any(|it| it.notes.any_comment(test));
        test(&self.comment) || self.by_ply.values().any(in_note)
    }
}

impl Note {
    /// The first of the glyphs `$1` to `$6` becomes the mark.
    pub fn add_nag(&mut self, nag: u8) {
        match Mark::ALL.into_iter().find(|mark| mark.nag() == nag) {
            Some(mark) if *self.mark.get_or_insert(mark) == mark => {}
            _ if self.nags.contains(&nag) => {}
            _ => self.nags.push(nag),
        }
    }

    /// The mark and the other glyphs as they follow a move, such as `?! $14`.
    pub(crate) fn glyphs(&self) -> String {
        let mark = self.mark.map_or("", Mark::symbol).to_owned();
        self.nags.iter().fold(mark, |text, nag| format!("{text} ${nag}"))
    }
}
