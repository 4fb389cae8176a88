//! The evaluator of `spielwerk`: the net if there is one, and the hand-written terms otherwise and in a chase.
//!
//! A net learns who wins an ending of many kings, but not how: its values are level there, and its kings wander until
//! the game is drawn. The hand-written terms close in and exchange.

use spielwerk_games::checkers::{Board, Checkers, Move, Position};

use super::{
    features::{Squares, WIDTH},
    handwritten::Handwritten,
};
use crate::{
    Evaluation,
    alphabeta::{Evaluator, Prior, Score},
    nnue::{FeatureSet, Nnue},
};

type Net<B> = Nnue<Squares<B>, WIDTH>;

pub(super) struct Hybrid<B: Board> {
    net: Option<Net<B>>,
    terms: Handwritten<B>,
}

impl<B: Board> Hybrid<B> {
    pub(super) fn new(game: Checkers<B>, net: Option<Net<B>>) -> Self {
        Self { net, terms: Handwritten::new(game) }
    }

    #[inline(always)]
    fn net_for(&self, position: &Position<B::Word>) -> Option<&Net<B>> {
        match &self.net {
            Some(net) if net.features.is_evaluated(position) => Some(net),
            _ => None,
        }
    }
}

impl<B: Board> Evaluator<Checkers<B>> for Hybrid<B> {
    type Cache = Option<<Net<B> as Evaluator<Checkers<B>>>::Cache>;

    const UNIT: Score = 100;

    fn cache(&self) -> Self::Cache {
        self.net.as_ref().map(Evaluator::cache)
    }

    #[inline(always)]
    fn evaluate(&self, cache: &mut Self::Cache, position: &Position<B::Word>) -> Score {
        match (self.net_for(position), cache) {
            (Some(net), Some(cache)) => net.evaluate(cache, position),
            _ => self.terms.evaluate(&mut (), position),
        }
    }

    #[inline(always)]
    fn has_priors(&self, position: &Position<B::Word>) -> bool {
        self.net_for(position).is_some_and(|net| net.has_priors(position))
    }

    #[inline(always)]
    fn priors(
        &self,
        cache: &mut Self::Cache,
        position: &Position<B::Word>,
        moves: &[Move<B::Word>],
        priors: &mut [Prior],
    ) {
        if let (Some(net), Some(cache)) = (&self.net, cache) {
            net.priors(cache, position, moves, priors);
        }
    }

    fn explain(&self, position: &Position<B::Word>) -> Evaluation {
        self.net_for(position).map_or_else(|| self.terms.explain(position), |net| net.explain(position))
    }
}
