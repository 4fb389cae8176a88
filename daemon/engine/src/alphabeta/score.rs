//! Scores from the mover's view. Beyond `PROVEN` they count the plies from the root to the end of the game.

pub(crate) type Score = i32;

pub(super) const DRAW: Score = 0;
pub(super) const INFINITE: Score = WIN + 1;
const WIN: Score = 1 << 30;
const PROVEN: Score = WIN - 10_000;

/// An evaluation, kept clear of the proven scores.
#[inline(always)]
pub(crate) fn heuristic(value: i64) -> Score {
    value.clamp((1 - PROVEN).into(), (PROVEN - 1).into()) as Score
}

#[inline(always)]
pub(super) fn win_at(ply: usize) -> Score {
    WIN - ply as Score
}

#[inline(always)]
pub(super) fn is_proven(score: Score) -> bool {
    score.abs() >= PROVEN
}

/// The plies to the end, negative for a loss.
#[inline(always)]
pub(super) fn mate_plies(score: Score) -> Option<i32> {
    is_proven(score).then(|| (WIN - score.abs()) * score.signum())
}

/// Counts a proven score from a node that is `plies` further down the tree.
#[inline(always)]
pub(super) fn seen_from(score: Score, plies: i32) -> Score {
    if is_proven(score) { score + plies * score.signum() } else { score }
}

/// Adds a bonus, which cannot change what is proven.
#[inline(always)]
pub(super) fn steered(score: Score, bonus: Score) -> Score {
    if bonus == 0 || is_proven(score) { score } else { heuristic(i64::from(score) + i64::from(bonus)) }
}

/// In the bot's unit. A proven win lies above any evaluation under the default weights, and a quicker one higher.
pub(super) fn reported(score: Score, unit: Score) -> f64 {
    match mate_plies(score) {
        Some(plies) => f64::from(score.signum() * 1_000_000 - plies),
        None => f64::from(score) / f64::from(unit),
    }
}
