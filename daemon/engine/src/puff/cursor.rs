//! The evaluation that plugins borrow: the default bot's, with the cube.

use std::{cell::RefCell, sync::Arc};

use spielwerk_games::{
    Color, GameState,
    puff::{Phase, Position, Puff},
};

use super::{evaluator::Evaluator, match_equity::MatchEquity, stakes::Stakes, trained::Trained};
use crate::{Cursor, cursor::Judge};

pub(super) fn open(state: &dyn GameState) -> Box<dyn Cursor> {
    let game = state.typed::<Puff>().game();
    crate::cursor::open(Cubeful::new(game, Trained::nearest(state), MatchEquity::new(game.options()).into()), state)
}

struct Cubeful {
    game: Puff,
    trained: &'static Trained,
    evaluator: RefCell<Box<Evaluator<'static>>>,
    match_equity: Arc<MatchEquity>,
}

impl Cubeful {
    fn new(game: &Puff, trained: &'static Trained, match_equity: Arc<MatchEquity>) -> Self {
        Self { game: game.clone(), trained, evaluator: Box::new(trained.evaluator(game)).into(), match_equity }
    }
}

impl Clone for Cubeful {
    fn clone(&self) -> Self {
        Self::new(&self.game, self.trained, self.match_equity.clone())
    }
}

impl Judge for Cubeful {
    type Game = Puff;

    fn game(&self) -> &Puff {
        &self.game
    }

    fn estimate(&self, position: &Position) -> f64 {
        let chances = self.evaluator.borrow_mut().chances_at_any_turn(position);
        let points = Stakes::new(&self.game, position, &self.match_equity).of_position(position, chances);
        if position.viewer() == Color::White { points } else { -points }
    }

    /// The evaluation does not see dice that are yet to be played.
    fn is_quiet(&self, position: &Position) -> bool {
        !matches!(position.phase(), Phase::Play(_) | Phase::PlayAgain(_))
    }
}
