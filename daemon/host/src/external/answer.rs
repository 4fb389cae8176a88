//! What a bot in another process answers. Only `bestmove` is required, and nothing is believed unchecked.

use serde::Deserialize;
use serde_json::Value;
use spielwerk_engine::{Fault, Line, Probabilities, Reason, Report, Task};
use spielwerk_games::{
    GameState,
    text::{excerpt, printable},
};
use spielwerk_protocol as protocol;

use super::failure::Failure;

const MAX_NOTICE_CHARS: usize = 300;

/// The `result` or an `info` of a `go`.
#[derive(Deserialize)]
pub(super) struct Answer {
    bestmove: Option<String>,
    ponder: Option<String>,
    pv: Option<Vec<String>>,
    score: Option<f64>,
    mate_plies: Option<i32>,
    probabilities: Option<protocol::Probabilities>,
    lines: Option<Vec<Variation>>,
    depth: Option<u32>,
    nodes: Option<u64>,
    reason: Option<String>,
    seed: Option<u64>,
    notice: Option<Value>,
}

#[derive(Deserialize)]
struct Variation {
    #[serde(rename = "move")]
    first: String,
    pv: Option<Vec<String>>,
    score: Option<f64>,
    mate_plies: Option<i32>,
    probabilities: Option<protocol::Probabilities>,
}

/// The question that an answer is held against.
#[derive(Clone, Copy)]
pub(super) struct Asked<'a> {
    pub(super) state: &'a dyn GameState,
    pub(super) task: &'a Task<'a>,
    /// The texts of the task's moves, if they were sent.
    pub(super) offered: &'a [String],
}

impl Answer {
    pub(super) fn notice(&self) -> Option<String> {
        Some(printable(self.notice.as_ref()?.as_str()?).chars().take(MAX_NOTICE_CHARS).collect())
    }

    /// An `info` tells of progress if its `pv` begins with a legal move.
    pub(super) fn progress(mut self, asked: Asked<'_>) -> Option<Report> {
        self.bestmove = self.pv.as_ref()?.first().cloned();
        self.report(asked).ok()
    }

    pub(super) fn report(self, asked: Asked<'_>) -> Result<Report, Failure> {
        let Self { bestmove, ponder, pv, score, mate_plies, probabilities, lines, depth, nodes, reason, seed, .. } =
            self;
        let first = bestmove.ok_or_else(|| Failure::new(Fault::Garbage, "answered `go` without a `bestmove`"))?;
        let pv = pv.or_else(|| Some(vec![first.clone(), ponder?]));
        let mut checked = vec![asked.line(Variation { first, pv, score, mate_plies, probabilities })?];
        for other in lines.into_iter().flatten().take(asked.task.multipv).skip(1) {
            let other = asked.line(other).ok().filter(|other| checked.iter().all(|line| line.index != other.index));
            checked.extend(other);
        }
        Ok(Report {
            lines: checked,
            depth: depth.unwrap_or(0),
            nodes: nodes.unwrap_or(0),
            reason: match reason.as_deref() {
                Some("nodes") => Reason::Nodes,
                Some("time") => Reason::Time,
                Some("stopped") if asked.task.control.is_stopped() => Reason::Stopped,
                // It was stopped for being late.
                Some("stopped") => Reason::Time,
                Some("proven") => Reason::Proven,
                Some("only_move") => Reason::OnlyMove,
                Some("book") => Reason::Book,
                _ => Reason::Depth,
            },
            used_seed: seed.is_some(),
        })
    }
}

impl Asked<'_> {
    fn line(self, Variation { first, pv, score, mate_plies, probabilities }: Variation) -> Result<Line, Failure> {
        let (index, text) = self.offer(&first)?;
        let mut line = vec![text];
        if let Some([head, rest @ ..]) = pv.as_deref()
            && *head == first
            && !rest.is_empty()
        {
            line.extend(self.legal_sequel(index, rest));
        }
        let probabilities = probabilities.map(|chances| {
            let protocol::Probabilities { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon, .. } = chances;
            Probabilities { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
        });
        Ok(Line { index, pv: line, score: score.unwrap_or(0.0), mate_plies, probabilities })
    }

    /// Which of the offered moves a text means: its index among the legal ones, and its usual text.
    fn offer(self, text: &str) -> Result<(usize, String), Failure> {
        if let Some(offer) = self.offered.iter().position(|offered| offered == text) {
            return Ok((self.task.moves[offer], text.to_owned()));
        }
        let index = self.state.find_move(text).map_err(Failure::illegal)?;
        let offer = self.task.moves.contains(&index).then(|| (index, self.state.move_text(index)));
        offer.ok_or_else(|| Failure::illegal(format!("{} is not among `searchmoves`", excerpt(text))))
    }

    /// As many of the moves as can be played after the one of that index.
    fn legal_sequel(self, index: usize, moves: &[String]) -> Vec<String> {
        let Ok(mut state) = self.state.without_history() else { return Vec::new() };
        let mut last = index;
        let follow = |text: &String| {
            state.play(last).ok()?;
            last = state.find_move(text).ok()?;
            Some(state.move_text(last))
        };
        moves.iter().map_while(follow).collect()
    }
}
