//! When a bot would resign, offer a draw, or accept either.

use spielwerk_engine::puff::Appraiser;
use spielwerk_games::{Color, GameState};
use spielwerk_protocol::{Decision, Manners, Reason, SidesManners, make};

use crate::review::counts_material;

/// In men or dice: a side that is this far behind resigns.
const HOPELESS: f64 = 4.0;
/// A side that is this far behind is glad of a draw.
const WORSE: f64 = 0.25;
/// Scores nearer to 0 than this are level.
const LEVEL: f64 = 0.05;
/// A level game is given a draw only after so many plies.
const PLIES_BEFORE_A_DRAW: usize = 40;
/// A draw is offered after so many level plies without progress.
const IDLE_PLIES_BEFORE_AN_OFFER: usize = 20;
/// With dice, a chance below this is none.
const NO_CHANCE: f64 = 0.0005;

/// `decision` is that of a search of this state by a bot whose scores are in `unit`.
pub(super) fn of(state: &dyn GameState, decision: &Decision, unit: &str) -> Option<SidesManners> {
    if state.outcome().is_some() {
        return None;
    }
    let appraiser = Appraiser::new(state);
    let [white, black] = Color::BOTH.map(|side| {
        let sign = if state.side() == Some(side) { 1.0 } else { -1.0 };
        let score = decision.analysis.score.map(|score| sign * score);
        match &appraiser {
            Some(appraiser) => with_dice(state, side, appraiser, score.filter(|_| unit == "points")),
            None => without_dice(state, decision, score.unwrap_or_default(), counts_material(unit)),
        }
    });
    Some(make!(SidesManners { white, black }))
}

/// Of a unit that is not known, only the sign and a proof mean anything.
fn without_dice(state: &dyn GameState, decision: &Decision, score: f64, knows_unit: bool) -> Manners {
    let is_decided = decision.analysis.mate_plies.is_some();
    let is_proven_draw = decision.reason == Reason::Proven && !is_decided && score == 0.0;
    let is_level = knows_unit && score.abs() <= LEVEL;
    let is_lost = is_decided && score < 0.0 || knows_unit && score <= -HOPELESS;
    let is_late = state.ply() >= PLIES_BEFORE_A_DRAW;
    make!(Manners {
        resign: is_lost.then_some(1),
        offer_draw: is_proven_draw || is_level && state.idle_plies() >= IDLE_PLIES_BEFORE_AN_OFFER,
        accept_draw: is_proven_draw || is_lost || knows_unit && score <= -WORSE || is_late && (is_level || score < 0.0),
        accept_resignation: 1,
    })
}

/// Dice games have no draw. A side resigns only when both its loss and the size of it are certain.
fn with_dice(state: &dyn GameState, side: Color, appraiser: &Appraiser, searched: Option<f64>) -> Manners {
    let score = searched.unwrap_or_else(|| appraiser.score(state, side));
    let margin = NO_CHANCE * f64::from(state.stakes().cube.map_or(1, |cube| cube.value));
    let (wins, losses) = (state.possible_wins(side), state.possible_wins(!side));
    let worth = |points: u32, sign: i64| appraiser.worth(state, side, sign * i64::from(points));
    let enough = wins.iter().copied().find(|&points| worth(points, 1) >= score - margin);
    let is_lost = score <= worth(losses[0], -1) + 2.0 * margin && appraiser.probabilities(state, side).win < NO_CHANCE;
    make!(Manners {
        resign: losses.iter().copied().find(|&points| is_lost && (worth(points, -1) - score).abs() <= 2.0 * margin),
        accept_resignation: enough.unwrap_or(wins[wins.len() - 1]),
    })
}
