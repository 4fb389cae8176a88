//! Where the tuning of the `classic` bot starts.

use crate::training::{ClassicTuning, Conditions, Guess};

/// `threat_weight` would only scale two of these.
pub(super) const TUNING: ClassicTuning = ClassicTuning {
    guesses: &[
        Guess::weight("opponent_waiting", 20.0),
        Guess::weight("blot_threat", 10.0),
        Guess::distance("threat_range", 12.0),
        Guess::weight("borne_off", 20.0),
        Guess::distance("runner_range", 6.0).only_with("bear_off", "anywhere"),
        Guess::weight("runner_bonus", 5.0).only_with("bear_off", "anywhere"),
        Guess::weight("wasted_pips", 2.0),
        Guess::weight("bands", 10.0),
        Guess::weight("blot_advance", 0.5),
        Guess::weight("home_stones", 5.0).only_with("bear_off", "home"),
    ],
    conditions: Conditions::depth(1, 0),
    games: 200_000,
};
