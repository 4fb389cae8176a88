//! The bots of checkers.

mod classic;
mod evaluation;
mod tactics;

use std::sync::Arc;

use spielwerk_games::{checkers, with_checkers};

use self::{classic::Classic, evaluation::Evaluator};
use crate::{
    BotKind,
    alphabeta::{AlphaBeta, Tuning, plain_options, selective_options},
    registry::Entry,
};

pub(crate) const GAMES: &[Entry] = &[Entry {
    family: checkers::FAMILY,
    bench_depth: 19,
    own_bots,
    cursor,
    trained: |weights| Err(spielwerk_games::Error::Refused(format!("{} has no trained evaluation", weights.game))),
}];

fn cursor(table: &dyn spielwerk_games::Table) -> Box<dyn crate::Cursor> {
    let order = checkers::order(&table.rules()).expect("a table's rules are valid");
    with_checkers!(order, game => crate::cursor::open(Arc::new(Evaluator::new(game)), table))
}

const TUNING: Tuning = Tuning {
    aspiration: 12,
    standing_depth: 3,
    standing_margin: 25,
    probcut_depth: 4,
    probcut_margin: 8,
    probcut_share: 40,
    pass_reduction: 0,
    reduction: 45,
    unreduced_moves: 2,
    forced_extension: 0,
};

fn own_bots() -> Vec<BotKind> {
    let spielwerk = BotKind {
        name: "spielwerk".into(),
        about: "a selective alpha-beta search".into(),
        unit: "men".into(),
        options: selective_options(&TUNING),
        create: Arc::new(|table, options| {
            with_checkers!(checkers::order(&table.rules())?, game => {
                Ok(Box::new(AlphaBeta::selective(Evaluator::new(game), &TUNING, options)))
            })
        }),
    };
    let classic = BotKind {
        name: "classic".into(),
        about: "plain alpha-beta over the evaluation of the C64 magazine article".into(),
        unit: "weighted terms".into(),
        options: plain_options().into_iter().chain(classic::weight_options()).collect(),
        create: Arc::new(|table, options| {
            with_checkers!(checkers::order(&table.rules())?, game => {
                Ok(Box::new(AlphaBeta::plain(Classic::new(game, options), options)))
            })
        }),
    };
    vec![spielwerk, classic]
}
