//! The evaluation that a cursor lends.

use std::sync::Arc;

use spielwerk_games::{Color, Game, Notation, Numbers};

use crate::alphabeta::{Knowledge, Tension};

/// The built-in evaluation of a game. Each fork of a cursor gets a clone.
pub(crate) trait Judge: Clone + Send + 'static {
    type Game: Notation + Numbers;

    fn game(&self) -> &Self::Game;
    /// The points that White can expect.
    fn estimate(&self, position: &<Self::Game as Game>::Position) -> f64;
    /// Whether the estimate can be trusted.
    fn is_quiet(&self, position: &<Self::Game as Game>::Position) -> bool;
}

/// Just short of a win, so that winning is still preferred to being able to.
const ABOUT_TO_WIN: f64 = 0.999;

impl<K: Knowledge<Game: Numbers>> Judge for Arc<K> {
    type Game = K::Game;

    #[inline(always)]
    fn game(&self) -> &K::Game {
        K::game(self)
    }

    /// Squeezed between a loss and a win: a lead of one man or die is half a point.
    #[inline(always)]
    fn estimate(&self, position: &<K::Game as Game>::Position) -> f64 {
        let points = if self.tension(position) == Tension::Winning {
            ABOUT_TO_WIN
        } else {
            let score = f64::from(self.evaluate(position));
            score / (score.abs() + f64::from(K::UNIT))
        };
        if self.game().side(position) == Some(Color::White) { points } else { -points }
    }

    #[inline(always)]
    fn is_quiet(&self, position: &<K::Game as Game>::Position) -> bool {
        self.tension(position) != Tension::Forced
    }
}
