//! The net, with the hand-written terms for finishing off.
//!
//! A net learns who wins an ending of many kings, but not how: its values are level there, and its kings wander until
//! the game is drawn. The hand-written terms close in and exchange.

use spielwerk_games::checkers::{Board, Checkers};

use super::{
    handwritten::{Handwritten, chased},
    inputs::{SUMS, Squares},
};
use crate::{
    Evaluation,
    alphabeta::{Knowledge, Position, Score},
    net::Learned,
};

type Net<B> = Learned<Squares<B>, SUMS>;

pub(super) struct Finishing<B: Board> {
    pub(super) net: Net<B>,
    pub(super) terms: Handwritten<B>,
}

impl<B: Board> Knowledge for Finishing<B> {
    type Game = Checkers<B>;
    type Scratch = <Net<B> as Knowledge>::Scratch;

    const UNIT: Score = 100;
    const SELECTIVE: bool = true;

    #[inline(always)]
    fn game(&self) -> &Checkers<B> {
        self.net.game()
    }

    fn scratch(&self) -> Self::Scratch {
        self.net.scratch()
    }

    #[inline(always)]
    fn evaluate(&self, scratch: &mut Self::Scratch, position: &Position<Self>) -> Score {
        match chased(position) {
            Some(_) => self.terms.evaluate(&mut (), position),
            None => self.net.evaluate(scratch, position),
        }
    }

    fn explain(&self, position: &Position<Self>) -> Evaluation {
        if chased(position).is_some() { self.terms.explain(position) } else { self.net.explain(position) }
    }
}
