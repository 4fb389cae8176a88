//! An NNUE at work in the search.

use std::sync::Arc;

use spielwerk_games::{cpu::vectorised, options::settings};

use super::{
    architecture::{OUTPUT_ONE, UNIT_ONE},
    features::{ACCUMULATORS, FeatureSet, Move, Position},
    network::Network,
    transformer::{Accumulator, Transformer, View},
};
use crate::{
    Evaluation,
    alphabeta::{Evaluator, Prior, Score},
    bot::terms_by_color,
};

pub(crate) struct Nnue<F, const WIDTH: usize> {
    pub(crate) features: F,
    pub(crate) network: Arc<Network<WIDTH>>,
}

impl<F: FeatureSet, const WIDTH: usize> Nnue<F, WIDTH> {
    #[inline(always)]
    fn view<'a>(&'a self, position: &'a Position<F>) -> View<'a, F> {
        let features = &self.features;
        let tallies = self.network.first_tally.map(
            #[inline(always)]
            |first| (features.tallies(position), first),
        );
        View { features, position, tallies }
    }
}

impl<F: FeatureSet, const WIDTH: usize> Evaluator<F::Game> for Nnue<F, WIDTH> {
    /// The value's accumulators, and the policy's.
    type Cache = [[Accumulator<F::Seen, WIDTH>; ACCUMULATORS]; 2];

    const UNIT: Score = 100;

    fn cache(&self) -> Self::Cache {
        let Network { transformer, policy, .. } = &*self.network;
        [transformer, policy.as_ref().map_or(transformer, |(own, _)| own)].map(Transformer::accumulators)
    }

    #[inline(always)]
    fn evaluate(&self, cache: &mut Self::Cache, position: &Position<F>) -> Score {
        vectorised(
            #[inline(always)]
            || {
                let (features, network) = (&self.features, &*self.network);
                let bucket = &network.output_buckets[features.output_bucket(position)];
                let mut units = network.transformer.accumulate(
                    &mut cache[0],
                    &self.view(position),
                    #[inline(always)]
                    |values| bucket.perspectives[0].add_to(bucket.biases, values),
                );
                if F::PERSPECTIVES > 1 && network.has_second_perspective {
                    units = network.transformer.accumulate(
                        &mut cache[0],
                        &self.view(&features.passed(position)),
                        #[inline(always)]
                        |values| bucket.perspectives[1].add_to(units, values),
                    );
                }
                let net =
                    i64::from(bucket.odds(units)) * i64::from(features.scale()) / i64::from(UNIT_ONE * OUTPUT_ONE);
                features.material(position) + net as Score
            },
        )
    }

    #[inline(always)]
    fn has_priors(&self, _: &Position<F>) -> bool {
        self.network.policy.is_some()
    }

    #[inline(always)]
    fn priors(&self, cache: &mut Self::Cache, position: &Position<F>, moves: &[Move<F>], priors: &mut [Prior]) {
        let Some((transformer, head)) = &self.network.policy else { return };
        vectorised(
            #[inline(always)]
            || {
                let kinds = moves.iter().map(
                    #[inline(always)]
                    |mv| self.features.move_kind(position, mv),
                );
                transformer.accumulate(
                    &mut cache[1],
                    &self.view(position),
                    #[inline(always)]
                    |values| head.rate(values, kinds, priors),
                );
            },
        );
    }

    fn explain(&self, position: &Position<F>) -> Evaluation {
        let (score, material) = (self.evaluate(&mut self.cache(), position), self.features.material(position));
        let in_pieces = |score| f64::from(score) / f64::from(Self::UNIT);
        let mut terms = terms_by_color(|color| self.features.pieces(position, color));
        terms.extend(settings([("material", in_pieces(material).into()), ("net", in_pieces(score - material).into())]));
        Evaluation { score: in_pieces(score), terms }
    }
}

#[cfg(test)]
impl<F: FeatureSet<Game: spielwerk_games::Notation>, const WIDTH: usize> Nnue<F, WIDTH> {
    pub(crate) fn assert_that_updated_accumulators_equal_fresh_ones(&self, start: &dyn spielwerk_games::GameState) {
        let (mut cache, mut rng) = (self.cache(), spielwerk_games::Rng::new(1, 0));
        for _ in 0..20 {
            let mut state = start.duplicate();
            while state.outcome().is_none() {
                state.play(state.random_move(&mut rng)).unwrap();
                let position = state.typed::<F::Game>().current();
                assert_eq!(self.evaluate(&mut cache, position), self.evaluate(&mut self.cache(), position));
            }
        }
    }
}
