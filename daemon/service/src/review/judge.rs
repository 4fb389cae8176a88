//! The verdict on one move.

use spielwerk_engine::{self as engine, Bot, Control, CubeAnalysis, Limits, Report, Task};
use spielwerk_games::GameState;
use spielwerk_protocol::{CubeTable, Error, Line, MoveVerdict, Probabilities, Problem, make};
use spielwerk_resources::wire::{bot_error, color, game_error};

use super::cube;

/// The costs, in the bot's unit, that earn a move its mark.
const MARKS: [(f64, &str); 3] = [(0.8, "??"), (0.3, "?"), (0.12, "?!")];
/// The same with dice, in points at a cube of 1.
const DICE_MARKS: [(f64, &str); 3] = [(0.16, "??"), (0.08, "?"), (0.04, "?!")];
/// In men or dice. A lead beyond this is won, so a move that keeps it costs nothing.
const DECIDED: f64 = 3.0;
/// In points at a cube of 1. A choice among plays that differ by less is no decision.
const NEGLIGIBLE: f64 = 0.001;
/// Beyond this depth a play is compared only with its rivals: so many at most, within so many points of the best.
const RIVALS: (u32, usize, f64) = (2, 4, 0.07);
const PROBLEM_LINES: usize = 3;

/// Whether scores in this unit count pieces.
pub(crate) fn counts_material(unit: &str) -> bool {
    ["men", "dice"].contains(&unit)
}

/// A bot with the limits of each of its searches.
pub(crate) struct Judge<'a> {
    pub(crate) bot: &'a mut dyn Bot,
    pub(crate) unit: &'a str,
    pub(crate) limits: Limits,
    pub(crate) control: &'a Control,
    pub(crate) threads: usize,
    pub(crate) seed: u64,
}

