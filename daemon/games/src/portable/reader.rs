//! Replays drafts under a game's rules, and settles their results.

use std::cell::LazyCell;

use super::{
    Dialect,
    draft::{Draft, Drafts},
    guess::{Guess, names_its_rules, with_guess},
    result::Claim,
};
use crate::{
    GameState, Outcome,
    record::{BadRecord, Record, Records, Warning, replay::play_all, replayed},
    tags::{self, Tags, tag},
    text::excerpt,
};

impl Dialect {
    pub(crate) fn read<'a>(&'static self, text: &'a str) -> Records<'a> {
        let likely = LazyCell::new(move || self.survey(text));
        replayed(Drafts::new(text), move |draft| self.replay(draft, || likely.clone()))
    }

    /// `likely` gives the rules that the file's games fit, if this one does not name its own.
    fn replay(&self, draft: Draft<'_>, likely: impl FnOnce() -> Vec<Guess>) -> Result<Record, BadRecord> {
        let tags = &draft.effective_tags();
        let Draft { tags: given, tag_lines, tree, set_up, broken_off, mut claims, fault, .. } = draft;
        let written = fault.map_or_else(|| tree.finish(), Err)?;
        let line_of = |name: &str| {
            let index = given.tags().iter().position(|(given, _)| given.eq_ignore_ascii_case(name));
            let first_move = written.moves.first().map(|(line, _)| line);
            let of_tag = tag_lines.get(index.unwrap_or(0)).or(first_move).copied().unwrap_or(1);
            set_up.filter(|_| name == "FEN").map_or(of_tag, |(line, _)| line)
        };

        let is_open = !self.guesses.is_empty() && !names_its_rules(tags);
        let (guess, doubt) = is_open.then(|| self.guess(&likely(), tags, &written.moves)).unzip();
        let mut doubts = Vec::from_iter(doubt.flatten());
        let played = (self.open)(&guess.map_or_else(|| tags.clone(), |guess| with_guess(tags, guess)), &mut doubts)
            .map_err(|bad| BadRecord { line: line_of(bad.name), message: format!("tag {}: {}", bad.name, bad.message) })
            .and_then(|start| play_all(start, &written.moves));
        let mut state = played.map_err(|bad| match guess.filter(|guess| *guess != self.guesses[0]) {
            Some((_, name)) => BadRecord { message: format!("read as {name}: {}", bad.message), ..bad },
            None => bad,
        })?;
        let mut warnings = Vec::from_iter(doubts.into_iter().map(|message| Warning { line: line_of("FEN"), message }));
        let message = "a position is set up here, so the moves that follow are read as another game".to_owned();
        warnings.extend(broken_off.map(|line| Warning { line, message }));

        if let Some(text) = tag(tags, "Result") {
            let (line, text) = (line_of("Result"), format!("the tag Result \"{}\"", excerpt(text)));
            match tag(tags, "Result").and_then(Claim::in_tag) {
                // Figures after the moves count before the tag, and words after it.
                Some(claim) => {
                    claims.insert(claims.partition_point(|it| Claim::in_figures(&it.1).is_some()), (line, text, claim))
                }
                None => warnings.push(Warning { line, message: format!("{text} names no winner and no draw") }),
            }
        }
        let notes = written.into_notes(&*state, &mut warnings);
        warnings.extend(self.conclude(&mut *state, tags, &claims));
        Ok(Record { state, tags: tags::without(tags, self.own_tags), notes, warnings })
    }

    /// Ends the game by its first claim that is a result, unless the board has decided it.
    fn conclude(&self, state: &mut dyn GameState, tags: &Tags, claims: &[(usize, String, Claim)]) -> Option<Warning> {
        let (first, to_move) = ((self.style)(state).first, state.side());
        let mut results =
            claims.iter().filter_map(|(line, text, claim)| Some((*line, text, claim.outcome(first, to_move)?)));
        let (line, text, outcome) = results.next()?;
        let winner = outcome.winner;
        // A text that cannot be a reason is still kept as a tag.
        let with_reason = |reason| Outcome::declared(winner, outcome.points, reason).ok();
        state.conclude(tag(tags, "Termination").and_then(with_reason).unwrap_or(outcome));

        let reached = state.outcome()?.winner;
        let counted = reached.map_or("a draw".to_owned(), |winner| format!("a win for {winner}"));
        let message = match results.find(|(.., other)| other.winner != winner) {
            _ if reached != winner => format!("{} and the moves disagree", excerpt(text)),
            Some((_, other, _)) => format!("{} and {} disagree", excerpt(text), excerpt(other)),
            None => return None,
        };
        Some(Warning { line, message: format!("{message}; the game counts as {counted}") })
    }
}
