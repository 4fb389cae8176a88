//! Looking through throws: the average over each throw of the play that looks best. The cube stays where it is.

use std::sync::{Mutex, MutexGuard, PoisonError};

use spielwerk_games::{
    Color, Game,
    puff::{Dice, Move, Phase, Position, Puff},
};

use super::{
    chances::{Chances, Evaluator},
    stakes::Prices,
};
use crate::{Budget, Reason, Task};

/// A thread takes so many nodes from the budget at a time, so that it seldom needs the lock and the clock.
const RATION: u64 = 512;

/// The budget that the threads of a search share, and the nodes that they have taken from it.
pub(super) struct Meter<'a>(Mutex<(Budget<'a>, u64)>);

impl<'a> Meter<'a> {
    pub(super) fn new(task: &Task<'a>) -> Self {
        Self(Mutex::new((Budget::new(task), 0)))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, (Budget<'a>, u64)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// At least `needed` nodes, or why the search ends.
    fn take(&self, needed: u64) -> Result<u64, Reason> {
        let (budget, nodes) = &mut *self.lock();
        budget.exhausted(*nodes).map_or(Ok(()), Err)?;
        let taken = needed.max(RATION).min(budget.nodes_left(*nodes).unwrap_or(u64::MAX));
        if taken < needed {
            return Err(Reason::Nodes);
        }
        *nodes += taken;
        Ok(taken)
    }
}

/// One thread's search. All chances are White's, and a node is a static evaluation.
pub(super) struct Expectimax<'a, 'b, E> {
    game: &'a Puff,
    evaluator: &'a E,
    /// For White.
    prices: Prices,
    meter: &'a Meter<'b>,
    /// Nodes that were taken from the meter and are not yet spent.
    credit: u64,
    moves: Vec<Move>,
}

impl<'a, 'b, E: Evaluator> Expectimax<'a, 'b, E> {
    pub(super) fn new(game: &'a Puff, evaluator: &'a E, prices: Prices, meter: &'a Meter<'b>) -> Self {
        Self { game, evaluator, prices, meter, credit: 0, moves: Vec::new() }
    }

    /// The chances after this throw and its best play, looking through `deeper` more throws.
    pub(super) fn after_throw(&mut self, position: &Position, dice: Dice, deeper: u32) -> Result<Chances, Reason> {
        let (played, at_a_glance) = self.play_out_dice(self.game.play(position, &Move::Throw(dice)))?;
        if deeper == 0 || played.phase() == Phase::Lost {
            return Ok(at_a_glance);
        }
        let mut average = Chances::default();
        for (dice, probability) in self.game.throws(played.viewer()) {
            average.add(self.after_throw(&played, dice, deeper - 1)?, probability);
        }
        Ok(average)
    }

    /// Plays the dice, and then their underside, each as the static evaluation likes best.
    pub(super) fn play_out_dice(&mut self, position: Position) -> Result<(Position, Chances), Reason> {
        self.moves.clear();
        self.game.generate(&position, &mut self.moves).expect("no throw has that many plays");
        let nodes = self.moves.len() as u64;
        if self.credit < nodes {
            self.credit += self.meter.take(nodes - self.credit)?;
        }
        self.credit -= nodes;

        let sign = if position.viewer() == Color::White { 1.0 } else { -1.0 };
        let mut best = (f64::NEG_INFINITY, position, Chances::default());
        for mv in &self.moves {
            let played = self.game.play(&position, mv);
            let chances = self.evaluator.for_white(self.game, &played);
            let score = sign * self.prices.of(chances);
            if score > best.0 {
                best = (score, played, chances);
            }
        }
        let (_, played, chances) = best;
        if matches!(played.phase(), Phase::PlayAgain(_)) { self.play_out_dice(played) } else { Ok((played, chances)) }
    }
}

impl<E> Drop for Expectimax<'_, '_, E> {
    fn drop(&mut self) {
        self.meter.lock().1 -= self.credit;
    }
}
