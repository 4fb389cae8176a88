//! The nets of checkers, each with the one set of rules that it can play.

use std::sync::{Arc, LazyLock};

use spielwerk_games::{
    Error,
    checkers::{Board, Checkers, Rules, Variant},
    with_checkers,
};

use super::{
    features::{Squares, WIDTH},
    finishing::Finishing,
    handwritten::Handwritten,
};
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

    pub(super) fn evaluator<B: Board>(&self, game: Checkers<B>) -> Finishing<B> {
        let net = Nnue { features: Squares(game), network: self.network.clone() };
        Finishing { net, terms: Handwritten::new(game) }
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_games::checkers::FAMILY;

    use super::*;

    #[test]
    fn every_shipped_net_is_for_its_variant_and_follows_a_game() {
        for (variant, net) in &SHIPPED {
            assert_eq!(net.check(&variant.rules()), Ok(()));
            let start = (FAMILY.open)(&variant.rules().settings(), None).unwrap();
            with_checkers!(net.rules, game => {
                net.evaluator(game).net.assert_that_updated_accumulators_equal_fresh_ones(&*start);
            });
        }
    }
}
