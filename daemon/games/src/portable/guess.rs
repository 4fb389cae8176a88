//! Which rules a file has that does not say: those that its moves fit.

use std::cmp::Reverse;

use super::{Dialect, draft::Drafts};
use crate::{
    Error,
    record::replay::play_all,
    tags::{Tags, tag},
};

/// The most games that are tried.
const GAMES: usize = 200;
/// The most usual rules are taken as soon as so many games fit them, and any others once they lead by so many.
const USUAL_GAMES: usize = 3;
const LEAD: usize = 2;

/// A value of the tag `GameType`, and what people call it.
pub(crate) type Guess = (&'static str, &'static str);

type Moves = [(usize, String)];

/// How well moves fit. A whole game counts for more than any number of plies.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    games: usize,
    plies: usize,
}

pub(super) fn names_its_rules(tags: &Tags) -> bool {
    tag(tags, "GameType").is_some_and(|game_type| !game_type.trim().is_empty())
}

pub(super) fn with_guess(tags: &Tags, (game_type, _): Guess) -> Tags {
    [("GameType".to_owned(), game_type.to_owned())].into_iter().chain(tags.iter().cloned()).collect()
}

impl Dialect {
    /// The guesses that the text's games fit best, the most usual first.
    pub(super) fn survey(&self, text: &str) -> Vec<Guess> {
        let mut scores = vec![Score::default(); self.guesses.len()];
        let drafts = Drafts::new(text).take(GAMES).filter(|draft| !names_its_rules(draft.tags.tags()));
        for draft in drafts.filter(|draft| !draft.tree.main.moves.is_empty()) {
            for (total, &guess) in scores.iter_mut().zip(self.guesses) {
                let (score, _) = self.attempt(guess, &draft.effective_tags(), &draft.tree.main.moves);
                *total = Score { games: total.games + score.games, plies: total.plies + score.plies };
            }
            let most = scores.iter().map(|score| score.games).max().unwrap_or_default();
            let rivals = scores.iter().filter(|score| score.games + LEAD > most).count();
            if rivals == 1 || most >= USUAL_GAMES && scores[0].games == most {
                break;
            }
        }
        self.best(&scores)
    }

    /// The guess for one game of a file that `likely` ones fit, with a warning if there is a doubt.
    pub(super) fn guess(&self, likely: &[Guess], tags: &Tags, moves: &Moves) -> (Guess, Option<String>) {
        let (first, _) = self.attempt(likely[0], tags, moves);
        if first.games == 1 && (likely.len() == 1 || likely[0] == self.guesses[0]) {
            return (likely[0], None);
        }
        let attempts = Vec::from_iter(self.guesses.iter().map(|&guess| (guess, self.attempt(guess, tags, moves))));
        // A game that begins like the others of its file and then goes wrong has a fault, and not other rules.
        let is_stranger = attempts.iter().all(|(guess, (score, _))| !likely.contains(guess) || score.plies <= 1);
        let mut attempts = Vec::from_iter(attempts.into_iter().filter(|(it, _)| is_stranger || likely.contains(it)));
        attempts.sort_by_key(|(guess, (score, _))| (Reverse(*score), !likely.contains(guess)));
        let (chosen, (_, end)) = attempts[0];
        let mut fitting = Vec::from_iter(attempts.iter().filter(|(_, (score, _))| score.games == 1));
        let differ = fitting.iter().any(|(_, (_, other))| *other != end);
        fitting.dedup_by_key(|((_, name), _)| *name);
        let names = Vec::from_iter(fitting.iter().map(|((_, name), _)| *name));
        let doubt = (names.len() > 1 && !moves.is_empty()).then(|| {
            let ends = if differ { ", and end in different positions under them" } else { "" };
            format!(
                "without a GameType tag the moves fit several rules ({}){ends}; read as {}",
                names.join(", "),
                chosen.1
            )
        });
        let is_unlike = fitting.len() == 1 && !likely.contains(&chosen);
        let unlike =
            || format!("without a GameType tag, and unlike the file's other games, this is read as {}", chosen.1);
        (chosen, doubt.or_else(|| is_unlike.then(unlike)))
    }

    fn best(&self, scores: &[Score]) -> Vec<Guess> {
        let best = scores.iter().max();
        self.guesses.iter().zip(scores).filter(|(_, score)| Some(*score) == best).map(|(guess, _)| *guess).collect()
    }

    /// The start counts as a ply. If all moves fit, the hash of the last position comes too.
    fn attempt(&self, guess: Guess, tags: &Tags, moves: &Moves) -> (Score, Option<u64>) {
        let Ok(start) = (self.open)(&with_guess(tags, guess), &mut Vec::new()) else { return Default::default() };
        let mut state = start.duplicate();
        match play_all(start, moves) {
            Ok(end) => (Score { games: 1, plies: 1 + moves.len() }, Some(end.hash())),
            Err(_) => {
                // A move that could be several still fits.
                let mut plays = |text: &str| match state.replay(text) {
                    Err(Error::AmbiguousMove { candidates, .. }) => state.play_text(&candidates[0]).is_ok(),
                    played => played.is_ok(),
                };
                let legal = moves.iter().take_while(|(_, text)| plays(text)).count();
                (Score { games: usize::from(legal == moves.len()), plies: 1 + legal }, None)
            }
        }
    }
}
