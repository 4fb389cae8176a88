//! Iterative deepening: the root is searched one ply deeper each time, until a limit is reached.

use spielwerk_games::{Error, Game, Notation, TooManyMoves};

use super::{
    Evaluator, Score, Tuning,
    node::Attempt,
    policy::{Move, SearchPolicy},
    score,
    selectivity::whole_plies,
    window::Window,
    worker::{Halt, MAX_DEPTH, Worker},
};
use crate::{BotError, Line, Reason, Report};

/// Reductions can hide a quicker win, so the search goes this much deeper than a proof before it rests.
const PROOF_MARGIN: i32 = 4;
/// How much of a draw that the tables prove is shown.
const TABLE_LINE: i32 = 8;
/// A forced move on the clock is searched this deep, for a score and a move to ponder on.
const ONLY_MOVE_DEPTH: u32 = 4;
const DAMAGED_TABLES: &str = "a file of endgame tables is damaged; `spielwerk tables` checks its folder and names it";

struct Candidate<M> {
    index: usize,
    /// The latest exact score, or before any the static one.
    score: Score,
    /// The line that goes with the score, last move first.
    line: Vec<M>,
}

impl<P: SearchPolicy, E: Evaluator<P::Game>> Worker<'_, P, E> {
    /// The thread whose result counts.
    pub(super) fn lead(mut self, max_depth: u32, progress: &mut dyn FnMut(Report)) -> Result<Report, BotError> {
        let mut candidates = self.candidates();
        let wanted = self.shared.task.multipv.clamp(1, candidates.len());
        let Tuning { least_doubt, most_doubt, doubt_decay, .. } = self.tuning;
        let (mut depth, mut doubt) = (0, 100);
        let reason = loop {
            let favourite = candidates[0].index;
            match (0..wanted).try_for_each(|rank| self.aspire(&mut candidates[rank..], depth + 1)) {
                Ok(()) => depth += 1,
                Err(Halt::Limit(reason)) => break reason,
                Err(Halt::TooManyMoves) => return Err(TooManyMoves.into()),
                Err(Halt::DamagedTables) => return Err(Error::Refused(DAMAGED_TABLES.to_owned()).into()),
            }
            candidates[..wanted].sort_by_key(|candidate| -candidate.score);
            doubt = if candidates[0].index == favourite {
                (doubt * doubt_decay / 100).max(least_doubt)
            } else {
                most_doubt
            };
            if let Some(reason) = self.conclusion(&candidates[..wanted], depth, max_depth, f64::from(doubt) / 100.0) {
                break reason;
            }
            progress(self.report(&candidates[..wanted], depth, Reason::Depth));
        };
        candidates[..wanted].sort_by_key(|candidate| -candidate.score);
        Ok(self.report(&candidates[..wanted], depth, reason))
    }

    /// A thread that only fills the transposition table. Every other one runs a ply ahead, so that they part ways.
    pub(super) fn help(mut self, number: u32) {
        let mut candidates = self.candidates();
        let _halt = (1 + number % 2..=MAX_DEPTH).try_for_each(|depth| self.aspire(&mut candidates, depth));
    }

    /// The moves to choose among, by their static score, so that a search that is stopped at once has an answer.
    fn candidates(&mut self) -> Vec<Candidate<Move<P>>> {
        let (root, moves) = (self.shared.root, self.shared.task.moves);
        let candidate = |&index: &usize| {
            let mv = root.legal()[index];
            Candidate { index, score: -self.evaluate(&root.game().play(root.current(), &mv)), line: vec![mv] }
        };
        let mut candidates: Vec<_> = moves.iter().map(candidate).collect();
        candidates.sort_by_key(|candidate| -candidate.score);
        candidates
    }

    fn conclusion(&mut self, best: &[Candidate<Move<P>>], depth: u32, max_depth: u32, doubt: f64) -> Option<Reason> {
        let margin = if P::SELECTIVE { PROOF_MARGIN } else { 0 };
        let proof_of = |score| score::mate_plies(score).or_else(|| self.is_table_result(score).then_some(TABLE_LINE));
        let proof = best.iter().try_fold(0, |longest, line| Some(proof_of(line.score)?.abs().max(longest)));
        let nodes = self.nodes();
        let limit = self.budget.satisfied(depth, nodes, doubt).or((depth >= max_depth).then_some(Reason::Depth));
        let forced = self.shared.root.legal().len() == 1 && self.budget.is_timed();
        match proof {
            Some(plies) if depth as i32 >= plies + margin || limit == Some(Reason::Depth) => {
                Some(if forced { Reason::OnlyMove } else { Reason::Proven })
            }
            _ if forced && depth >= ONLY_MOVE_DEPTH => Some(Reason::OnlyMove),
            _ => limit,
        }
    }

    /// Aspiration windows: brings the best candidate to the front, asking first whether its score is near the last one.
    fn aspire(&mut self, candidates: &mut [Candidate<Move<P>>], depth: u32) -> Result<(), Halt> {
        let everything = Window { alpha: -score::INFINITE, beta: score::INFINITE };
        let (expected, mut reach) = (candidates[0].score, self.tuning.aspiration);
        let narrow = reach > 0 && depth >= 4 && !score::is_proven(expected);
        let mut window = if narrow { Window { alpha: expected - reach, beta: expected + reach } } else { everything };
        loop {
            let score = self.search_root(candidates, window, depth as i32)?;
            if window.alpha < score && score < window.beta {
                return Ok(());
            }
            reach *= 2;
            if reach > 8 * E::UNIT || score::is_proven(score) {
                window = everything;
            } else if score <= window.alpha {
                window.alpha = score - reach;
            } else {
                window.beta = score + reach;
            }
        }
    }

    /// A move that proves better moves to the front at once, so an unfinished iteration is not wasted.
    fn search_root(
        &mut self,
        candidates: &mut [Candidate<Move<P>>],
        window: Window,
        depth: i32,
    ) -> Result<Score, Halt> {
        let root = self.shared.root;
        let mut best = -score::INFINITE;
        for tried in 0..candidates.len() {
            let mv = root.legal()[candidates[tried].index];
            let late = P::SELECTIVE && depth >= 3 && tried > self.tuning.lmr_full_moves as usize;
            let reduction =
                if late { (whole_plies(self.late_move_reduction(depth, tried)) - 1).min(depth - 2) } else { 0 };
            let remaining = Window { alpha: window.alpha.max(best), beta: window.beta };
            let attempt = Attempt { depth: depth - 1, reduction, first: tried == 0 };
            let score = self.try_move(root.current(), &mv, remaining, attempt, 0)?;
            best = best.max(score);
            if score > remaining.alpha {
                let candidate = &mut candidates[tried];
                candidate.score = score;
                // Beyond the window there is no line. The favourite keeps its last one.
                if score < window.beta {
                    candidate.line.clone_from(&self.plies[1].line);
                    candidate.line.push(mv);
                } else if tried > 0 {
                    candidate.line = vec![mv];
                }
                candidates[..=tried].rotate_right(1);
            }
            if score >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    fn report(&mut self, best: &[Candidate<Move<P>>], depth: u32, reason: Reason) -> Report {
        let (game, root) = (self.policy.game(), self.shared.root);
        let line = |candidate: &Candidate<Move<P>>| {
            let pv = candidate.line.iter().rev().scan(*root.current(), |position, mv| {
                let text = game.move_text(position, mv);
                *position = game.play(position, mv);
                Some(text)
            });
            Line {
                index: candidate.index,
                pv: pv.collect(),
                score: score::reported(candidate.score, E::UNIT),
                mate_plies: score::mate_plies(candidate.score),
                probabilities: None,
            }
        };
        let lines = best.iter().map(line).collect();
        Report { lines, depth, nodes: self.nodes(), reason, used_seed: self.tuning.noise > 0 }
    }
}
