//! A review's units of work, and the walk through a game that does them.

use std::ops::Range;

use spielwerk_engine::puff::{Appraiser, Swing};
use spielwerk_games::{Color, GameState, Turn, record::Record};
use spielwerk_protocol::{Error, MoveVerdict, Problem};
use spielwerk_resources::wire::game_error;

use super::{cube, judge::Judge};

/// A player's move with the throws before it, or the position of a game that has no moves.
pub(crate) struct Step {
    pub(crate) game: usize,
    /// Counted from 0.
    plies: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Finding {
    pub(crate) verdict: Option<MoveVerdict>,
    /// Whether the choice mattered.
    pub(super) is_decision: bool,
    /// Whether the verdict's scores are points.
    pub(super) in_points: bool,
    pub(super) throws: Vec<Luck>,
    pub(super) problem: Option<Problem>,
}

/// What a throw was worth to its player.
pub(super) struct Luck {
    pub(super) side: Color,
    pub(super) points: f64,
    pub(super) match_chance: Option<f64>,
}

/// The steps of all games, in order.
pub(crate) fn steps(records: &[Record]) -> Vec<Step> {
    let mut steps = Vec::new();
    for (game, Record { state: played, .. }) in records.iter().enumerate() {
        let (mut state, mut begun) = (played.duplicate(), 0);
        state.rewind(0);
        steps.extend((played.ply() == 0 && state.turn() != Turn::Over).then_some(Step { game, plies: 0..0 }));
        for text in played.history() {
            let is_throw = state.turn() == Turn::Chance;
            state.replay(&text).expect("these moves have been played before");
            if !is_throw || state.ply() == played.ply() {
                steps.push(Step { game, plies: std::mem::replace(&mut begun, state.ply())..state.ply() });
            }
        }
    }
    steps
}

/// One thread's place in a game. It only goes forward.
pub(crate) struct Cursor {
    pub(crate) game: usize,
    state: Box<dyn GameState>,
    moves: Vec<String>,
    appraiser: Option<Appraiser>,
}

impl Cursor {
    pub(crate) fn new(game: usize, played: &dyn GameState) -> Self {
        let mut state = played.duplicate();
        state.rewind(0);
        Self { game, appraiser: Appraiser::new(played), moves: played.history(), state }
    }

    pub(crate) fn has_dice(&self) -> bool {
        self.appraiser.is_some()
    }

    pub(crate) fn is_problem(&self) -> bool {
        self.moves.is_empty()
    }

    pub(crate) fn examine(&mut self, step: &Step, judge: &mut Judge<'_>) -> Result<Finding, Error> {
        let Self { state, moves, appraiser, .. } = self;
        moves[state.ply()..step.plies.start].iter().try_for_each(|text| state.replay(text)).map_err(game_error)?;
        let mut finding = Finding { in_points: judge.unit == "points", ..Finding::default() };
        if moves.is_empty() {
            finding.problem = Some(judge.problem(&**state, state.turn() == Turn::Chance)?);
        }
        for ply in step.plies.clone() {
            state.play_on();
            let index = state.find_move(&moves[ply]).map_err(game_error)?;
            if let Some(appraiser) = appraiser.as_ref().filter(|_| state.turn() == Turn::Chance) {
                finding.throws.push(luck(appraiser, &**state, index)?);
            } else if let Turn::Player(side) = state.turn()
                && let Some((mut verdict, is_decision)) = judge.verdict(&**state, index)?
            {
                verdict.game = step.game;
                if let Some(luck) = finding.throws.last().filter(|_| !cube::is_action(&verdict.played)) {
                    let throw = moves[ply - 1].trim_start_matches(['W', 'B']).to_owned();
                    (verdict.throw, verdict.luck, verdict.match_luck) =
                        (Some(throw), Some(luck.points), luck.match_chance);
                }
                if let Some(appraiser) = appraiser.as_ref().filter(|_| finding.in_points) {
                    let chance = |score| appraiser.match_chance(&**state, side, score).map(|it| it.clamp(0.0, 1.0));
                    (verdict.match_chance, verdict.best_match_chance) =
                        (chance(verdict.score), chance(verdict.best_score));
                }
                (finding.verdict, finding.is_decision) = (Some(verdict), is_decision);
            }
            state.play(index).map_err(game_error)?;
        }
        Ok(finding)
    }
}

/// A starting throw is the luck of the side that it lets begin.
fn luck(appraiser: &Appraiser, state: &dyn GameState, throw: usize) -> Result<Luck, Error> {
    let mut after = state.without_history().map_err(game_error)?;
    after.play(throw).map_err(game_error)?;
    let side = after.side().expect("no throw ends a game");
    let Swing { points, chance } = appraiser.swing(state, throw, side);
    Ok(Luck { side, points, match_chance: state.stakes().score.map(|_| chance) })
}
