//! The moves to choose among, searched ever deeper while move filters thin them out.

use std::cmp::Reverse;

use spielwerk_games::{
    Game,
    puff::{Move, Phase, Position, STONES},
};

use super::{
    chances::Chances,
    cube::Cube,
    expectimax::{Plays, Search},
    outlook::Outlook,
    stakes::Stakes,
};
use crate::Reason;

/// For depth 1, 2, 3 and beyond: how many moves are searched at most, and how far below the best they may have scored,
/// in points at a cube of 1. Depth 1 searches only where an underside follows.
const FILTERS: [(usize, f64); 4] = [(32, f64::INFINITY), (12, 0.16), (5, 0.04), (4, 0.03)];
/// In points at a cube of 1.
const NEGLIGIBLE: f64 = 1e-4;

fn filter(depth: u32) -> (usize, f64) {
    FILTERS[(depth as usize).min(FILTERS.len()) - 1]
}

pub(super) struct Candidate {
    pub(super) index: usize,
    pub(super) mv: Move,
    /// Where the search goes on: after the play, or before the throw that a cube action leads to.
    pub(super) position: Position,
    /// The position's chances without a search.
    pub(super) glance: Chances,
    /// Under the stakes' cubes.
    pub(super) outlook: Outlook,
    /// What the chances alone are worth.
    plain_score: f64,
    /// What a low level adds to the score.
    error: f64,
    pub(super) score: f64,
}

impl Candidate {
    /// A win is proven only if this play, or its underside, bears the last stone off.
    pub(super) fn plies_to_win(&self) -> Option<i32> {
        (self.position.phase() == Phase::Lost).then_some(if self.stones_off() == STONES { 1 } else { 2 })
    }

    fn stones_off(&self) -> u8 {
        if let Move::Play(play) = self.mv { play.board.own.off() } else { 0 }
    }

    pub(super) fn rate(&mut self, stakes: &Stakes<'_>, outlook: Outlook) {
        self.plain_score = stakes.of_move(&self.mv, &stakes.outlook(&self.position, outlook.chances, &stakes.cubes));
        self.score = stakes.of_move(&self.mv, &outlook) + self.error * stakes.cube();
        self.outlook = outlook;
    }

    fn rate_at_a_glance(&mut self, stakes: &Stakes<'_>) {
        self.rate_before_double(stakes, stakes.outlook(&self.position, self.glance, &stakes.cubes), &stakes.cubes);
    }

    /// Scores it by an outlook that leaves out the double which may follow a play.
    fn rate_before_double(&mut self, stakes: &Stakes<'_>, outlook: Outlook, cubes: &[Cube]) {
        let count = usize::from(self.position.phase() == Phase::MayDouble);
        self.rate(stakes, stakes.with_option_to_double(&self.position, outlook, cubes, count));
    }
}

pub(super) struct Root<'a> {
    pub(super) search: Search<'a>,
    /// Best first.
    pub(super) candidates: Vec<Candidate>,
}

impl<'a> Root<'a> {
    /// Ranks the moves by the static evaluation, whatever the limits say, so that there always is an answer.
    pub(super) fn new(search: Search<'a>, position: &Position, legal: &[Move], mut error: impl FnMut() -> f64) -> Self {
        let (game, mut evaluator) = (search.game, search.trained.evaluator(search.game));
        let mut candidate = |index: usize, mv: Move| {
            let position = if matches!(mv, Move::Play(_)) { game.play(position, &mv) } else { position.before_throw() };
            let (glance, outlook) = (evaluator.chances_for(search.mover, &position), Outlook::default());
            let mut candidate =
                Candidate { index, mv, position, glance, outlook, plain_score: 0.0, error: error(), score: 0.0 };
            candidate.rate_at_a_glance(&search.stakes);
            candidate
        };
        let candidates: Vec<Candidate> = match position.phase() {
            // Nothing is to be chosen, and the throw follows as it does when the cube is left alone.
            Phase::Throw => vec![candidate(0, Move::NoDouble)],
            _ => search.task.moves.iter().map(|&index| candidate(index, legal[index])).collect(),
        };
        search.meter.lock().1 += candidates.len() as u64;
        let mut root = Self { search, candidates };
        root.rank();
        root
    }

