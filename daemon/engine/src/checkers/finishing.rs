//! The net, with the hand-written terms for finishing off.
//!
//! A net learns who wins an ending of many kings, but not how: its values are level there, and its kings wander until
//! the game is drawn. The hand-written terms close in and exchange.

use spielwerk_games::checkers::{Board, Checkers, Position};

use super::{
    features::{Squares, WIDTH},
    handwritten::Handwritten,
    short::chased,
};
use crate::{
    Evaluation,
    alphabeta::{Evaluator, Score},
    nnue::Nnue,
};

type Net<B> = Nnue<Squares<B>, WIDTH>;

pub(super) struct Finishing<B: Board> {
    pub(super) net: Net<B>,
    pub(super) terms: Handwritten<B>,
}

impl<B: Board> Evaluator<Checkers<B>> for Finishing<B> {
    type Cache = <Net<B> as Evaluator<Checkers<B>>>::Cache;

    const UNIT: Score = 100;

    fn cache(&self) -> Self::Cache {
        self.net.cache()
    }

    #[inline(always)]
    fn evaluate(&self, cache: &mut Self::Cache, position: &Position<B::Word>) -> Score {
        match chased(position) {
            Some(_) => self.terms.evaluate(&mut (), position),
            None => self.net.evaluate(cache, position),
        }
    }

    fn explain(&self, position: &Position<B::Word>) -> Evaluation {
        if chased(position).is_some() { self.terms.explain(position) } else { self.net.explain(position) }
    }
}
