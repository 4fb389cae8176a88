//! The evaluation that a cursor lends.

use std::{cell::RefCell, sync::Arc};

use spielwerk_games::{Color, Game, Notation, Numbers, Table};

use super::{Cursor, open};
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

/// Opens a cursor that lends the evaluation of an alpha-beta search.
pub(crate) fn lend<K: Knowledge<Game: Numbers>>(knowledge: K, table: &dyn Table) -> Box<dyn Cursor> {
    open(Lent { scratch: knowledge.scratch().into(), knowledge: Arc::new(knowledge) }, table)
}

struct Lent<K: Knowledge> {
    knowledge: Arc<K>,
    scratch: RefCell<K::Scratch>,
}

impl<K: Knowledge> Clone for Lent<K> {
    fn clone(&self) -> Self {
        Self { knowledge: self.knowledge.clone(), scratch: self.scratch.clone() }
    }
}

impl<K: Knowledge<Game: Numbers>> Judge for Lent<K> {
    type Game = K::Game;

    #[inline(always)]
    fn game(&self) -> &K::Game {
        self.knowledge.game()
    }

    /// Squeezed between a loss and a win: a lead of one man or die is half a point.
    #[inline(always)]
    fn estimate(&self, position: &<K::Game as Game>::Position) -> f64 {
        let points = if self.knowledge.tension(position) == Tension::Winning {
            ABOUT_TO_WIN
        } else {
            let score = f64::from(self.knowledge.evaluate(&mut self.scratch.borrow_mut(), position));
            score / (score.abs() + f64::from(K::UNIT))
        };
        if self.game().side(position) == Some(Color::White) { points } else { -points }
    }

    #[inline(always)]
    fn is_quiet(&self, position: &<K::Game as Game>::Position) -> bool {
        self.knowledge.tension(position) != Tension::Forced
    }
}