    /// Depths must come in order from 1. An interrupted one leaves the ranking as it was. The filter keeps at least so
    /// many candidates.
    pub(super) fn deepen(&mut self, depth: u32, least: usize) -> Result<(), Reason> {
        if depth == 1 && !self.candidates.iter().any(has_underside) {
            return Ok(());
        }
        let (most, margin) = filter(depth);
        let least_score = self.candidates[0].score - margin * self.search.stakes.cube();
        let close = self.candidates.iter().take(most).filter(|candidate| candidate.score >= least_score).count();
        // The answers to a cube question share one search, so none need be given up.
        if matches!(self.candidates[0].mv, Move::Play(_)) {
            self.candidates.truncate(close.max(least));
        }
        if depth == 1 { self.play_undersides() } else { self.look_through_throws(depth - 2) }?;
        self.rank();
        Ok(())
    }

    /// Whether the search to this depth leaves no doubt: the best move leads by more than the next depth's filter
    /// lets through, or nothing depends on the choice.
    pub(super) fn is_obvious(&self, depth: u32) -> bool {
        let behind = |candidate: &Candidate| (self.candidates[0].score - candidate.score) / self.search.stakes.cube();
        let rivals = &self.candidates[1..];
        rivals.iter().all(|rival| behind(rival) > filter(depth + 1).1)
            || depth >= 3 && rivals.iter().all(|rival| behind(rival) < NEGLIGIBLE)
    }

    fn play_undersides(&mut self) -> Result<(), Reason> {
        let open: Vec<&mut Candidate> = self.candidates.iter_mut().filter(|it| has_underside(it)).collect();
        let cube = self.search.stakes.cubes[0];
        let played = self
            .search
            .share(&open, 0, |player, candidate| player.play_out_dice(candidate.position, cube, Plays::Filtered))?;
        for (candidate, (position, chances)) in open.into_iter().zip(played) {
            (candidate.position, candidate.glance) = (position, chances);
            candidate.rate_at_a_glance(&self.search.stakes);
        }
        Ok(())
    }

    /// A candidate for each position. The answers to a cube question all lead to the same stones.
    pub(super) fn distinct(&self) -> impl Iterator<Item = &Candidate> {
        let is_first = |&(at, candidate): &(usize, &Candidate)| {
            self.candidates[..at].iter().all(|earlier| earlier.position != candidate.position)
        };
        self.candidates.iter().enumerate().filter(is_first).map(|(_, candidate)| candidate)
    }

    fn look_through_throws(&mut self, deeper: u32) -> Result<(), Reason> {
        let (search, stakes) = (&self.search, &self.search.stakes);
        let positions = Vec::from_iter(self.distinct().map(|it| it.position).filter(|it| !stakes.is_exact(it)));
        let cubes = |position: &Position| stakes.with_doubles(position, &stakes.cubes);
        let throws = |position: &Position| search.game.throws(position.viewer());
        let jobs: Vec<_> =
            positions.iter().flat_map(|position| throws(position).map(|(dice, _)| (*position, dice))).collect();
        let results = search.share(&jobs, deeper + 1, |player, (position, dice)| {
            player.after_throw(position, *dice, &cubes(position), deeper)
        });
        let mut results = results?.into_iter();
        for position in &positions {
            let mut average = Outlook::default();
            throws(position)
                .zip(&mut results)
                .for_each(|((_, probability), outlook)| average.add(outlook, probability));
            for candidate in self.candidates.iter_mut().filter(|candidate| candidate.position == *position) {
                candidate.rate_before_double(stakes, average, &cubes(position));
            }
        }
        Ok(())
    }

    pub(super) fn rank(&mut self) {
        // Where scores are level but for rounding, as beyond a cash or in a decided race, the game is still to be won.
        let key = |candidate: &Candidate| {
            let scores = [candidate.score, candidate.plain_score, candidate.outlook.chances.wins[0]];
            (scores.map(|score| (score * 1e12) as i64), candidate.stones_off(), Reverse(candidate.index))
        };
        self.candidates.sort_unstable_by_key(|candidate| Reverse(key(candidate)));
    }
}

fn has_underside(candidate: &Candidate) -> bool {
    matches!(candidate.position.phase(), Phase::PlayAgain(_))
}
