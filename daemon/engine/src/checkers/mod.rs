//! The bots of checkers.

mod bots;
mod classic;
pub mod endgame;
mod features;
mod flying;
mod handwritten;
mod hybrid;
mod nets;
mod planes;
mod policy;
mod short;
mod terms;
mod tunings;

use spielwerk_games::{
    GameState,
    checkers::{FAMILY, Rules},
};

use crate::{
    entry::Entry,
    training::{Conditions, NetKind, SelfPlay, Training},
};

pub(crate) const GAMES: &[Entry] = &[Entry {
    family: FAMILY,
    bench_depth: 19,
    training: Some(Training {
        net: NetKind::Nnue { encoder: bots::encoder, self_play },
        generations: 73,
        games: 8_000,
        trial: Conditions::nodes(1_500, 4),
        trial_games: 200,
    }),
    classic_tuning: Some(classic::TUNING),
    own_bots: bots::all,
    trained: bots::trained,
    open_tables: endgame::folder::open,
    cursor: bots::cursor,
}];

fn self_play(start: &dyn GameState) -> SelfPlay {
    let usual = SelfPlay {
        nodes: 600,
        opening_plies: 20,
        decided: 85,
        even: 10,
        middle_game: 50,
        plies: 90,
        hindsight: 0.5,
        reuse: 5,
    };
    match Rules::of(start).order {
        ..=4 => usual,
        // A larger board has longer games, and one man decides less.
        order => {
            let men = (order * (order - 1)) as usize;
            SelfPlay { opening_plies: 24, decided: 105, middle_game: 5 * men, plies: 7 * men, ..usual }
        }
    }
}
