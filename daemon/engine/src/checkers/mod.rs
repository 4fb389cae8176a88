//! The bots of checkers.

mod bots;
mod classic;
pub mod endgame;
mod features;
mod finishing;
mod flying;
mod handwritten;
mod nets;
mod planes;
mod policy;
mod short;

use spielwerk_games::checkers::FAMILY;

use crate::{
    entry::Entry,
    training::{Conditions, NetKind, SelfPlay, Training},
};

pub(crate) const GAMES: &[Entry] = &[Entry {
    family: FAMILY,
    bench_depth: 19,
    training: Some(Training {
        net: NetKind::Nnue {
            encoder: bots::encoder,
            self_play: SelfPlay { nodes: 1_500, opening_plies: 12, decided: 130, even: 10, plies: 90, reuse: 16 },
        },
        generations: 73,
        games: 2_000,
        trial: Conditions::nodes(1_500, 4),
        trial_games: 200,
    }),
    classic_tuning: Some(classic::TUNING),
    own_bots: bots::all,
    trained: bots::trained,
    open_tables: endgame::folder::open,
    cursor: bots::cursor,
}];
