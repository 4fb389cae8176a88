//! The bots of Puff and backgammon.

mod chances;
mod classic;
mod cursor;
mod expectimax;
mod fitted;
#[cfg(test)]
mod fitting;
mod match_equity;
mod root;
mod spielwerk;
mod stakes;
mod values;

use spielwerk_games::puff::{BACKGAMMON, PUFF, Variant};

use crate::{BotKind, registry::Entry};

pub(crate) const GAMES: &[Entry] = &[
    Entry {
        family: PUFF,
        own_bots: || bots(Variant::Puff),
        bench_depth: 3,
        cursor: cursor::open,
        trained: |weights| Err(spielwerk_games::Error::Refused(format!("{} has no trained evaluation", weights.game))),
    },
    Entry {
        family: BACKGAMMON,
        own_bots: || bots(Variant::Backgammon),
        bench_depth: 3,
        cursor: cursor::open,
        trained: |weights| Err(spielwerk_games::Error::Refused(format!("{} has no trained evaluation", weights.game))),
    },
];

fn bots(variant: Variant) -> Vec<BotKind> {
    vec![spielwerk::kind(), classic::kind(variant)]
}
