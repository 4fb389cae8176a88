//! The bots of Duell.

mod classic;
mod evaluation;
mod studer;
mod tactics;

use std::sync::Arc;

use spielwerk_games::duell::{self, Duell};

use self::{classic::Classic, evaluation::Evaluator};
use crate::{
    BotKind,
    alphabeta::{AlphaBeta, Tuning, plain_options, selective_options},
    registry::Entry,
};

pub(crate) const GAMES: &[Entry] = &[Entry {
    family: duell::FAMILY,
    bench_depth: 9,
    own_bots,
    cursor,
    trained: |weights| Err(spielwerk_games::Error::Refused(format!("{} has no trained evaluation", weights.game))),
}];

fn cursor(table: &dyn spielwerk_games::Table) -> Box<dyn crate::Cursor> {
    crate::cursor::open(Arc::new(Evaluator::new(*table.typed::<Duell>().game())), table)
}

const TUNING: Tuning = Tuning {
    aspiration: 20,
    standing_depth: 3,
    standing_margin: 60,
    probcut_depth: 0,
    probcut_margin: 0,
    probcut_share: 0,
    pass_reduction: 2,
    reduction: 40,
    unreduced_moves: 3,
    forced_extension: 3,
};

fn own_bots() -> Vec<BotKind> {
    let spielwerk = BotKind {
        name: "spielwerk".into(),
        about: "a selective alpha-beta search".into(),
        unit: "dice".into(),
        options: selective_options(&TUNING),
        create: Arc::new(|table, options| {
            Ok(Box::new(AlphaBeta::selective(Evaluator::new(*table.typed::<Duell>().game()), &TUNING, options)))
        }),
    };
    let classic = BotKind {
        name: "classic".into(),
        about: "plain alpha-beta over the evaluation of Roland Studer's program".into(),
        unit: "Studer's points".into(),
        options: plain_options().into_iter().chain(classic::options()).collect(),
        create: Arc::new(|table, options| {
            Ok(Box::new(AlphaBeta::plain(Classic::new(*table.typed::<Duell>().game(), options), options)))
        }),
    };
    vec![spielwerk, classic]
}
