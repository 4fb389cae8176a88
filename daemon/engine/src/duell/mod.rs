//! The bots of Duell.

mod classic;
mod handwritten;
mod inputs;
mod studer;
mod tactics;

use std::sync::{Arc, LazyLock};

use spielwerk_games::{
    Error, Table,
    duell::{self, Duell},
};

use self::{
    classic::Classic,
    handwritten::Handwritten,
    inputs::{Pieces, SUMS},
};
use crate::{
    Bot, BotKind, Cursor, Endgames, Weights,
    alphabeta::{AlphaBeta, Levels, Tuning, plain_options, selective_kind, wants_handwritten},
    entry::Entry,
    net::{Encoder, Learned, Quantised},
};

pub(crate) const GAMES: &[Entry] =
    &[Entry { family: duell::FAMILY, bench_depth: 9, own_bots, trained, open_tables: |_| Ok(None), cursor }];

const LEVELS: Levels = [(1, 600), (1, 230), (2, 175), (2, 98), (3, 120), (3, 65), (4, 55), (5, 28), (6, 12)];

const TUNING: Tuning = Tuning {
    noise: 0,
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
    futility_depth: 2,
    futility_margin: 50,
    probcut_reach: 0,
    unknown_depth: 4,
    hopeless_margin: 40,
};

type Net = Arc<Quantised<SUMS>>;

static EMBEDDED: LazyLock<Net> = LazyLock::new(|| {
    let weights = Weights::from_bytes(include_bytes!("../../weights/duell.weights"));
    load(&weights.expect("the embedded weights are whole")).expect("the embedded weights fit")
});

fn rules_of(table: &dyn Table) -> Duell {
    *table.typed::<Duell>().game()
}

pub(crate) fn encoder(table: &dyn Table) -> Box<dyn Encoder> {
    Box::new(Pieces::new(rules_of(table)))
}

fn load(weights: &Weights) -> Result<Net, Error> {
    let table = (duell::FAMILY.open)(&weights.rules, None)?;
    Ok(Arc::new(Quantised::new(encoder(&*table).shape(), weights)?))
}

/// A net plays under any rules, since its inputs are the same for all.
fn learned(table: &dyn Table, net: &Net) -> Learned<Pieces, SUMS> {
    Learned { inputs: Pieces::new(rules_of(table)), net: net.clone() }
}

fn cursor(table: &dyn Table) -> Box<dyn Cursor> {
    crate::cursor::lend(learned(table, &EMBEDDED), table)
}

fn trained(weights: &Weights, _: &Endgames) -> Result<BotKind, Error> {
    Ok(spielwerk(Some(load(weights)?)))
}

fn spielwerk(net: Option<Net>) -> BotKind {
    selective_kind("dice", &TUNING, move |table, options| -> Result<Box<dyn Bot>, _> {
        Ok(if wants_handwritten(options) {
            Box::new(AlphaBeta::selective(Handwritten::new(rules_of(table)), &TUNING, &LEVELS, options))
        } else {
            Box::new(AlphaBeta::selective(
                learned(table, net.as_ref().unwrap_or_else(|| &EMBEDDED)),
                &TUNING,
                &LEVELS,
                options,
            ))
        })
    })
}

fn own_bots(_: &Endgames) -> Vec<BotKind> {
    let classic = BotKind {
        name: "classic".into(),
        about: "plain alpha-beta over the evaluation of Roland Studer's program".into(),
        unit: "Studer's points".into(),
        options: plain_options().into_iter().chain(classic::options()).collect(),
        create: Arc::new(|table, options| {
            Ok(Box::new(AlphaBeta::plain(Classic::new(rules_of(table), options), options)))
        }),
    };
    vec![spielwerk(None), classic]
}

#[cfg(test)]
mod tests {
    use spielwerk_games::options::settings;

    use super::*;

    #[test]
    fn the_net_follows_a_game_on_either_board() {
        for ranks in [8, 9] {
            let start = (duell::FAMILY.open)(&settings([("ranks", ranks.into())]), None).unwrap();
            learned(&*start, &EMBEDDED).assert_that_running_sums_are_fresh_ones(&*start);
        }
    }
}
