//! Looking through throws: the average over each throw of the play that looks best.

use std::sync::{Mutex, MutexGuard, PoisonError};

use spielwerk_games::{
    Color, Game,
    puff::{Dice, Move, Phase, Position, Puff},
};

use super::{
    cache::Cache, chances::Chances, cube::Cube, evaluator::Evaluator, meter::Meter, outlook::Outlook, stakes::Stakes,
    trained::Trained,
};
use crate::{Reason, Task, Threads};

/// What the threads of a search share. All chances and scores are the mover's, who is to move at the root.
pub(super) struct Search<'a> {
    pub(super) game: &'a Puff,
    pub(super) trained: &'a Trained,
    pub(super) mover: Color,
    pub(super) stakes: Stakes<'a>,
    pub(super) task: &'a Task<'a>,
    pub(super) meter: Meter<'a>,
    pub(super) threads: Threads,
    /// Those that no thread is using.
    pub(super) caches: Mutex<Vec<Cache>>,
}

impl<'a> Search<'a> {
    /// Does the jobs on the task's threads. The results come in the jobs' order, so the threads change none of them.
    /// The jobs look through so many `throws`, which decides the size of their evaluation cache.
    pub(super) fn share<J: Sync, R: Send>(
        &self,
        jobs: &[J],
        throws: u32,
        run: impl Fn(&mut Expectimax<'_, 'a>, &J) -> Result<R, Reason> + Sync,
    ) -> Result<Vec<R>, Reason> {
        let expectimax = || {
            let mut evaluator = self.trained.evaluator(self.game);
            evaluator.cache = self.caches().pop().unwrap_or_default();
            evaluator.cache.grow_for(throws);
            Expectimax { search: self, evaluator, credit: 0, moves: Vec::new() }
        };
        self.threads.try_map(jobs, expectimax, run)
    }

    fn caches(&self) -> MutexGuard<'_, Vec<Cache>> {
        self.caches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's part of a search. A node is a position that is evaluated.
pub(super) struct Expectimax<'a, 'b> {
    search: &'a Search<'b>,
    evaluator: Evaluator<'a>,
    /// Nodes that were taken from the meter and are not yet spent.
    credit: u64,
    moves: Vec<Move>,
}

/// A position after a throw has been played, with its chances at a glance.
pub(super) type Played = (Position, Chances);

/// Which plays of a throw are evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Plays {
    All,
    /// Those that pass the move filter.
    Filtered,
}

impl Expectimax<'_, '_> {
    /// The outlook under these cubes after this throw and its best play, looking through `deeper` more throws. The
    /// plays are chosen for the first cube.
    pub(super) fn after_throw(
        &mut self,
        position: &Position,
        dice: Dice,
        cubes: &[Cube],
        deeper: u32,
    ) -> Result<Outlook, Reason> {
        // The last throws are nearly all of the work. Before them the move filter would save little, and its slips weigh more.
        let plays = if deeper == 0 { Plays::Filtered } else { Plays::All };
        let played = self.play_throw(position, dice, cubes[0], plays)?;
        self.after_play(position.viewer(), played, cubes, deeper)
    }

    /// The outlook after a play by `thrower`, with the cube action that follows it.
    pub(super) fn after_play(
        &mut self,
        thrower: Color,
        (position, chances): Played,
        cubes: &[Cube],
        deeper: u32,
    ) -> Result<Outlook, Reason> {
        let Search { game, stakes, .. } = self.search;
        // A further throw of the same turn is no chance to double.
        let doubled = if position.viewer() == thrower { 0 } else { cubes.len() };
        if deeper == 0 || stakes.is_exact(&position) {
            let outlook = stakes.outlook(&position, chances, cubes);
            return Ok(stakes.with_option_to_double(&position, outlook, cubes, doubled));
        }
        let (cubes, mut outlook) = (stakes.with_doubles(&position, cubes), Outlook::default());
        for (dice, probability) in game.throws(position.viewer()) {
            outlook.add(self.after_throw(&position, dice, &cubes, deeper - 1)?, probability);
        }
        Ok(stakes.with_option_to_double(&position, outlook, &cubes, doubled))
    }

    pub(super) fn play_throw(
        &mut self,
        position: &Position,
        dice: Dice,
        cube: Cube,
        plays: Plays,
    ) -> Result<Played, Reason> {
        self.play_out_dice(self.search.game.play(position, &Move::Throw(dice)), cube, plays)
    }

    /// Plays the dice, and then their underside, each as the static evaluation likes best with this cube at this score.
    pub(super) fn play_out_dice(&mut self, position: Position, cube: Cube, plays: Plays) -> Result<Played, Reason> {
        let Search { game, mover, stakes, .. } = self.search;
        self.find_plays(&position, plays)?;
        let (thrower, has_choice) = (position.viewer(), self.moves.len() > 1);
        let worth = |played: &Position, chances: &Chances| {
            if has_choice { stakes.of_play(thrower, played, *chances, cube) } else { 0.0 }
        };
        let (played, chances) = self.evaluator.best(game, &position, &self.moves, worth);
        match played.phase() {
            Phase::PlayAgain(_) => self.play_out_dice(played, cube, plays),
            _ => Ok((played, chances.turned_if(thrower != *mover))),
        }
    }

    /// Plays a throw as a search through `deeper` more throws likes best, of the plays that pass the move filter.
    pub(super) fn search_throw(
        &mut self,
        position: &Position,
        dice: Dice,
        cube: Cube,
        deeper: u32,
    ) -> Result<Played, Reason> {
        let Search { game, mover, .. } = self.search;
        let (thrown, thrower) = (game.play(position, &Move::Throw(dice)), position.viewer());
        self.find_plays(&thrown, Plays::Filtered)?;
        let (plays, mut best) = (self.moves.clone(), None);
        for play in &plays {
            let played = match game.play(&thrown, play) {
                next if matches!(next.phase(), Phase::PlayAgain(_)) => {
                    self.play_out_dice(next, cube, Plays::Filtered)?
                }
                next => (next, self.evaluator.chances_for(*mover, &next)),
            };
            let score = self.after_play(thrower, played, &[cube], if plays.len() > 1 { deeper } else { 0 })?.scores[0];
            let worth = if thrower == *mover { score } else { -score };
            // Beyond a cash all plays score the same, and the filter's order decides.
            if best.is_none_or(|(most, _)| worth > most + 1e-9) {
                best = Some((worth, played));
            }
        }
        Ok(best.expect("even a pass is a play").1)
    }

    /// Lists the plays, and pays for them.
    fn find_plays(&mut self, position: &Position, plays: Plays) -> Result<(), Reason> {
        let Search { game, meter, .. } = self.search;
        self.moves.clear();
        game.generate(position, &mut self.moves).expect("no throw has that many plays");
        if plays == Plays::Filtered {
            self.evaluator.filter_moves(game, position, &mut self.moves);
        }
        let nodes = self.moves.len() as u64;
        if self.credit < nodes {
            self.credit += meter.take(nodes - self.credit)?;
        }
        self.credit -= nodes;
        Ok(())
    }
}

impl Drop for Expectimax<'_, '_> {
    fn drop(&mut self) {
        self.search.meter.lock().1 -= self.credit;
        self.search.caches().push(std::mem::take(&mut self.evaluator.cache));
    }
}
