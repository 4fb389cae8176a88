//! A net at work in the search.

use std::{array, sync::Arc};

use spielwerk_games::{cpu::accelerated, options::settings};

use super::{
    Inputs, PLACES, Quantised,
    head::{OUTPUT_ONE, UNIT_ONE},
    parameters::Column,
};
use crate::{
    Evaluation,
    alphabeta::{Knowledge, Position, Score},
    bot::terms_by_color,
};

pub(crate) struct Learned<I, const SUMS: usize> {
    pub(crate) inputs: I,
    pub(crate) net: Arc<Quantised<SUMS>>,
}

/// The sums of the position that was last evaluated. The next one is as a rule a few moves from it, so only their
/// difference is added, and nodes that are never evaluated cost nothing.
#[derive(Clone, Copy)]
pub(crate) struct Running<S, const SUMS: usize> {
    sums: Column<SUMS>,
    seen: S,
}

impl<I: Inputs, const SUMS: usize> Knowledge for Learned<I, SUMS> {
    type Game = I::Game;
    type Scratch = [Running<I::Seen, SUMS>; PLACES];

    const UNIT: Score = 100;
    const SELECTIVE: bool = true;

    #[inline(always)]
    fn game(&self) -> &I::Game {
        self.inputs.game()
    }

    fn scratch(&self) -> Self::Scratch {
        array::from_fn(|_| Running { sums: self.net.biases, seen: I::Seen::default() })
    }

    #[inline(always)]
    fn evaluate(&self, scratch: &mut Self::Scratch, position: &Position<Self>) -> Score {
        accelerated(
            #[inline(always)]
            || {
                let (inputs, columns) = (&self.inputs, &self.net.columns[..]);
                let Running { sums, seen } = &mut scratch[inputs.place(position) % PLACES];
                let mut running = sums.0;
                inputs.update(
                    seen,
                    position,
                    #[inline(always)]
                    |off, on| {
                        for ((sum, off), on) in running.iter_mut().zip(&columns[off].0).zip(&columns[on].0) {
                            *sum = sum.wrapping_sub(*off).wrapping_add(*on);
                        }
                    },
                );
                sums.0 = running;
                let odds = i64::from(self.net.heads[inputs.head(position)].odds(&running));
                inputs.material(position)
                    + (odds * i64::from(inputs.scale()) / i64::from(UNIT_ONE * OUTPUT_ONE)) as Score
            },
        )
    }

    fn explain(&self, position: &Position<Self>) -> Evaluation {
        let (score, material) = (self.evaluate(&mut self.scratch(), position), self.inputs.material(position));
        let in_pieces = |score| f64::from(score) / f64::from(Self::UNIT);
        let mut terms = terms_by_color(|color| self.inputs.pieces(position, color));
        terms.extend(settings([("material", in_pieces(material).into()), ("net", in_pieces(score - material).into())]));
        Evaluation { score: in_pieces(score), terms }
    }
}

#[cfg(test)]
impl<I: Inputs, const SUMS: usize> Learned<I, SUMS> {
    pub(crate) fn assert_that_running_sums_are_fresh_ones(&self, start: &dyn spielwerk_games::Table) {
        let (mut scratch, mut rng) = (self.scratch(), spielwerk_games::Rng::new(1, 0));
        for _ in 0..20 {
            let mut table = start.duplicate();
            while table.outcome().is_none() {
                table.play(table.random_move(&mut rng)).unwrap();
                let position = table.typed::<I::Game>().current();
                assert_eq!(self.evaluate(&mut scratch, position), self.evaluate(&mut self.scratch(), position));
            }
        }
    }
}
