//! The evaluation of an alpha-beta search, as a cursor lends it.

use std::{cell::RefCell, sync::Arc};

use spielwerk_games::{Color, Game, GameState, Numbers};

use super::{Cursor, Judge, open};
use crate::alphabeta::{Evaluator, SearchPolicy, Tension};

/// Just short of a win, so that winning is still preferred to being able to.
const ABOUT_TO_WIN: f64 = 0.999;

pub(crate) fn lend<P, E>(policy: P, evaluator: E, state: &dyn GameState) -> Box<dyn Cursor>
where
    P: SearchPolicy<Game: Numbers> + Clone,
    E: Evaluator<P::Game>,
{
    open(Lent { policy, cache: evaluator.cache().into(), evaluator: Arc::new(evaluator) }, state)
}

struct Lent<P: SearchPolicy, E: Evaluator<P::Game>> {
    policy: P,
    evaluator: Arc<E>,
    cache: RefCell<E::Cache>,
}

impl<P: SearchPolicy + Clone, E: Evaluator<P::Game>> Clone for Lent<P, E> {
    fn clone(&self) -> Self {
        Self { policy: self.policy.clone(), evaluator: self.evaluator.clone(), cache: self.cache.clone() }
    }
}

impl<P: SearchPolicy<Game: Numbers> + Clone, E: Evaluator<P::Game>> Judge for Lent<P, E> {
    type Game = P::Game;

    #[inline(always)]
    fn game(&self) -> &P::Game {
        self.policy.game()
    }

    /// Squeezed between a loss and a win: a lead of one man or die is half a point.
    #[inline(always)]
    fn estimate(&self, position: &<P::Game as Game>::Position) -> f64 {
        let points = if self.policy.tension(position) == Tension::Winning {
            ABOUT_TO_WIN
        } else {
            let score = f64::from(self.evaluator.evaluate(&mut self.cache.borrow_mut(), position));
            score / (score.abs() + f64::from(E::UNIT))
        };
        if self.game().side(position) == Some(Color::White) { points } else { -points }
    }

    #[inline(always)]
    fn is_quiet(&self, position: &<P::Game as Game>::Position) -> bool {
        self.policy.tension(position) != Tension::Forced
    }
}
