//! A review's units of work, and the walk through a game that does them.

use std::ops::Range;

use spielwerk_engine::puff::{Appraiser, Swing};
use spielwerk_games::{Color, Table, Turn, record::Record};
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
    for (game, Record { table: played, .. }) in records.iter().enumerate() {
        let (mut table, mut begun) = (played.duplicate(), 0);
        table.rewind(0);
        steps.extend((played.ply() == 0 && table.turn() != Turn::Over).then_some(Step { game, plies: 0..0 }));
        for text in played.history() {
            let is_throw = table.turn() == Turn::Chance;
            table.replay(&text).expect("these moves have been played before");
            if !is_throw || table.ply() == played.ply() {
                steps.push(Step { game, plies: std::mem::replace(&mut begun, table.ply())..table.ply() });
            }
        }
    }
    steps
}

/// One thread's place in a game. It only goes forward.
pub(crate) struct Cursor {
    pub(crate) game: usize,
    table: Box<dyn Table>,
    moves: Vec<String>,
    appraiser: Option<Appraiser>,
}

impl Cursor {
    pub(crate) fn new(game: usize, played: &dyn Table) -> Self {
        let mut table = played.duplicate();
        table.rewind(0);
        Self { game, appraiser: Appraiser::new(played), moves: played.history(), table }
    }

    pub(crate) fn has_dice(&self) -> bool {
        self.appraiser.is_some()
    }

    pub(crate) fn is_problem(&self) -> bool {
        self.moves.is_empty()
    }

    pub(crate) fn examine(&mut self, step: &Step, judge: &mut Judge<'_>) -> Result<Finding, Error> {
        let Self { table, moves, appraiser, .. } = self;
        moves[table.ply()..step.plies.start].iter().try_for_each(|text| table.replay(text)).map_err(game_error)?;
        let mut finding = Finding { in_points: judge.unit == "points", ..Finding::default() };
        if moves.is_empty() {
            finding.problem = Some(judge.problem(&**table, table.turn() == Turn::Chance)?);
        }
        for ply in step.plies.clone() {
            table.play_on();
            let index = table.find_move(&moves[ply]).map_err(game_error)?;
            if let Some(appraiser) = appraiser.as_ref().filter(|_| table.turn() == Turn::Chance) {
                finding.throws.push(luck(appraiser, &**table, index)?);
            } else if let Turn::Player(side) = table.turn()
                && let Some((mut verdict, is_decision)) = judge.verdict(&**table, index)?
            {
                verdict.game = step.game;
                if let Some(luck) = finding.throws.last().filter(|_| !cube::is_action(&verdict.played)) {
                    let throw = moves[ply - 1].trim_start_matches(['W', 'B']).to_owned();
                    (verdict.throw, verdict.luck, verdict.match_luck) =
                        (Some(throw), Some(luck.points), luck.match_chance);
                }
                if let Some(appraiser) = appraiser.as_ref().filter(|_| finding.in_points) {
                    let chance = |score| appraiser.match_chance(&**table, side, score).map(|it| it.clamp(0.0, 1.0));
                    (verdict.match_chance, verdict.best_match_chance) =
                        (chance(verdict.score), chance(verdict.best_score));
                }
                (finding.verdict, finding.is_decision) = (Some(verdict), is_decision);
            }
            table.play(index).map_err(game_error)?;
        }
        Ok(finding)
    }
}

/// A starting throw is the luck of the side that it lets begin.
fn luck(appraiser: &Appraiser, table: &dyn Table, throw: usize) -> Result<Luck, Error> {
    let mut after = table.without_history().map_err(game_error)?;
    after.play(throw).map_err(game_error)?;
    let side = after.side().expect("no throw ends a game");
    let Swing { points, chance } = appraiser.swing(table, throw, side);
    Ok(Luck { side, points, match_chance: table.stakes().score.map(|_| chance) })
}
