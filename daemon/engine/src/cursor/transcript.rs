//! The transcript of any game.

use spielwerk_games::{GameState, Notation};

use super::Transcript;

pub(super) struct Written<G: Notation> {
    start: Option<G::Position>,
    moves: Vec<G::Move>,
    texts: Vec<String>,
}

impl<G: Notation> Written<G> {
    pub(super) fn new() -> Self {
        Self { start: None, moves: Vec::new(), texts: Vec::new() }
    }
}

impl<G: Notation> Transcript for Written<G> {
    fn follow(&mut self, state: &dyn GameState) -> Option<usize> {
        let history = state.typed::<G>();
        let start = *history.played().next().map_or(history.current(), |(position, _)| position);
        let shared = || history.played().zip(&self.moves).take_while(|((_, new), old)| new == old).count();
        let kept = (self.start.replace(start) == Some(start)).then(shared);
        self.moves.truncate(kept.unwrap_or(0));
        self.texts.truncate(self.moves.len());
        for (position, mv) in history.played().skip(self.moves.len()) {
            self.moves.push(*mv);
            self.texts.push(history.game().move_text(position, mv));
        }
        kept
    }

    fn moves(&self) -> &[String] {
        &self.texts
    }
}
