//! The bots of checkers.

mod classic;
pub mod endgame;
mod finishing;
mod handwritten;
mod inputs;
mod planes;
mod tactics;

use std::sync::{Arc, LazyLock};

use spielwerk_games::{
    Error, Table,
    checkers::{self, Board, Checkers, Standard},
    with_checkers,
};

use self::{
    classic::Classic,
    finishing::Finishing,
    handwritten::Handwritten,
    inputs::{SUMS, Squares},
};
use crate::{
    Bot, BotError, BotKind, Cursor, Endgames, Weights,
    alphabeta::{AlphaBeta, Levels, Tuning, plain_options, selective_kind, wants_handwritten},
    entry::Entry,
    net::{Encoder, Learned, Quantised},
};

pub(crate) const GAMES: &[Entry] = &[Entry {
    family: checkers::FAMILY,
    bench_depth: 19,
    own_bots,
    trained,
    open_tables: endgame::folder::open,
    cursor,
}];

/// At an even depth, much noise makes a sacrifice look good: the forced capture leaves the foe no lucky score to pick.
const LEVELS: Levels = [(1, 300), (1, 95), (3, 105), (3, 75), (3, 47), (5, 55), (5, 35), (7, 24), (10, 8)];

const TUNING: Tuning = Tuning {
    noise: 0,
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
    futility_depth: 0,
    futility_margin: 0,
    probcut_reach: 1,
    unknown_depth: 4,
    hopeless_margin: 8,
};

/// A net, and the one order that it can play.
struct Net {
    order: u32,
    weights: Arc<Quantised<SUMS>>,
}

static EMBEDDED: LazyLock<Net> = LazyLock::new(|| {
    let weights = Weights::from_bytes(include_bytes!("../../weights/checkers.weights"));
    Net::load(&weights.expect("the embedded weights are whole")).expect("the embedded weights fit")
});

impl Net {
    fn load(weights: &Weights) -> Result<Self, Error> {
        let order = checkers::order(&weights.rules)?;
        let shape = with_checkers!(order, game => Squares(game).shape());
        Ok(Self { order, weights: Arc::new(Quantised::new(shape, weights)?) })
    }

    fn at_work<B: Board>(&self, game: Checkers<B>) -> Finishing<B> {
        let net = Learned { inputs: Squares(game), net: self.weights.clone() };
        Finishing { net, terms: Handwritten::new(game) }
    }
}

fn order_of(table: &dyn Table) -> u32 {
    checkers::order(&table.rules()).expect("a table's rules are valid")
}

pub(crate) fn encoder(table: &dyn Table) -> Box<dyn Encoder> {
    with_checkers!(order_of(table), game => Box::new(Squares(game)))
}

fn cursor(table: &dyn Table) -> Box<dyn Cursor> {
    match order_of(table) {
        4 => crate::cursor::lend(EMBEDDED.at_work(Checkers::new(Standard)), table),
        order => with_checkers!(order, game => crate::cursor::lend(Handwritten::new(game), table)),
    }
}

fn trained(weights: &Weights, endgames: &Endgames) -> Result<BotKind, Error> {
    Ok(spielwerk(Some(Net::load(weights)?), endgames))
}

/// Without a net of its own it has the embedded one for 8x8, and the hand-written terms for other boards.
fn spielwerk(own: Option<Net>, endgames: &Endgames) -> BotKind {
    let given = endgames.tables::<endgame::Tables>(checkers::FAMILY.name);
    selective_kind("men", &TUNING, move |table, options| -> Result<Box<dyn Bot>, BotError> {
        let order = order_of(table);
        let embedded = || (order == Standard.order()).then(|| &*EMBEDDED);
        let net = if wants_handwritten(options) { None } else { own.as_ref().or_else(embedded) };
        with_checkers!(order, game => match net {
            None => Ok(Box::new(AlphaBeta::selective(Handwritten::new(game), &TUNING, &LEVELS, options).with_tables(given.clone()))),
            Some(net) if net.order == order => Ok(Box::new(AlphaBeta::selective(net.at_work(game), &TUNING, &LEVELS, options).with_tables(given.clone()))),
            Some(net) => Err(Error::Refused(format!("it is for order {}, not for order {order}", net.order)).into()),
        })
    })
}

fn own_bots(endgames: &Endgames) -> Vec<BotKind> {
    let classic = BotKind {
        name: "classic".into(),
        about: "plain alpha-beta over the evaluation of the C64 magazine article".into(),
        unit: "weighted terms".into(),
        options: plain_options().into_iter().chain(classic::weight_options()).collect(),
        create: Arc::new(
            |table, options| with_checkers!(order_of(table), game => Ok(Box::new(AlphaBeta::plain(Classic::new(game, options), options)))),
        ),
    };
    vec![spielwerk(None, endgames), classic]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_net_follows_a_game() {
        let start = (checkers::FAMILY.open)(&Default::default(), None).unwrap();
        EMBEDDED.at_work(Checkers::new(Standard)).net.assert_that_running_sums_are_fresh_ones(&*start);
    }
}
