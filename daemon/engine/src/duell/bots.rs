//! Which search policy and evaluator each bot has.

use std::sync::{Arc, LazyLock};

use spielwerk_games::{
    Error, GameState,
    duell::{Duell, FAMILY},
};

use super::{
    classic::{self, Classic},
    features::{Pieces, WIDTH},
    handwritten::Handwritten,
    policy::Policy,
};
use crate::{
    Bot, BotKind, Cursor, Weights,
    alphabeta::{AlphaBeta, FullWidth, Levels, Tuning, full_width_options, selective_kind, wants_handwritten},
    cursor::lend,
    nnue::{self, Encoder, Network, Nnue},
    provenance::Provenance,
    shipped::shipped,
};

const LEVELS: Levels = [(1, 600), (1, 250), (2, 230), (2, 132), (3, 120), (3, 55), (4, 55), (5, 24), (8, 12)];

const TUNING: Tuning = Tuning {
    aspiration: 18,
    reverse_futility_depth: 6,
    reverse_futility_margin: 26,
    null_move_reduction: 2,
    lmr_scale: 54,
    lmr_base: 55,
    lmr_full_moves: 2,
    forced_extension: 5,
    futility_depth: 3,
    futility_margin: 70,
    iir_depth: 4,
    lmr_deficit: 55,
    lmr_history: 145,
    lmr_threat: 65,
    late_move_base: 7,
    late_move_scale: 3,
    hanging_depth: 5,
    delta_margin: 105,
    evasions: 4,
    continuation_history: 1,
    history_bonus: 60,
    threat_history: 4000,
    hash_eval: 1,
    keep_deeper: 3,
    eval_cache_bits: 15,
    ..Tuning::OFF
};

/// A net plays under any rules, since its features are the same for all.
struct Net {
    network: Arc<Network<WIDTH>>,
    provenance: Provenance,
}

static EMBEDDED: LazyLock<Net> = LazyLock::new(|| {
    let weights = Weights::from_bytes(shipped!("duell.weights"));
    Net::load(&weights.expect("the embedded weights are whole")).expect("the embedded weights fit")
});

impl Net {
    fn load(weights: &Weights) -> Result<Self, Error> {
        let architecture = encoder(&*(FAMILY.open)(&weights.rules, None)?).architecture();
        let network = Arc::new(Network::new(architecture, weights)?);
        Ok(Self { network, provenance: Provenance::of(weights, &FAMILY, &[])? })
    }

    fn evaluator(&self, game: Duell) -> Nnue<Pieces, WIDTH> {
        Nnue { features: Pieces::new(game), network: self.network.clone() }
    }
}

fn game_of(state: &dyn GameState) -> Duell {
    *state.typed::<Duell>().game()
}

pub(super) fn encoder(state: &dyn GameState) -> Box<dyn Encoder> {
    nnue::encoder(Policy(game_of(state)), Pieces::new(game_of(state)))
}

pub(super) fn cursor(state: &dyn GameState) -> Box<dyn Cursor> {
    lend(Policy(game_of(state)), EMBEDDED.evaluator(game_of(state)), state)
}

pub(super) fn all() -> Vec<BotKind> {
    vec![spielwerk(None), classic()]
}

pub(super) fn trained(weights: &Weights) -> Result<BotKind, Error> {
    Ok(spielwerk(Some(Net::load(weights)?)))
}

fn spielwerk(own: Option<Net>) -> BotKind {
    selective_kind("dice", move |state, options| -> Result<Box<dyn Bot>, _> {
        let game = game_of(state);
        if wants_handwritten(options) {
            let bot = AlphaBeta::new(Policy(game), Handwritten::new(game), options);
            return Ok(Box::new(bot.tuned(&TUNING, &LEVELS, options)));
        }
        let net = own.as_ref().unwrap_or_else(|| &EMBEDDED);
        let bot = AlphaBeta::new(Policy(game), net.evaluator(game), options);
        Ok(Box::new(bot.tuned(&TUNING, &LEVELS, options).with_notice(net.provenance.notice(state))))
    })
}

fn classic() -> BotKind {
    BotKind {
        name: "classic".into(),
        about: "plain alpha-beta over the evaluation of Roland Studer's program".into(),
        unit: "Studer's points".into(),
        options: full_width_options().into_iter().chain(classic::options()).collect(),
        create: Arc::new(|state, options| {
            let game = game_of(state);
            let policy = FullWidth { ordering: Policy(game), bonus: classic::steering(game, options) };
            Ok(Box::new(AlphaBeta::new(policy, Classic::new(game, options), options)))
        }),
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_games::options::settings;

    use super::*;

    #[test]
    fn the_net_follows_a_game_on_either_board() {
        for ranks in [8, 9] {
            let start = (FAMILY.open)(&settings([("ranks", ranks.into())]), None).unwrap();
            EMBEDDED.evaluator(game_of(&*start)).assert_that_updated_accumulators_equal_fresh_ones(&*start);
        }
    }
}
