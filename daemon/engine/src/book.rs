//! An opening book: for some positions, the moves that a deep search has found to be sound.
//!
//! It is text. After a title line, each line has a position and then its moves, the best first, each with `=` and its score in
//! hundredths, all apart by blanks. The example `grow_book` writes one.

use std::collections::HashMap;

use spielwerk_games::{GameState, Rng};

use crate::{Line, Reason, Report, Task};

pub const BOOK_TITLE: &str = "spielwerk book 1";

/// A move that is so much worse than the best is drawn half as often.
const HALVING: f64 = 0.05;

pub(crate) struct Book(HashMap<&'static str, &'static str>);

impl Book {
    pub(crate) fn embedded(file: &'static [u8]) -> Self {
        let mut lines = str::from_utf8(file).expect("the embedded book is text").lines();
        assert_eq!(lines.next(), Some(BOOK_TITLE));
        Self(lines.filter_map(|line| line.split_once(' ')).collect())
    }

    fn lines(&self, state: &dyn GameState) -> Vec<Line> {
        let line = |entry: &str| {
            let (text, score) = entry.split_once('=')?;
            let (index, score) = (state.find_move(text).ok()?, score.parse::<f64>().ok()? / 100.0);
            Some(Line { index, pv: vec![text.to_owned()], score, mate_plies: None, probabilities: None })
        };
        self.0.get(&*state.position()).into_iter().flat_map(|entries| entries.split(' ')).filter_map(line).collect()
    }

    /// One of the position's moves, drawn by the seed. Whoever asks for several lines wants a search.
    pub(crate) fn answer(&self, state: &dyn GameState, task: &Task<'_>) -> Option<Report> {
        let mut lines = self.lines(state);
        lines.retain(|line| task.multipv == 1 && task.moves.contains(&line.index));
        let (best, used_seed) = (lines.first()?.score, lines.len() > 1);
        let weights = lines.iter().map(|line| 1.0 / (HALVING + best - line.score));
        let total: f64 = weights.clone().sum();
        let drawn = Rng::new(task.seed, state.ply() as u64).weighted(weights.map(|weight| weight / total));
        Some(Report { lines: vec![lines.swap_remove(drawn)], depth: 0, nodes: 0, reason: Reason::Book, used_seed })
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_games::{checkers::FAMILY, options::Settings};

    use super::*;
    use crate::shipped::shipped;

    #[test]
    fn every_move_of_the_checkers_book_is_legal_and_close_to_the_best_or_to_even() {
        let file = shipped!("checkers.book");
        let book = Book::embedded(file);
        assert!(book.0.len() > 1000 && file.len() < 1 << 20);
        for (position, entries) in &book.0 {
            let lines = book.lines(&*(FAMILY.open)(&Settings::new(), Some(position)).unwrap());
            assert_eq!(lines.len(), entries.split(' ').count(), "{position}");
            assert!(
                lines
                    .iter()
                    .all(|line| line.score <= lines[0].score && line.score > f64::min(lines[0].score - 0.04, -0.13)),
                "{position}"
            );
        }
    }
}
