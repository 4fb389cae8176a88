//! The evaluation that plugins borrow: the default bot's, with the cube.

use std::cell::{OnceCell, RefCell};

use spielwerk_games::{
    Color, Table,
    puff::{Phase, Position, Puff},
};

use super::{glance::Glance, match_equity::MatchEquity, stakes::Stakes, trained::Trained};
use crate::{Cursor, cursor::Judge};

pub(super) fn open(table: &dyn Table) -> Box<dyn Cursor> {
    crate::cursor::open(Cubeful::new(table.typed::<Puff>().game(), Trained::nearest(table)), table)
}

struct Cubeful {
    game: Puff,
    trained: &'static Trained,
    /// A plugin that never asks for an estimate does not wait for the bear-off table.
    glance: RefCell<Option<Box<Glance<'static>>>>,
    match_equity: OnceCell<MatchEquity>,
}

impl Cubeful {
    fn new(game: &Puff, trained: &'static Trained) -> Self {
        Self { game: game.clone(), trained, glance: None.into(), match_equity: OnceCell::new() }
    }
}

impl Clone for Cubeful {
    fn clone(&self) -> Self {
        Self::new(&self.game, self.trained)
    }
}

impl Judge for Cubeful {
    type Game = Puff;

    fn game(&self) -> &Puff {
        &self.game
    }

    fn estimate(&self, position: &Position) -> f64 {
        let mut glance = self.glance.borrow_mut();
        let chances =
            glance.get_or_insert_with(|| self.trained.glance(&self.game).into()).chances_at_any_turn(position);
        let points = Stakes::new(&self.game, position, &self.match_equity).of_position(position, chances);
        if position.viewer() == Color::White { points } else { -points }
    }

    /// The evaluation does not see dice that are yet to be played.
    fn is_quiet(&self, position: &Position) -> bool {
        !matches!(position.phase(), Phase::Play(_) | Phase::PlayAgain(_))
    }
}
