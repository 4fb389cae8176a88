//! The margins and limits of the selective search, which each game sets for itself.

use spielwerk_games::options::{Kind, OptionSpec, Options};

macro_rules! tuning {
    ($(#[doc = $about:literal] $name:ident,)*) => {
        /// Scores are in the game's own scale. A technique is off while its first value is 0.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Tuning {
            $(#[doc = $about] pub(crate) $name: i32,)*
        }

        impl Tuning {
            /// With `SPIELWERK_TUNING` set, each value is a bot option, so that a match can tell what it is worth.
            /// Its default of -1 leaves the value to the game and its rules.
            pub(super) fn options() -> Vec<OptionSpec> {
                if std::env::var_os("SPIELWERK_TUNING").is_none() {
                    return Vec::new();
                }
                let kind = Kind::Integer { min: -1, max: 10_000 };
                vec![$(OptionSpec::new(stringify!($name), kind.clone(), -1, $about.trim())),*]
            }

            /// With every technique off, but for the time manager.
            pub(crate) const OFF: Self = Self { most_doubt: 160, doubt_decay: 90, least_doubt: 60, ..Self { $($name: 0),* } };

            pub(super) fn overridden_by(&self, options: &Options) -> Self {
                let given = |name| options.settings().contains_key(name).then(|| options.integer(name));
                Self { $($name: given(stringify!($name)).filter(|&value| value >= 0).unwrap_or(self.$name)),* }
            }
        }
    };
}

tuning! {
    /// The most that is added to an evaluation or taken from it at random, as the lower levels do.
    noise,
    /// Half the width of the first aspiration window around the last iteration's score.
    aspiration,
    /// Reverse futility pruning: the greatest depth at which a static evaluation far above beta is believed.
    reverse_futility_depth,
    /// How far above beta that is, for each ply of depth.
    reverse_futility_margin,
    /// How much further above beta it must be under a threat. At 0 it is never believed there.
    threat_margin,
    /// ProbCut: the least depth at which a shallow search far above beta is believed.
    probcut_depth,
    /// How far above beta that is, for each ply of depth.
    probcut_margin,
    /// What is added to that.
    probcut_base,
    /// The shallow search's depth, in hundredths of the full one.
    probcut_share,
    /// Null move pruning: the plies saved by the search in which the mover passes.
    null_move_reduction,
    /// Late move reductions, in hundredths of ln(depth) times ln(move number).
    lmr_scale,
    /// What is added to that, in hundredths of a ply.
    lmr_base,
    /// The moves that are searched in full before reductions begin.
    lmr_full_moves,
    /// The greatest depth at which a forced reply costs none.
    forced_extension,
    /// Futility pruning: the greatest depth at which quiet moves are skipped when the evaluation is far below alpha.
    futility_depth,
    /// How far below alpha that is, for each ply of depth.
    futility_margin,
    /// How far below beta the evaluation may be for ProbCut to be tried.
    probcut_reach,
    /// Internal iterative reduction: the least depth at which a node without a hash move loses a ply.
    iir_depth,
    /// How far below alpha the evaluation must be for late moves to lose a further ply.
    lmr_deficit,
    /// How much less a move with the best history is reduced, in hundredths of a ply.
    lmr_history,
    /// How much less a move that threatens a win is reduced, in hundredths of a ply.
    lmr_threat,
    /// Late move pruning: the moves that are always tried.
    late_move_base,
    /// The further ones, for each unit of the depth's square.
    late_move_scale,
    /// The greatest depth at which a move that gives its piece away is skipped. Beyond it, it loses a ply.
    hanging_depth,
    /// Delta pruning: how far below alpha a capture must leave the mover for quiescence to skip it.
    delta_margin,
    /// The most moves that quiescence tries against a threat, once one holds.
    evasions,
    /// Whether a move's history also goes by the move before it.
    continuation_history,
    /// What a cutoff adds to a move's history for each ply of depth, beside the depth's square.
    history_bonus,
    /// What a threat to win is worth in the move ordering, as history.
    threat_history,
    /// Whether a score from the transposition table may stand in for the static evaluation.
    hash_eval,
    /// How many plies deeper an entry must be for a bound not to replace it.
    keep_deeper,
    /// Whether the evaluator's priors order, reduce and prune quiet moves, where it has any.
    priors,
    /// What a prior is worth in the move ordering, as history for each of its units.
    prior_history,
    /// What the killer is worth beside the priors, as history.
    prior_killer,
    /// How much a move is reduced that is e times less likely than the likeliest, in hundredths of a ply.
    prior_reduction,
    /// How much that grows with ln(depth).
    prior_reduction_scale,
    /// The share of the late move reductions that is added to that, in hundredths.
    prior_lmr_share,
    /// What is taken from the sum, in hundredths of a ply.
    prior_relief,
    /// By how much a move's prior must fall short of the best for it to be skipped.
    prior_margin,
    /// How much more for each ply of depth.
    prior_margin_scale,
    /// How much less for each point by which the evaluation is below alpha, in hundredths.
    prior_deficit,
    /// How much more under a threat.
    prior_threat,
    /// Whether a forced position with one move goes past the transposition table and all pruning.
    only_move,
    /// The greatest depth at which that move costs none.
    only_move_extension,
    /// The time manager: a move's share of the clock just after the best move has changed, in hundredths of the usual.
    most_doubt,
    /// How much of that share an iteration keeps that confirms the best move, in hundredths.
    doubt_decay,
    /// The least that the share falls to.
    least_doubt,
    /// Each thread's cache of evaluations has two to the power of this many slots.
    eval_cache_bits,
}
