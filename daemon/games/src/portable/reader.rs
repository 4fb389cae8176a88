//! Replays drafts under a game's rules, and settles their results.

use super::{Dialect, draft::Draft, lexer::Lexer, result::Claim};
use crate::{
    GameState, Outcome,
    record::{BadRecord, Record, Records, Warning, replay::play_all, replayed},
    tags::{self, Tags, tag},
    text::excerpt,
};

impl Dialect {
    pub(crate) fn read<'a>(&'static self, text: &'a str) -> Records<'a> {
        let mut tokens = Lexer::new(text).peekable();
        let drafts = std::iter::from_fn(move || Draft::read(&mut tokens));
        replayed(drafts.filter(Draft::is_game), |draft| self.replay(draft))
    }

    fn replay(&self, draft: Draft<'_>) -> Result<Record, BadRecord> {
        let Draft { tags, tag_lines, tree, mut claims, fault, .. } = draft;
        let (tags, written) = (tags.tags(), fault.map_or_else(|| tree.finish(), Err)?);
        let first_move = written.moves.first();
        let line_of = |name: &str| {
            let index = tags.iter().position(|(given, _)| given.eq_ignore_ascii_case(name));
            tag_lines.get(index.unwrap_or(0)).or(first_move.map(|(line, _)| line)).copied().unwrap_or(1)
        };

        let mut doubts = Vec::new();
        let played = (self.open)(tags, &mut doubts)
            .map_err(|bad| BadRecord { line: line_of(bad.name), message: format!("tag {}: {}", bad.name, bad.message) })
            .and_then(|start| play_all(start, &written.moves));
        let other_rules = (self.other_rules)(tags, first_move.map(|(_, text)| text.as_str()));
        let mut state =
            played.map_err(|bad| BadRecord { message: other_rules.clone().unwrap_or(bad.message), ..bad })?;
        let mut warnings: Vec<Warning> =
            doubts.into_iter().chain(other_rules).map(|message| Warning { line: line_of("FEN"), message }).collect();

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
        let to_move = state.side();
        let mut results =
            claims.iter().filter_map(|(line, text, claim)| Some((*line, text, claim.outcome(self.first, to_move)?)));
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
