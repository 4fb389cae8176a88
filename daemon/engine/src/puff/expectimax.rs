//! Looking through throws: the average over each throw of the play that looks best.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use spielwerk_games::{
    Color, Game,
    puff::{Dice, Move, Phase, Position, Puff},
};

use super::{
    chances::Chances,
    glance::Glance,
    meter::Meter,
    stakes::{Outlook, Prices, Stakes},
    trained::Trained,
};
use crate::{Reason, Task};

/// What the threads of a search share. All chances and scores are the mover's, who is to move at the root.
pub(super) struct Search<'a> {
    pub(super) game: &'a Puff,
    pub(super) trained: &'a Trained,
    pub(super) mover: Color,
    pub(super) stakes: Stakes<'a>,
    pub(super) prices: Prices,
    pub(super) task: &'a Task<'a>,
    pub(super) meter: Meter<'a>,
}

impl<'a> Search<'a> {
    /// Does the jobs on the task's threads. The results come in the jobs' order, so the threads change none of them.
    pub(super) fn share<J: Sync, R: Send + Sync>(
        &self,
        jobs: &[J],
        run: impl Fn(&mut Expectimax<'_, 'a>, &J) -> Result<R, Reason> + Sync,
    ) -> Result<Vec<R>, Reason> {
        let results: Vec<OnceLock<R>> = jobs.iter().map(|_| OnceLock::new()).collect();
        let (taken, interruption) = (AtomicUsize::new(0), OnceLock::new());
        let work = || {
            let glance = self.trained.glance(self.game);
            let mut expectimax = Expectimax { search: self, glance, credit: 0, moves: Vec::new() };
            while let at = taken.fetch_add(1, Relaxed)
                && let Some(job) = jobs.get(at).filter(|_| interruption.get().is_none())
            {
                match run(&mut expectimax, job) {
                    Ok(result) => drop(results[at].set(result)),
                    Err(reason) => drop(interruption.set(reason)),
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.task.threads.min(jobs.len()) {
                scope.spawn(work);
            }
            work();
        });
        match interruption.into_inner() {
            Some(reason) => Err(reason),
            None => Ok(results.into_iter().filter_map(OnceLock::into_inner).collect()),
        }
    }
}

/// One thread's part of a search. A node is a position that the sieve has let through.
pub(super) struct Expectimax<'a, 'b> {
    search: &'a Search<'b>,
    glance: Glance<'a>,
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
        let Search { game, mover, prices, meter, .. } = self.search;
        self.moves.clear();
        game.generate(&position, &mut self.moves).expect("no throw has that many plays");
        self.glance.sift(game, &position, &mut self.moves);
        let nodes = self.moves.len() as u64;
        if self.credit < nodes {
            self.credit += meter.take(nodes - self.credit)?;
        }
        self.credit -= nodes;

        let is_reply = position.viewer() != *mover;
        let worth =
            |chances: &Chances| if is_reply { -prices.of(chances.turned_if(true)) } else { prices.of(*chances) };
        let (played, chances) = self.glance.best(game, &position, &self.moves, worth);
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
