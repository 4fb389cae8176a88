//! The judgement of one move of a record.

use anyhow::{Context, Result};
use serde::Serialize;
use spielwerk_protocol::{Client, Color, Go, Line, Moves, State, Turn};

use super::verdict;

/// The losses, in the bot's unit, that earn a move its mark.
const MARKS: [(f64, &str); 3] = [(0.8, "??"), (0.3, "?"), (0.12, "?!")];
/// The same with dice, in points at a cube of 1.
const DICE_MARKS: [(f64, &str); 3] = [(0.16, "??"), (0.08, "?"), (0.04, "?!")];

/// A move that somebody chose.
#[derive(Serialize)]
pub(super) struct Annotation {
    pub(super) ply: usize,
    pub(super) side: Color,
    #[serde(rename = "move")]
    pub(super) played: String,
    /// From the mover's view.
    score: f64,
    mate_plies: Option<i32>,
    pub(super) bestmove: String,
    best_score: f64,
    best_mate_plies: Option<i32>,
    /// How much worse the move is than the best; none where a proven result changes, as that has no size.
    loss: Option<f64>,
    pub(super) mark: &'static str,
    depth: u32,
    /// With dice, the loss in points at a cube of 1.
    #[serde(skip)]
    pub(super) cost: Option<f64>,
    #[serde(skip)]
    pub(super) is_forced: bool,
    #[serde(skip)]
    pub(super) notice: Option<String>,
}

pub(super) fn annotate(client: &mut Client, search: &Go, state: &State, played: &str) -> Result<Option<Annotation>> {
    let (Turn::White | Turn::Black, Some(side)) = (state.turn, state.side) else { return Ok(None) };
    let decision = client.call(search)?;
    let depth = decision.analysis.depth;
    let mut best = decision.analysis.lines.into_iter().next().context("the bot named no move")?;
    let mut own = best.clone();
    if best.text != played {
        // The two are compared in one search, since scores of different depths differ by chance.
        let mut duel = search.clone();
        (duel.searchmoves, duel.multipv) = (Some(vec![best.text.clone(), played.to_owned()]), Some(2));
        let lines = client.call(&duel)?.analysis.lines;
        own =
            lines.iter().find(|line| line.text == played).context("the bot left out the move that was played")?.clone();
        best = lines.into_iter().next().filter(|line| line.score > own.score).unwrap_or_else(|| own.clone());
    }
    let loss = loss(&best, &own);
    let cube = state.cube.as_ref().map_or(1.0, |cube| f64::from(cube.value));
    let cost = loss.filter(|_| own.probabilities.is_some()).map(|loss| loss / cube);
    let (marks, size) = if cost.is_some() { (DICE_MARKS, cost) } else { (MARKS, loss) };
    Ok(Some(Annotation {
        ply: state.ply + 1,
        side,
        played: own.text,
        score: own.score,
        mate_plies: own.mate_plies,
        bestmove: best.text,
        best_score: best.score,
        best_mate_plies: best.mate_plies,
        loss,
        mark: marks.iter().find(|(least, _)| size.is_none_or(|size| size >= *least)).map_or("", |(_, mark)| mark),
        depth,
        cost,
        is_forced: client.call(&Moves::default())?.moves.len() == 1,
        notice: decision.notice,
    }))
}

fn loss(best: &Line, own: &Line) -> Option<f64> {
    // With dice, a proven win is worth points like any other score.
    let proven = |line: &Line| line.mate_plies.filter(|_| line.probabilities.is_none()).map(i32::signum);
    match (proven(best), proven(own)) {
        (None, None) => Some(((best.score - own.score) * 1e6).round() / 1e6),
        (before, after) => (before == after).then_some(0.0),
    }
}

impl Annotation {
    pub(super) fn comment(&self) -> String {
        let own = verdict(self.score, self.mate_plies);
        if self.bestmove == self.played {
            return format!("{own:>7}");
        }
        format!("{own:>7}  best {} {}", self.bestmove, verdict(self.best_score, self.best_mate_plies))
    }
}
