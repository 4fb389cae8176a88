//! Problems that a search solves: a move to find or to avoid, and a result to see.

use std::time::Instant;

use spielwerk_engine::{Bot, BotError, Reason, Report, Task};
use spielwerk_games::{Color, GameState, Turn};

use super::{
    problem::Goal,
    verdict::{Finding, Moment, Status},
};

/// The scores at which a bot is taken to see a result that it has not proven.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// Without one, a win must be proven.
    pub win: Option<f64>,
    pub draw: f64,
}

/// Plays on through forced moves, at which a bot would answer without a search.
pub(super) fn skip_forced_moves(state: &mut Box<dyn GameState>, goal: &mut Goal) {
    while goal.outcome.is_some() && state.move_count() == 1 {
        let mut next = state.duplicate();
        if next.play(0).is_err() || next.turn() == Turn::Chance {
            break;
        }
        *state = next;
        goal.best.clear();
    }
}

/// A finished game needs no bot.
pub(super) fn judge_end(winner: Option<Color>, goal: &Goal) -> Finding {
    let message = format!("the game ends in {}", result(winner));
    match goal.outcome.filter(|&expected| expected != winner) {
        Some(expected) => Finding::new(Status::Failed, format!("{message}; expected {}", result(expected))),
        None => Finding::new(Status::Solved, message),
    }
}

pub(super) fn solve(
    bot: &mut dyn Bot,
    state: &dyn GameState,
    task: &Task<'_>,
    goal: &Goal,
    thresholds: Thresholds,
) -> Result<Finding, BotError> {
    let judge = Judge { goal, thresholds, mover: state.side().expect("a player is to move") };
    let (began, mut found) = (Instant::now(), None);
    let mut hear = |report: &Report| {
        let now = Moment { depth: report.depth, nodes: report.nodes, time: began.elapsed().as_millis() as u64 };
        found = judge.fault(report).is_none().then(|| found.unwrap_or(now));
    };
    let report = bot.go(state, task, &mut |report| hear(&report))?;
    hear(&report);

    let (best, opinion) = (&report.lines[0], judge.opinion(&report));
    let answer = if opinion.is_empty() { best.pv[0].clone() } else { format!("{} ({opinion})", best.pv[0]) };
    let finding = match judge.fault(&report) {
        Some(fault) => Finding::new(Status::Failed, format!("plays {answer}; {fault}")),
        None => Finding::new(Status::Solved, answer),
    };
    Ok(Finding { bestmove: Some(best.pv[0].clone()), score: score(&report), found, ..finding })
}

struct Judge<'a> {
    goal: &'a Goal,
    thresholds: Thresholds,
    mover: Color,
}

impl Judge<'_> {
    /// Why the report is not the expected one.
    fn fault(&self, report: &Report) -> Option<String> {
        let (Goal { best, avoid, outcome, any_proven_win }, played) = (self.goal, &report.lines[0].pv[0]);
        let wins_anyway = *any_proven_win && self.proven(report) == Some(Some(self.mover));
        if avoid.contains(played) {
            Some("that move is to be avoided".to_owned())
        } else if !best.is_empty() && !best.contains(played) && !wins_anyway {
            Some(format!("expected {}", best.join(" or ")))
        } else {
            outcome.filter(|&expected| self.seen(report) != Some(expected)).map(|it| format!("expected {}", result(it)))
        }
    }

    fn proven(&self, report: &Report) -> Option<Option<Color>> {
        let best = &report.lines[0];
        match (best.mate_plies, best.probabilities.map(|chances| chances.win)) {
            (Some(1..), _) | (None, Some(1.0)) => Some(Some(self.mover)),
            (Some(_), _) | (None, Some(0.0)) => Some(Some(!self.mover)),
            _ => (report.reason == Reason::Proven && best.score == 0.0).then_some(None),
        }
    }

    /// The result that the bot has proven, or that its score stands for.
    fn seen(&self, report: &Report) -> Option<Option<Color>> {
        self.proven(report).or_else(|| match score(report)? {
            score if self.thresholds.win.is_some_and(|win| score.abs() >= win) => {
                Some(Some(if score > 0.0 { self.mover } else { !self.mover }))
            }
            score => (score.abs() <= self.thresholds.draw).then_some(None),
        })
    }

    fn opinion(&self, report: &Report) -> String {
        match (self.proven(report), score(report)) {
            (Some(winner), _) => format!("proves {}", result(winner)),
            (None, Some(score)) => format!("{score:+.2} for {}", self.mover),
            (None, None) => String::new(),
        }
    }
}

/// A bot that gives no score is not saying that the game is even.
fn score(report: &Report) -> Option<f64> {
    Some(report.lines[0].score).filter(|&score| score != 0.0 || report.depth > 0)
}

fn result(winner: Option<Color>) -> String {
    winner.map_or("a draw".to_owned(), |winner| format!("a win for {winner}"))
}
