//! Where the tuning of the `classic` bot starts: at Studer's own factors.

use crate::training::{ClassicTuning, Conditions, Guess};

pub(super) const TUNING: ClassicTuning = ClassicTuning {
    guesses: &[
        Guess::weight("a", 5.0),
        Guess::weight("b", 1.0),
        Guess::weight("c", 6.0),
        Guess::weight("d", 3.0),
        Guess::weight("e", -4.0),
        Guess::weight("f", 2.0),
        Guess::weight("r", 5.0),
        Guess::weight("s", 1.0),
        Guess::weight("t", -60.0),
        Guess::weight("u", 2.0),
        Guess::weight("v", -30.0),
        Guess::weight("w", -20.0),
        Guess::weight("capture_potential", 40.0),
        Guess::weight("attack_potential", 40.0),
        Guess::weight("defence_potential", 40.0),
        Guess::weight("opening_rank", -30.0),
        Guess::weight("endgame_file", -10.0),
        Guess::weight("endgame_rank", -10.0),
    ],
    conditions: Conditions::depth(2, 2),
    games: 20_000,
};