impl Judge<'_> {
    /// Searches these moves, or all if there are none, and no deeper than `depth`.
    fn search(
        &mut self,
        state: &dyn GameState,
        moves: &[usize],
        multipv: usize,
        depth: Option<u32>,
    ) -> Result<Report, Error> {
        let all: Vec<usize> = (0..state.move_count()).collect();
        let task = Task {
            limits: Limits { depth: self.limits.depth.into_iter().chain(depth).min(), ..self.limits },
            control: self.control,
            moves: if moves.is_empty() { &all } else { moves },
            multipv,
            threads: self.threads,
            seed: self.seed,
            book: false,
        };
        self.bot.go(state, &task, &mut drop).map_err(bot_error)
    }

    /// A search whose lines include the best move and the one that was played, if the bot gives several lines. The two
    /// are compared in one search, since scores of different depths differ by chance.
    fn compare(&mut self, state: &dyn GameState, played: usize, is_play: bool) -> Result<Report, Error> {
        let (depth, most, margin) = RIVALS;
        if is_play && self.limits.depth > Some(depth) {
            let glance = self.search(state, &[], most, Some(depth))?;
            let least = glance.lines[0].score - margin * cube::value(state);
            let close = glance.lines.iter().filter(|line| line.score >= least && line.index != played);
            let moves: Vec<usize> = close.map(|line| line.index).chain([played]).collect();
            return if moves.len() == 1 { Ok(glance) } else { self.search(state, &moves, moves.len(), None) };
        }
        // With dice the second line costs nothing, and often spares a second search.
        let report = self.search(state, &[], if self.unit == "points" { 2 } else { 1 }, None)?;
        match report.lines.iter().any(|line| line.index == played) {
            true => Ok(report),
            false => self.search(state, &[report.lines[0].index, played], 2, None),
        }
    }

    /// The verdict on a legal move, and whether the choice mattered. An obvious `no_double` has none.
    pub(super) fn verdict(
        &mut self,
        state: &dyn GameState,
        played: usize,
    ) -> Result<Option<(MoveVerdict, bool)>, Error> {
        let (text, in_points, cube) = (state.move_text(played), self.unit == "points", cube::value(state));
        if in_points && text == "no_double" {
            for (depth, doubt) in cube::GLANCES {
                if cube::is_obvious(&self.search(state, &[], 2, Some(depth))?.lines, cube, doubt) {
                    return Ok(None);
                }
            }
        }
        let is_play = in_points && !cube::is_action(&text);
        let report = self.compare(state, played, is_play)?;
        let own = match report.lines.iter().find(|line| line.index == played) {
            Some(own) => own.clone(),
            // Not every bot gives a second line.
            None => self.search(state, &[played], 1, None)?.lines.remove(0),
        };
        let best = Some(&report.lines[0]).filter(|best| best.score > own.score).unwrap_or(&own);
        let is_obvious = if in_points { cube::is_obvious(&report.lines, cube, 0.0) } else { best.index == played };
        if text == "no_double" && is_obvious {
            return Ok(None);
        }

        let (loss, cost) = self.loss(best, &own, cube);
        let marks = if in_points { DICE_MARKS } else { MARKS };
        let mut verdict = make!(MoveVerdict {
            ply: state.ply() + 1,
            side: color(state.side().expect("a player is to move")),
            played: text,
            score: own.score,
            mate_plies: own.mate_plies,
            bestmove: state.move_text(best.index),
            best_score: best.score,
            best_mate_plies: best.mate_plies,
            pv: legal_part(state, &best.pv)?,
            loss,
            cost,
            mark: marks.iter().find(|(least, _)| cost >= *least).map_or("", |(_, mark)| mark).to_owned(),
            depth: report.depth,
            forced: state.move_count() == 1,
            probabilities: own.probabilities.map(probabilities),
            best_probabilities: best.probabilities.map(probabilities),
            cube: self.cube_table(state, &report)?,
        });
        verdict.cube_error = cube::error(&verdict);
        let matters = !verdict.forced && (!is_play || cost >= NEGLIGIBLE || self.spread(state)? >= NEGLIGIBLE * cube);
        Ok(Some((verdict, matters)))
    }

    /// The loss as it is, which has no size where a proven result changes, and as it counts.
    fn loss(&self, best: &engine::Line, own: &engine::Line, cube: f64) -> (Option<f64>, f64) {
        let rounded = |loss: f64| (loss * 1e6).round() / 1e6;
        // With dice, a proven win is worth points like any other score.
        let proven = |line: &engine::Line| line.mate_plies.filter(|_| self.unit != "points").map(i32::signum);
        let loss = match (proven(best), proven(own)) {
            (None, None) => Some(rounded(best.score - own.score)),
            (before, after) => (before == after).then_some(0.0),
        };
        let capped = |line: &engine::Line| line.score.clamp(-DECIDED, DECIDED);
        let cost = if counts_material(self.unit) { capped(best) - capped(own) } else { loss.unwrap_or(DECIDED) / cube };
        (loss, rounded(cost))
    }

    /// How far apart the best and the worst play are at a glance.
    fn spread(&mut self, state: &dyn GameState) -> Result<f64, Error> {
        let lines = self.search(state, &[], state.move_count(), Some(1))?.lines;
        Ok(lines[0].score - lines[lines.len() - 1].score)
    }

    /// `None` unless the report is on `double` and `no_double`, in points.
    fn cube_table(&mut self, state: &dyn GameState, report: &Report) -> Result<Option<CubeTable>, Error> {
        let Some([no_double, double]) = cube::scores(&report.lines).filter(|_| self.unit == "points") else {
            return Ok(None);
        };
        if let Some(analysis) = self.bot.cube_analysis() {
            return Ok(Some(cube::table(state, analysis)));
        }
        let drop = cube::value(state);
        let mut take = double;
        // The score of a double is that of the better answer, which hides what a take would cost.
        if double >= drop - 1e-9 {
            let mut doubled = state.without_history().map_err(game_error)?;
            doubled.play_text("double").map_err(game_error)?;
            let answer = doubled.find_move("take").map_err(game_error)?;
            take = -self.search(&*doubled, &[answer], 1, Some(report.depth.max(1)))?.lines[0].score;
        }
        Ok(Some(cube::table(state, CubeAnalysis { no_double, take, drop, may_beaver: false, standard_errors: None })))
    }

    /// The analysis of a running game's position.
    pub(super) fn problem(&mut self, state: &dyn GameState, is_chance: bool) -> Result<Problem, Error> {
        let side = state.side().map(color);
        if is_chance {
            return Ok(make!(Problem { side, score: self.bot.evaluate(state).map_err(bot_error)?.score }));
        }
        let report = self.search(state, &[], PROBLEM_LINES, None)?;
        let (cube, best) = (self.cube_table(state, &report)?, report.lines[0].clone());
        Ok(make!(Problem {
            side,
            bestmove: Some(state.move_text(best.index)),
            score: best.score,
            mate_plies: best.mate_plies,
            pv: legal_part(state, &best.pv)?,
            depth: report.depth,
            lines: report.lines.into_iter().map(line).collect(),
            cube,
        }))
    }
}

/// A line goes into records, and a plugin's is only its word.
fn legal_part(state: &dyn GameState, pv: &[String]) -> Result<Vec<String>, Error> {
    let mut state = state.without_history().map_err(game_error)?;
    let _first_illegal = pv.iter().try_for_each(|text| state.replay(text));
    Ok(state.history())
}

pub(crate) fn line(engine::Line { pv, score, mate_plies, probabilities: chances, .. }: engine::Line) -> Line {
    let text = pv.first().cloned().unwrap_or_default();
    make!(Line { text, score, mate_plies, probabilities: chances.map(probabilities), pv })
}

fn probabilities(chances: engine::Probabilities) -> Probabilities {
    let engine::Probabilities { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon } = chances;
    make!(Probabilities { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon })
}
