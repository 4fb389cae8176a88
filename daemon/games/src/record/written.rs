//! A tree of moves as a file has it, before the rules have seen it.

use super::{
    BadRecord, Warning, comment,
    notes::{MAX_NESTING, Mark, Notes, Variation},
    replay::play_all,
};
use crate::{GameState, MAX_PLIES, text::excerpt};

/// One line of the tree.
#[derive(Default)]
pub(crate) struct Written<'a> {
    /// Each move with its line in the file.
    pub(crate) moves: Vec<(usize, String)>,
    pub(crate) notes: Notes,
    /// In the order of their plies.
    asides: Vec<Aside<'a>>,
}

/// Text in parentheses, which is a variation if its moves are legal.
struct Aside<'a> {
    /// The ply that it follows.
    ply: usize,
    line: usize,
    source: &'a str,
    written: Written<'a>,
}

impl<'a> Written<'a> {
    pub(crate) fn add_move(&mut self, line: usize, text: &str) {
        // One move too many is enough for the game to be refused.
        if self.moves.len() <= MAX_PLIES {
            self.moves.push((line, text.to_owned()));
        }
    }

    /// Takes back what turns out to be no move. Comments and parentheses after it now follow the move before.
    pub(crate) fn pop_move(&mut self) -> Option<(usize, String)> {
        let note = self.notes.by_ply.remove(&self.moves.len()).unwrap_or_default();
        let (popped, ply) = (self.moves.pop()?, self.moves.len());
        self.notes.add_comment(ply, &note.comment);
        self.asides.iter_mut().rev().take_while(|aside| aside.ply > ply).for_each(|aside| aside.ply = ply);
        Some(popped)
    }

    pub(crate) fn add_comment(&mut self, text: &str) {
        comment::read(&mut self.notes, self.moves.len(), text);
    }

    pub(crate) fn add_nag(&mut self, nag: u8) {
        if !self.moves.is_empty() {
            self.notes.at(self.moves.len()).add_nag(nag);
        }
    }

    /// Of a longer run such as `!!!`, the first two signs count.
    pub(crate) fn add_mark(&mut self, signs: &str) {
        if let Some(mark) = Mark::from_symbol(&signs[..signs.len().min(2)]) {
            self.add_nag(mark.nag());
        }
    }

    /// Takes over what another line says about its only move, as said about `ply`. Plies must come in order.
    pub(crate) fn graft(&mut self, ply: usize, mut other: Self) {
        self.notes.add_comment(0, &other.notes.comment);
        if let Some(mut note) = other.notes.by_ply.remove(&1) {
            std::mem::swap(self.notes.at(ply), &mut note);
            self.notes.add_comment(ply, &note.comment);
        }
        self.asides.extend(other.asides.into_iter().map(|aside| Aside { ply, ..aside }));
    }

    /// The notes on the moves that `played` has made. What is no legal variation stays as a comment.
    pub(crate) fn into_notes(self, played: &dyn GameState, warnings: &mut Vec<Warning>) -> Notes {
        let Self { mut notes, asides, .. } = self;
        if asides.is_empty() {
            return notes;
        }
        let (history, mut before) = (played.history(), played.duplicate());
        before.rewind(0);
        for Aside { ply, line, source, written } in asides {
            while before.ply() + 1 < ply {
                before.replay(&history[before.ply()]).expect("these moves have been played before");
            }
            let has_moves = written.moves.first().is_some_and(|(_, text)| is_like_move(text));
            let start = before.without_history().ok().filter(|_| has_moves && !history.is_empty());
            match start.map(|start| play_all(start, &written.moves)) {
                Some(Ok(state)) => {
                    let variation = Variation { moves: state.history(), notes: written.into_notes(&*state, warnings) };
                    notes.at(ply.max(1)).variations.push(variation);
                    continue;
                }
                Some(Err(BadRecord { message, .. })) => {
                    let message = format!("the variation {} is kept as a comment: {message}", excerpt(source));
                    warnings.push(Warning { line, message });
                }
                None => {}
            }
            comment::read(&mut notes, ply, &source.replace(['{', '}'], ""));
        }
        notes
    }
}

/// Books also put the names of notes and openings into parentheses, such as `(a)` or `(Var. 2)`.
fn is_like_move(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && text.len() > 1
        || ["pass", "double", "no_double", "take", "drop", "beaver", "raccoon", "W", "B"].contains(&text)
}

/// Builds the tree from left to right.
#[derive(Default)]
pub(crate) struct Builder<'a> {
    pub(crate) main: Written<'a>,
    /// The variations that are open. Each one's source is still the whole text from its parenthesis on.
    open: Vec<Aside<'a>>,
}

impl<'a> Builder<'a> {
    /// The innermost open line.
    pub(crate) fn current(&mut self) -> &mut Written<'a> {
        self.open.last_mut().map_or(&mut self.main, |aside| &mut aside.written)
    }

    pub(crate) fn is_in_variation(&self) -> bool {
        !self.open.is_empty()
    }

    /// `source` is the text from the parenthesis on.
    pub(crate) fn open(&mut self, line: usize, source: &'a str) -> Result<(), BadRecord> {
        if self.open.len() == MAX_NESTING {
            return Err(BadRecord { line, message: format!("variations are nested more than {MAX_NESTING} deep") });
        }
        let ply = self.current().moves.len();
        self.open.push(Aside { ply, line, source, written: Written::default() });
        Ok(())
    }

    /// `rest` is the text after the parenthesis.
    pub(crate) fn close(&mut self, line: usize, rest: &str) -> Result<(), BadRecord> {
        let unopened = || BadRecord { line, message: "this `)` closes no variation".to_owned() };
        let mut aside = self.open.pop().ok_or_else(unopened)?;
        aside.source = &aside.source[..aside.source.len() - rest.len()];
        self.current().asides.push(aside);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Written<'a>, BadRecord> {
        match self.open.first() {
            Some(aside) => Err(BadRecord { line: aside.line, message: "this variation is never closed".to_owned() }),
            None => Ok(self.main),
        }
    }
}
