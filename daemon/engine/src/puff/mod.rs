//! The bots of Puff and backgammon, and what training needs of them.

mod appraiser;
mod bear_off;
mod cache;
mod chances;
mod classic;
mod cube;
mod cursor;
mod efficiency;
mod evaluator;
mod expectimax;
mod guesses;
mod kazaross;
mod match_equity;
mod meter;
mod move_filter;
pub mod net;
mod outlook;
mod rollout;
mod root;
mod spielwerk;
mod stakes;
mod trained;
mod trial;
mod two_sided;
mod values;

use spielwerk_games::{
    Family,
    puff::{BACKGAMMON, PUFF, Variant},
};

pub use self::{
    appraiser::{Appraiser, Swing},
    chances::Chances,
    evaluator::Evaluator,
};
use crate::{
    BotKind, Endgames,
    entry::Entry,
    training::{Conditions, NetKind, Training},
};

pub(crate) const GAMES: &[Entry] =
    &[entry(PUFF, |_| bots(Variant::Puff)), entry(BACKGAMMON, |_| bots(Variant::Backgammon))];

const fn entry(family: Family, own_bots: fn(&Endgames) -> Vec<BotKind>) -> Entry {
    Entry {
        family,
        bench_depth: 3,
        training: Some(Training {
            net: NetKind::Dice,
            generations: 100,
            games: 18_000,
            trial: Conditions::depth(1, 0),
            trial_games: 1000,
        }),
        classic_tuning: Some(guesses::TUNING),
        own_bots,
        trained: |weights, _| Ok(spielwerk::kind(Some(trained::Trained::read(weights)?))),
        open_tables: |_| Ok(None),
        cursor: cursor::open,
    }
}

fn bots(variant: Variant) -> Vec<BotKind> {
    vec![spielwerk::kind(None), classic::kind(variant)]
}
