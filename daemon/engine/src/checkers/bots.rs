//! Which search policy and evaluator play on each board.

use std::sync::{Arc, LazyLock};

use spielwerk_games::{
    Error, GameState,
    checkers::{self, Board, Checkers, Standard},
    with_checkers,
};

use super::{
    classic::{self, Classic},
    endgame::Tables,
    features::{Squares, WIDTH},
    finishing::Finishing,
    handwritten::Handwritten,
    policy::Policy,
};
use crate::{
    Bot, BotError, BotKind, Cursor, Endgames, Weights,
    alphabeta::{AlphaBeta, FullWidth, Levels, Tuning, full_width_options, selective_kind, wants_handwritten},
    cursor::lend,
    nnue::{self, Encoder, FeatureSet, Network, Nnue},
};

/// At an even depth, much noise makes a sacrifice look good: the forced capture leaves the foe no lucky score to pick.
const LEVELS: Levels = [(1, 300), (1, 95), (3, 105), (3, 75), (3, 47), (5, 55), (5, 35), (7, 24), (10, 8)];

const TUNING: Tuning = Tuning {
    noise: 0,
    aspiration: 12,
    reverse_futility_depth: 3,
    reverse_futility_margin: 25,
    probcut_depth: 4,
    probcut_margin: 8,
    probcut_share: 40,
    null_move_reduction: 0,
    lmr_scale: 45,
    lmr_full_moves: 2,
    forced_extension: 0,
    futility_depth: 0,
    futility_margin: 0,
    probcut_reach: 1,
    iir_depth: 4,
    lmr_deficit: 8,
};

/// A net, and the one order that it can play.
struct Net {
    order: u32,
    network: Arc<Network<WIDTH>>,
}

static EMBEDDED: LazyLock<Net> = LazyLock::new(|| {
    let weights = Weights::from_bytes(include_bytes!("../../weights/checkers.weights"));
    Net::load(&weights.expect("the embedded weights are whole")).expect("the embedded weights fit")
});

impl Net {
    fn load(weights: &Weights) -> Result<Self, Error> {
        let order = checkers::order(&weights.rules)?;
        let architecture = with_checkers!(order, game => Squares(game).architecture());
        Ok(Self { order, network: Arc::new(Network::new(architecture, weights)?) })
    }

    fn evaluator<B: Board>(&self, game: Checkers<B>) -> Finishing<B> {
        let net = Nnue { features: Squares(game), network: self.network.clone() };
        Finishing { net, terms: Handwritten::new(game) }
    }
}

fn order_of(state: &dyn GameState) -> u32 {
    checkers::order(&state.rules()).expect("a table's rules are valid")
}

pub(super) fn encoder(state: &dyn GameState) -> Box<dyn Encoder> {
    with_checkers!(order_of(state), game => nnue::encoder(Policy::new(game), Squares(game)))
}

pub(super) fn cursor(state: &dyn GameState) -> Box<dyn Cursor> {
    let standard = Checkers::new(Standard);
    match order_of(state) {
        4 => lend(Policy::new(standard), EMBEDDED.evaluator(standard), state),
        order => with_checkers!(order, game => lend(Policy::new(game), Handwritten::new(game), state)),
    }
}

pub(super) fn all(endgames: &Endgames) -> Vec<BotKind> {
    vec![spielwerk(None, endgames), classic()]
}

pub(super) fn trained(weights: &Weights, endgames: &Endgames) -> Result<BotKind, Error> {
    Ok(spielwerk(Some(Net::load(weights)?), endgames))
}

/// Without a net of its own, the bot has the embedded one for 8x8 and the hand-written terms for other boards.
fn spielwerk(own: Option<Net>, endgames: &Endgames) -> BotKind {
    let given = endgames.tables::<Tables>(checkers::FAMILY.name);
    selective_kind("men", &TUNING, move |state, options| -> Result<Box<dyn Bot>, BotError> {
        let order = order_of(state);
        let embedded = || (order == Standard.order()).then(|| &*EMBEDDED);
        let net = if wants_handwritten(options) { None } else { own.as_ref().or_else(embedded) };
        if let Some(net) = net.filter(|net| net.order != order) {
            return Err(Error::Refused(format!("it is for order {}, not for order {order}", net.order)).into());
        }
        let given = given.as_deref().filter(|_| order == Standard.order());
        let tables = given.cloned().or_else(|| Tables::of_order(order));
        with_checkers!(order, game => {
            let policy = Policy { game, tables };
            Ok(match net {
                Some(net) => Box::new(AlphaBeta::new(policy, net.evaluator(game), options).tuned(&TUNING, &LEVELS, options)),
                None => Box::new(AlphaBeta::new(policy, Handwritten::new(game), options).tuned(&TUNING, &LEVELS, options)),
            })
        })
    })
}

fn classic() -> BotKind {
    BotKind {
        name: "classic".into(),
        about: "plain alpha-beta over the evaluation of the C64 magazine article".into(),
        unit: "weighted terms".into(),
        options: full_width_options().into_iter().chain(classic::weight_options()).collect(),
        create: Arc::new(|state, options| {
            with_checkers!(order_of(state), game => {
                let policy = FullWidth { ordering: Policy::new(game), bonus: |_: &_, _: &_| 0 };
                Ok(Box::new(AlphaBeta::new(policy, Classic::new(game, options), options)))
            })
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_net_follows_a_game() {
        let start = (checkers::FAMILY.open)(&Default::default(), None).unwrap();
        EMBEDDED.evaluator(Checkers::new(Standard)).net.assert_that_updated_accumulators_equal_fresh_ones(&*start);
    }
}
