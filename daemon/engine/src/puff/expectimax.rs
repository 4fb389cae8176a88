//! Looking through throws: the average over each throw of the play that looks best.

use spielwerk_games::{
    Color, Game,
    puff::{Dice, Move, Phase, Position, Puff},
};

use super::{
    chances::Chances,
    evaluator::Evaluator,
    meter::Meter,
    stakes::{GammonValues, Outlook, Stakes},
    trained::Trained,
};
use crate::{Reason, Task, Threads};

/// What the threads of a search share. All chances and scores are the mover's, who is to move at the root.
pub(super) struct Search<'a> {
    pub(super) game: &'a Puff,
    pub(super) trained: &'a Trained,
    pub(super) mover: Color,
    pub(super) stakes: Stakes<'a>,
    pub(super) gammon_values: GammonValues,
    pub(super) task: &'a Task<'a>,
    pub(super) meter: Meter<'a>,
    pub(super) threads: Threads,
}

impl<'a> Search<'a> {
    /// Does the jobs on the task's threads. The results come in the jobs' order, so the threads change none of them.
    pub(super) fn share<J: Sync, R: Send>(
        &self,
        jobs: &[J],
        run: impl Fn(&mut Expectimax<'_, 'a>, &J) -> Result<R, Reason> + Sync,
    ) -> Result<Vec<R>, Reason> {
        let expectimax =
            || Expectimax { search: self, evaluator: self.trained.evaluator(self.game), credit: 0, moves: Vec::new() };
        self.threads.try_map(jobs, expectimax, run)
    }
}

/// One thread's part of a search. A node is a position that the move filter has let through.
pub(super) struct Expectimax<'a, 'b> {
    search: &'a Search<'b>,
    evaluator: Evaluator<'a>,
    /// Nodes that were taken from the meter and are not yet spent.
    credit: u64,
    moves: Vec<Move>,
}

impl Expectimax<'_, '_> {
    /// The outlook after this throw and its best play, looking through `deeper` more throws.
    pub(super) fn after_throw(&mut self, position: &Position, dice: Dice, deeper: u32) -> Result<Outlook, Reason> {
        let Search { game, stakes, .. } = self.search;
        let (played, chances) = self.play_throw(position, dice)?;
        let mut outlook = Outlook::default();
        if deeper == 0 || played.phase() == Phase::Lost {
            outlook = stakes.outlook(&played, chances);
        } else {
            for (dice, probability) in game.throws(played.viewer()) {
                outlook.add(self.after_throw(&played, dice, deeper - 1)?, probability);
            }
        }
        Ok(stakes.with_option_to_double(&played, outlook))
    }

    pub(super) fn play_throw(&mut self, position: &Position, dice: Dice) -> Result<(Position, Chances), Reason> {
        self.play_out_dice(self.search.game.play(position, &Move::Throw(dice)))
    }

    /// Plays the dice, and then their underside, each as the static evaluation likes best at this score.
    pub(super) fn play_out_dice(&mut self, position: Position) -> Result<(Position, Chances), Reason> {
        let Search { game, mover, gammon_values, meter, .. } = self.search;
        self.moves.clear();
        game.generate(&position, &mut self.moves).expect("no throw has that many plays");
        self.evaluator.filter_moves(game, &position, &mut self.moves);
        let nodes = self.moves.len() as u64;
        if self.credit < nodes {
            self.credit += meter.take(nodes - self.credit)?;
        }
        self.credit -= nodes;

        let is_reply = position.viewer() != *mover;
        let worth = |chances: &Chances| {
            if is_reply { -gammon_values.of(chances.turned_if(true)) } else { gammon_values.of(*chances) }
        };
        let (played, chances) = self.evaluator.best(game, &position, &self.moves, worth);
        match played.phase() {
            Phase::PlayAgain(_) => self.play_out_dice(played),
            _ => Ok((played, chances.turned_if(is_reply))),
        }
    }
}

impl Drop for Expectimax<'_, '_> {
    fn drop(&mut self) {
        self.search.meter.lock().1 -= self.credit;
    }
}
