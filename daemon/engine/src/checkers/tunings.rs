//! The margins of the search, and the levels.

use spielwerk_games::checkers::Rules;

use crate::alphabeta::{Levels, Tuning};

/// At an even depth, much noise makes a sacrifice look good: the forced capture leaves the foe no lucky score to pick.
pub(super) const LEVELS: Levels = [(1, 300), (1, 114), (3, 99), (3, 74), (3, 47), (5, 54), (5, 24), (8, 25), (11, 6)];

/// By SPSA in English checkers.
const SHORT_KINGS: Tuning = Tuning {
    aspiration: 12,
    reverse_futility_depth: 5,
    reverse_futility_margin: 11,
    threat_margin: 57,
    probcut_depth: 5,
    probcut_margin: 5,
    probcut_base: 12,
    probcut_share: 14,
    lmr_scale: 45,
    lmr_full_moves: 2,
    probcut_reach: 3,
    iir_depth: 5,
    lmr_deficit: 5,
    history_bonus: 173,
    priors: 1,
    prior_history: 38,
    prior_killer: 5600,
    prior_reduction: 82,
    prior_reduction_scale: 21,
    prior_lmr_share: 35,
    prior_relief: 5,
    prior_margin: 230,
    prior_margin_scale: 116,
    prior_deficit: 340,
    prior_threat: 100,
    only_move: 1,
    most_doubt: 250,
    doubt_decay: 97,
    least_doubt: 95,
    eval_cache_bits: 14,
    ..Tuning::OFF
};

/// By SPSA in international draughts, where a shot lies deeper and a game lasts longer.
const FLYING_KINGS: Tuning = Tuning {
    aspiration: 12,
    reverse_futility_depth: 4,
    reverse_futility_margin: 19,
    threat_margin: 22,
    probcut_depth: 5,
    probcut_margin: 5,
    probcut_base: 23,
    probcut_share: 21,
    lmr_scale: 45,
    lmr_full_moves: 2,
    probcut_reach: 3,
    iir_depth: 5,
    lmr_deficit: 3,
    history_bonus: 13,
    priors: 1,
    prior_history: 22,
    prior_killer: 5339,
    prior_reduction: 63,
    prior_reduction_scale: 11,
    prior_lmr_share: 36,
    prior_relief: 43,
    prior_margin: 435,
    prior_margin_scale: 105,
    prior_deficit: 75,
    prior_threat: 21,
    only_move: 1,
    only_move_extension: 3,
    eval_cache_bits: 14,
    ..Tuning::OFF
};

pub(super) fn tuning(rules: &Rules) -> &'static Tuning {
    if rules.traits.flying_kings { &FLYING_KINGS } else { &SHORT_KINGS }
}
