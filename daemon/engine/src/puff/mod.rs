//! The bots of Puff and backgammon, and what training needs of them.

mod bear_off;
mod chances;
mod classic;
mod cube;
mod cursor;
mod expectimax;
mod glance;
mod match_equity;
mod meter;
pub mod net;
mod rollout;
mod root;
mod spielwerk;
mod stakes;
mod trained;
mod values;

use spielwerk_games::{
    Error,
    puff::{BACKGAMMON, PUFF, Variant},
};

pub use self::{
    chances::Chances,
    glance::{Glance, possible_outputs},
};
use crate::{BotKind, Endgames, Weights, entry::Entry};

pub(crate) const GAMES: &[Entry] = &[
    Entry {
        family: PUFF,
        own_bots: |_| bots(Variant::Puff),
        bench_depth: 3,
        cursor: cursor::open,
        trained,
        open_tables: |_| Ok(None),
    },
    Entry {
        family: BACKGAMMON,
        own_bots: |_| bots(Variant::Backgammon),
        bench_depth: 3,
        cursor: cursor::open,
        trained,
        open_tables: |_| Ok(None),
    },
];

fn bots(variant: Variant) -> Vec<BotKind> {
    vec![spielwerk::kind(None), classic::kind(variant)]
}

fn trained(weights: &Weights, _: &Endgames) -> Result<BotKind, Error> {
    Ok(spielwerk::kind(Some(trained::Trained::read(weights)?)))
}
