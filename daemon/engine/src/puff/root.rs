//! The moves to choose among, searched ever deeper while filters thin them out.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use spielwerk_games::{
    Color, Game,
    puff::{Move, Phase, Position, Puff, STONES},
};

use super::{
    chances::{Chances, Evaluator},
    expectimax::{Expectimax, Meter},
    stakes::{Prices, Stakes},
};
use crate::{Reason, Task};

/// For depth 1, 2, 3 and beyond: how many moves are searched at most, and how far below the best they may have scored,
/// in points at a cube of 1. Depth 1 searches only where an underside follows.
const FILTERS: [(usize, f64); 4] = [(32, f64::INFINITY), (12, 0.3), (5, 0.12), (3, 0.06)];

pub(super) struct Candidate {
    pub(super) index: usize,
    mv: Move,
    /// Where the search goes on: after the play, or before the throw that a cube action leads to.
    position: Position,
    /// The mover's.
    pub(super) chances: Chances,
    /// What a low level adds to the score.
    error: f64,
    pub(super) score: f64,
}

impl Candidate {
    /// A win is proven only if this play, or its underside, bears the last stone off.
    pub(super) fn plies_to_win(&self) -> Option<i32> {
        let has_borne_off = matches!(self.mv, Move::Play(play) if play.board.own.off() == STONES);
        (self.position.phase() == Phase::Lost).then_some(if has_borne_off { 1 } else { 2 })
    }
}

pub(super) struct Root<'a, E> {
    pub(super) game: &'a Puff,
    pub(super) evaluator: &'a E,
    pub(super) mover: Color,
    pub(super) stakes: Stakes<'a>,
    /// For White.
    pub(super) prices: Prices,
    pub(super) task: &'a Task<'a>,
    pub(super) meter: Meter<'a>,
    /// Best first.
    pub(super) candidates: Vec<Candidate>,
}

impl<'a, E: Evaluator> Root<'a, E> {
    /// Ranks the moves at a glance, whatever the limits say, so that there always is an answer.
    pub(super) fn glance(&mut self, position: &Position, legal: &[Move], mut error: impl FnMut() -> f64) {
        for &index in self.task.moves {
            let mv = legal[index];
            let position =
                if matches!(mv, Move::Play(_)) { self.game.play(position, &mv) } else { position.before_throw() };
            let chances = self.evaluator.for_white(self.game, &position).turned_for(self.mover);
            self.candidates.push(Candidate { index, mv, position, chances, error: error(), score: 0.0 });
        }
        self.meter.lock().1 += self.candidates.len() as u64;
        self.rank();
    }

    /// Depths must come in order from 1. An interrupted one leaves the ranking as it was.
    pub(super) fn deepen(&mut self, depth: u32) -> Result<(), Reason> {
        let has_underside = |candidate: &Candidate| matches!(candidate.position.phase(), Phase::PlayAgain(_));
        if depth == 1 && !self.candidates.iter().any(has_underside) {
            return Ok(());
        }
        let (most, margin) = FILTERS[(depth as usize).min(FILTERS.len()) - 1];
        let least_score = self.candidates[0].score - margin * self.stakes.cube();
        let close = self.candidates.iter().take(most).filter(|candidate| candidate.score >= least_score).count();
        self.candidates.truncate(close.max(self.task.multipv).max(2));

        if depth == 1 {
            let open: Vec<usize> =
                (0..self.candidates.len()).filter(|&at| has_underside(&self.candidates[at])).collect();
            let jobs: Vec<Position> = open.iter().map(|&at| self.candidates[at].position).collect();
            let played = self.share(&jobs, |search, position| search.play_out_dice(*position))?;
            for (at, (position, chances)) in open.into_iter().zip(played) {
                (self.candidates[at].position, self.candidates[at].chances) =
                    (position, chances.turned_for(self.mover));
            }
        } else {
            self.look_through_throws(depth - 2)?;
        }
        self.rank();
        Ok(())
    }

    fn look_through_throws(&mut self, deeper: u32) -> Result<(), Reason> {
        let mut positions: Vec<Position> = self.candidates.iter().map(|candidate| candidate.position).collect();
        // The two answers to a cube question lead to the same stones.
        positions.dedup();
        positions.retain(|position| position.phase() != Phase::Lost);
        let game = self.game;
        let throws = |position: &Position| game.throws(position.viewer());
        let jobs: Vec<_> =
            positions.iter().flat_map(|position| throws(position).map(|(dice, _)| (*position, dice))).collect();
        let mut results =
            self.share(&jobs, |search, (position, dice)| search.after_throw(position, *dice, deeper))?.into_iter();
        for position in &positions {
            let mut average = Chances::default();
            throws(position)
                .zip(&mut results)
                .for_each(|((_, probability), chances)| average.add(chances, probability));
            for candidate in self.candidates.iter_mut().filter(|candidate| candidate.position == *position) {
                candidate.chances = average.turned_for(self.mover);
            }
        }
        Ok(())
    }

    /// Does the jobs on the task's threads. The results come in the jobs' order, so the threads change none of them.
    fn share<J: Sync, R: Send + Sync>(
        &self,
        jobs: &[J],
        run: impl Fn(&mut Expectimax<'_, 'a, E>, &J) -> Result<R, Reason> + Sync,
    ) -> Result<Vec<R>, Reason> {
        let (game, evaluator, prices, meter) = (self.game, self.evaluator, self.prices, &self.meter);
        let results: Vec<OnceLock<R>> = jobs.iter().map(|_| OnceLock::new()).collect();
        let (taken, interruption) = (AtomicUsize::new(0), OnceLock::new());
        let work = || {
            let mut search = Expectimax::new(game, evaluator, prices, meter);
            while let at = taken.fetch_add(1, Relaxed)
                && let Some(job) = jobs.get(at).filter(|_| interruption.get().is_none())
            {
                match run(&mut search, job) {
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

    fn rank(&mut self) {
        for candidate in &mut self.candidates {
            let equity = match candidate.mv {
                Move::Double => self.stakes.doubling(candidate.chances),
                Move::Take => self.stakes.taking(candidate.chances),
                Move::Drop => -self.stakes.cube(),
                _ => self.stakes.equity(candidate.chances),
            };
            candidate.score = equity + candidate.error * self.stakes.cube();
        }
        // Where the cube makes scores level, as beyond a cash, the game is still to be won.
        let key =
            |candidate: &Candidate| (candidate.score, candidate.chances.wins[0], std::cmp::Reverse(candidate.index));
        self.candidates.sort_by(|a, b| key(b).partial_cmp(&key(a)).expect("scores are numbers"));
    }
}
