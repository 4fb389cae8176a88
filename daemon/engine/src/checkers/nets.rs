//! The nets of checkers, each with the one set of rules that it can play.

use std::sync::{Arc, LazyLock};

use spielwerk_games::{
    Error,
    checkers::{Board, Checkers, Rules, Variant},
    with_checkers,
};

use super::features::{Squares, WIDTH};
use crate::{
    Weights,
    nnue::{FeatureSet, Network, Nnue},
    shipped::shipped,
};

/// To ship a net of `spielwerk train`, list it here. Each is unpacked when its variant is first played.
static SHIPPED: [(Variant, LazyLock<Net>); 6] = [
    (Variant::English, LazyLock::new(|| Net::embedded(shipped!("checkers.weights")))),
    (Variant::International, LazyLock::new(|| Net::embedded(shipped!("checkers-international.weights")))),
    (Variant::Brazilian, LazyLock::new(|| Net::embedded(shipped!("checkers-brazilian.weights")))),
    (Variant::Russian, LazyLock::new(|| Net::embedded(shipped!("checkers-russian.weights")))),
    (Variant::Pool, LazyLock::new(|| Net::embedded(shipped!("checkers-pool.weights")))),
    (Variant::Italian, LazyLock::new(|| Net::embedded(shipped!("checkers-italian.weights")))),
];

pub(super) struct Net {
    rules: Rules,
    network: Arc<Network<WIDTH>>,
}

impl Net {
    pub(super) fn load(weights: &Weights) -> Result<Self, Error> {
        let rules = Rules::read(&weights.rules)?;
        let architecture = with_checkers!(rules, game => Squares(game).architecture());
        Ok(Self { rules, network: Arc::new(Network::new(architecture, weights)?) })
    }

    fn embedded(file: &[u8]) -> Self {
        Self::load(&Weights::from_bytes(file).expect("the embedded weights are whole"))
            .expect("the embedded weights fit")
    }

    pub(super) fn shipped(rules: &Rules) -> Option<&'static Self> {
        SHIPPED.iter().find(|(variant, _)| variant.rules().plays_like(rules)).map(|(_, net)| &**net)
    }

    pub(super) fn check(&self, rules: &Rules) -> Result<(), Error> {
        let (own, other) = (self.rules, Rules { first: self.rules.first, algebraic: self.rules.algebraic, ..*rules });
        let [own, other] = match () {
            () if own.plays_like(rules) => return Ok(()),
            () if own.variant != other.variant => [own, other].map(|it| format!("the variant {}", it.variant.name())),
            () if own.order != other.order => [own, other].map(|it| format!("order {}", it.order)),
            () => [own.changes_from(&other).join(", "), other.changes_from(&own).join(", ")],
        };
        Err(Error::Refused(format!("it is for {own}, not for {other}")))
    }

    pub(super) fn evaluator<B: Board>(&self, game: Checkers<B>) -> Nnue<Squares<B>, WIDTH> {
        Nnue { features: Squares(game), network: self.network.clone() }
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_games::{
        Game, Rng,
        checkers::{FAMILY, Word},
        options::{Options, Settings},
    };

    use super::*;
    use crate::{Control, Endgames, Limits, Task, alphabeta::Evaluator, registry};

    #[test]
    fn every_shipped_net_is_for_its_variant_and_follows_a_game() {
        for (variant, net) in &SHIPPED {
            assert_eq!(net.check(&variant.rules()), Ok(()));
            let start = (FAMILY.open)(&variant.rules().settings(), None).unwrap();
            with_checkers!(net.rules, game => {
                net.evaluator(game).assert_that_updated_accumulators_equal_fresh_ones(&*start);
            });
        }
    }

    /// How often the search chooses the move of the highest prior in a variant's quiet positions, and how often it would
    /// by chance.
    fn agreement<B: Board>(net: &Nnue<Squares<B>, WIDTH>, variant: Variant) -> [f64; 2] {
        let start = (FAMILY.open)(&variant.rules().settings(), None).unwrap();
        let kind = registry::game("checkers").unwrap().bots(&Endgames::default()).remove(0);
        let mut bot = (kind.create)(&*start, &Options::resolve(&kind.options, &Settings::new()).unwrap()).unwrap();
        let (mut rng, mut cache, mut counts) = (Rng::new(1, 0), net.cache(), [0.0; 2]);
        for _ in 0..10 {
            let mut state = start.duplicate();
            (0..3).for_each(|_| state.play(state.random_move(&mut rng)).unwrap());
            while state.outcome().is_none() && state.ply() < 40 {
                let (control, moves) = (Control::default(), Vec::from_iter(0..state.move_count()));
                let limits = Limits { nodes: Some(500), ..Limits::default() };
                let task =
                    Task { limits, control: &control, moves: &moves, multipv: 1, threads: 1, seed: 1, book: false };
                let (best, history) =
                    (bot.go(&*state, &task, &mut drop).unwrap().lines[0].index, state.typed::<Checkers<B>>());
                if !history.legal()[0].captured().any() {
                    let mut priors = vec![0; moves.len()];
                    net.priors(&mut cache, history.current(), history.legal(), &mut priors);
                    counts[0] += f64::from(priors.iter().all(|&prior| prior <= priors[best]));
                    counts[1] += 1.0 / moves.len() as f64;
                }
                state.play(best).unwrap();
            }
        }
        counts
    }

    #[test]
    fn the_priors_foresee_the_search() {
        for variant in [Variant::English, Variant::International] {
            let net = Net::shipped(&variant.rules()).unwrap();
            with_checkers!(net.rules, game => {
                let net = net.evaluator(game);
                let [foreseen, by_chance] = agreement(&net, variant);
                assert!(net.has_priors(&game.start()) && foreseen > 2.5 * by_chance, "{variant:?}: {foreseen}, {by_chance}");
            });
        }
    }
}
