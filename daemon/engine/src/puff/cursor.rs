//! The evaluation that plugins borrow: the default bot's, with the cube.

use std::{cell::OnceCell, sync::Arc};

use spielwerk_games::{
    Color, Table,
    puff::{Phase, Position, Puff},
};

use super::{chances::Evaluator, fitted::Fitted, match_equity::MatchEquity, stakes::Stakes};
use crate::{Cursor, cursor::Judge};

pub(super) fn open(table: &dyn Table) -> Box<dyn Cursor> {
    let game = table.typed::<Puff>().game().clone();
    let evaluator = Arc::new(Fitted::shipped(game.variant()));
    crate::cursor::open(Cubeful { game, evaluator, match_equity: OnceCell::new() }, table)
}

struct Cubeful<E> {
    game: Puff,
    evaluator: Arc<E>,
    match_equity: OnceCell<MatchEquity>,
}

impl<E> Clone for Cubeful<E> {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), evaluator: self.evaluator.clone(), match_equity: OnceCell::new() }
    }
}

impl<E: Evaluator + 'static> Judge for Cubeful<E> {
    type Game = Puff;

    fn game(&self) -> &Puff {
        &self.game
    }

    fn estimate(&self, position: &Position) -> f64 {
        let (game, viewer, phase) = (&self.game, position.viewer(), position.phase());
        if phase == Phase::Start {
            return Color::BOTH.iter().map(|&first| 0.5 * self.estimate(&position.facing(first).before_throw())).sum();
        }
        let seen = if phase == Phase::Doubled { position.before_throw() } else { *position };
        let chances = self.evaluator.for_white(game, &seen).turned_for(viewer);
        let stakes = Stakes::new(game, position, viewer, &self.match_equity);
        let points = match phase {
            Phase::MayDouble => stakes.equity(chances).max(stakes.doubling(chances)),
            Phase::Doubled => stakes.taking(chances).max(-stakes.cube()),
            _ => stakes.equity(chances),
        };
        if viewer == Color::White { points } else { -points }
    }

    /// The evaluation does not see dice that are yet to be played.
    fn is_quiet(&self, position: &Position) -> bool {
        !matches!(position.phase(), Phase::Play(_) | Phase::PlayAgain(_))
    }
}
