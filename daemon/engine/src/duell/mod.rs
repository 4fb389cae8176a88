//! The bots of Duell.

mod bots;
mod classic;
mod cover;
mod features;
mod guesses;
mod handwritten;
mod policy;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;
mod studer;
mod tactics;

use spielwerk_games::duell::FAMILY;

use crate::{
    entry::Entry,
    training::{Conditions, NetKind, SelfPlay, Training},
};

pub(crate) const GAMES: &[Entry] = &[Entry {
    family: FAMILY,
    bench_depth: 9,
    training: Some(Training {
        net: NetKind::Nnue {
            encoder: bots::encoder,
            self_play: |_| SelfPlay {
                nodes: 1_000,
                opening_plies: 8,
                decided: 250,
                even: 5,
                middle_game: 50,
                plies: 1_000,
                hindsight: 0.45,
                reuse: 6,
            },
        },
        generations: 80,
        games: 3_200,
        trial: Conditions::nodes(1_500, 2),
        trial_games: 100,
    }),
    classic_tuning: Some(guesses::TUNING),
    own_bots: |_| bots::all(),
    trained: |weights, _| bots::trained(weights),
    open_tables: |_| Ok(None),
    cursor: bots::cursor,
}];
