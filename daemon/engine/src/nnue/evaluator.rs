//! An NNUE at work in the search.

use std::{array, sync::Arc};

use spielwerk_games::{cpu::vectorised, options::settings};

use super::{
    architecture::{OUTPUT_ONE, UNIT_ONE},
    features::{ACCUMULATORS, FeatureSet, Position},
    network::{Network, Row},
    tallies::Tallies,
};
use crate::{
    Evaluation,
    alphabeta::{Evaluator, Score},
    bot::terms_by_color,
};

pub(crate) struct Nnue<F, const WIDTH: usize> {
    pub(crate) features: F,
    pub(crate) network: Arc<Network<WIDTH>>,
}

/// The feature transformer's output for the position that was last evaluated. The next one is as a rule a few moves
/// from it, so only their difference is added, and nodes that are never evaluated cost nothing.
#[derive(Clone, Copy)]
pub(crate) struct Accumulator<S, const WIDTH: usize> {
    values: Row<WIDTH>,
    seen: (S, Tallies),
}

impl<F: FeatureSet, const WIDTH: usize> Nnue<F, WIDTH> {
    #[inline(always)]
    fn update(
        &self,
        seen: &mut (F::Seen, Tallies),
        tallies: Tallies,
        position: &Position<F>,
        mut swap: impl FnMut(usize, usize),
    ) {
        #[expect(clippy::redundant_closure, reason = "a call through `&mut` might not be inlined")]
        self.features.update(
            &mut seen.0,
            position,
            #[inline(always)]
            |off, on| swap(off, on),
        );
        if let Some(first) = self.network.first_tally {
            seen.1.update(tallies, first, swap);
        }
    }

    #[inline(always)]
    fn score(&self, accumulator: &[i16; WIDTH], position: &Position<F>) -> Score {
        let features = &self.features;
        let odds = i64::from(self.network.output_buckets[features.output_bucket(position)].odds(accumulator));
        features.material(position) + (odds * i64::from(features.scale()) / i64::from(UNIT_ONE * OUTPUT_ONE)) as Score
    }
}

impl<F: FeatureSet, const WIDTH: usize> Evaluator<F::Game> for Nnue<F, WIDTH> {
    type Cache = [Accumulator<F::Seen, WIDTH>; ACCUMULATORS];

    const UNIT: Score = 100;

    fn cache(&self) -> Self::Cache {
        array::from_fn(|_| Accumulator { values: self.network.biases, seen: Default::default() })
    }

    #[inline(always)]
    fn evaluate(&self, accumulators: &mut Self::Cache, position: &Position<F>) -> Score {
        vectorised(
            #[inline(always)]
            || {
                let (features, rows) = (&self.features, &self.network.feature_transformer[..]);
                let tallies =
                    if self.network.first_tally.is_some() { features.tallies(position) } else { Tallies::default() };
                let accumulator = &mut accumulators[features.accumulator(position) % ACCUMULATORS];
                #[cfg(target_feature = "simd128")]
                if spielwerk_games::cpu::has_simd128() {
                    // A copy would not fit into the registers.
                    let Accumulator { values, seen } = accumulator;
                    self.update(
                        seen,
                        tallies,
                        position,
                        #[inline(always)]
                        |off, on| super::simd128::swap(&mut values.0, &rows[off].0, &rows[on].0),
                    );
                    return self.score(&values.0, position);
                }
                let mut values = accumulator.values.0;
                self.update(
                    &mut accumulator.seen,
                    tallies,
                    position,
                    #[inline(always)]
                    |off, on| {
                        for ((value, off), on) in values.iter_mut().zip(&rows[off].0).zip(&rows[on].0) {
                            *value = value.wrapping_sub(*off).wrapping_add(*on);
                        }
                    },
                );
                accumulator.values.0 = values;
                self.score(&values, position)
            },
        )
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
