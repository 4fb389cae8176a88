//! The hand-written evaluation. A flying king makes another game of it, so there are two sets of terms.

use spielwerk_games::{
    Color,
    checkers::{Board, Checkers, Position},
};

use super::{flying::FlyingKings, short::ShortKings};
use crate::{
    Evaluation,
    alphabeta::{Evaluator, Score},
    bot::terms_by_color,
};

pub(super) enum Handwritten<B: Board> {
    Short(ShortKings<B>),
    Flying(FlyingKings<B>),
}

impl<B: Board> Handwritten<B> {
    pub(super) fn new(game: Checkers<B>) -> Self {
        if game.traits().flying_kings {
            Self::Flying(FlyingKings::new(game))
        } else {
            Self::Short(ShortKings::new(game))
        }
    }
}

impl<B: Board> Evaluator<Checkers<B>> for Handwritten<B> {
    type Cache = ();

    const UNIT: Score = 100;

    fn cache(&self) {}

    #[inline(always)]
    fn evaluate(&self, (): &mut (), position: &Position<B::Word>) -> Score {
        let score = match self {
            Self::Short(terms) => terms.for_black(position),
            // This keeps the other terms out of the search of English checkers.
            Self::Flying(_) if B::IS_STANDARD => unreachable!("no king flies on the standard board"),
            Self::Flying(terms) => terms.for_black(position),
        };
        if position.side() == Color::Black { score } else { -score }
    }

    fn explain(&self, position: &Position<B::Word>) -> Evaluation {
        let terms = terms_by_color(|color| match self {
            Self::Short(terms) => terms.terms(position, color),
            Self::Flying(terms) => terms.terms(position, color),
        });
        Evaluation { score: f64::from(self.evaluate(&mut (), position)) / f64::from(Self::UNIT), terms }
    }
}
