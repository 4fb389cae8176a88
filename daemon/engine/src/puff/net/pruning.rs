//! The pruning net as it plays. It sees only stones, so all inputs of a stack are added up beforehand.

use spielwerk_games::puff::{Position, STONES};

use super::{
    accumulator::Accumulator,
    inputs::{Inputs, POINTS},
    layers::{INPUTS, PRUNING, Row, UNIT_SCALE, WEIGHT_SCALE},
    simd::{Vectors, widest},
};

type Sums = Row<i16, PRUNING>;

/// Each side's two [words](spielwerk_games::puff::Stones::words), with whether it has had its first double behind the bar.
type Stacks = [u64; 4];
const HAD_DOUBLE: usize = POINTS;
const HEIGHTS: usize = STONES as usize + 1;

pub(in crate::puff) struct PruningNet {
    /// The sums of a board with one stack, by its height and its place: its lowest bit in a word, plus the word's number.
    stacks: Vec<[Sums; HEIGHTS]>,
    output: Sums,
}

/// The stacks that a pruning net saw last, and their sums.
pub(in crate::puff) struct PruningAccumulator {
    stacks: Stacks,
    sums: Sums,
}

impl PruningNet {
    pub(super) fn new(rows: &[Sums]) -> Self {
        let mut accumulator = Accumulator::default();
        let mut alone = |place: usize, height: usize| {
            let (side, point) = (place % 4 / 2, 16 * (place % 2) + place / 4);
            let (mut counts, mut had_double) = ([[0; 32]; 2], [false; 2]);
            counts[side][point] = if point < POINTS { height as u8 } else { 0 };
            had_double[side] = point == HAD_DOUBLE && height > 0;
            let inputs = Inputs::of_counts(counts.each_ref(), had_double);
            widest(|vectors| accumulator.update::<PRUNING>(vectors, rows, &inputs));
            accumulator.sums
        };
        let stacks = (0..64).map(|place| std::array::from_fn(|height| alone(place, height))).collect();
        Self { stacks, output: rows[INPUTS] }
    }

    pub(in crate::puff) fn empty_board(&self) -> PruningAccumulator {
        PruningAccumulator { stacks: [0; 4], sums: self.stacks[0][0] }
    }

    /// The viewer's points.
    #[inline(always)]
    pub(in crate::puff) fn guess(
        &self,
        vectors: Vectors,
        accumulator: &mut PruningAccumulator,
        position: &Position,
    ) -> f32 {
        let (board, had_double) = (position.board(), position.has_had_double());
        let ([own, other], flag) = ([board.own.words(), board.other.words()], 1 << (4 * (HAD_DOUBLE % 16)));
        let [own_flag, other_flag] = had_double.map(|had| flag * u64::from(had));
        let stacks = [own[0], own[1] | own_flag, other[0], other[1] | other_flag];
        let (mut changed, mut sums) = (0, accumulator.sums);
        for (word, (old, new)) in accumulator.stacks.iter().zip(stacks).enumerate() {
            let pairs = (old ^ new) | (old ^ new) >> 2;
            changed |= ((pairs | pairs >> 1) & 0x1111_1111_1111_1111) << word;
        }
        while changed != 0 {
            let place = changed.trailing_zeros() as usize;
            let row = |stacks: &Stacks| &self.stacks[place][(stacks[place % 4] >> (place & !3)) as usize % HEIGHTS].0;
            for ((sum, old), new) in sums.0.iter_mut().zip(row(&accumulator.stacks)).zip(row(&stacks)) {
                *sum = sum.wrapping_sub(*old).wrapping_add(*new);
            }
            changed &= changed - 1;
        }
        (accumulator.stacks, accumulator.sums) = (stacks, sums);
        points(vectors, &sums, &self.output)
    }
}

#[inline(always)]
fn points(vectors: Vectors, sums: &Sums, output: &Sums) -> f32 {
    vectors.output(&sums.0, &output.0) as f32 / (UNIT_SCALE * WEIGHT_SCALE)
}

#[cfg(test)]
mod tests {
    use spielwerk_games::{
        Rng,
        puff::{PUFF, Puff},
    };

    use super::*;

    #[test]
    fn whole_stacks_give_what_single_inputs_do() {
        let (mut layers, mut rng) = (crate::puff::net::Layers::<i16>::default(), Rng::new(1, 0));
        layers.pruning.iter_mut().for_each(|row| row.0.fill_with(|| rng.below(8000) as i16 - 4000));
        let (pruning, mut state) = (PruningNet::new(&layers.pruning), (PUFF.open)(&Default::default(), None).unwrap());
        let mut accumulator = pruning.empty_board();
        while state.outcome().is_none() {
            state.play(state.random_move(&mut rng)).unwrap();
            let position = state.typed::<Puff>().current();
            widest(|vectors| {
                let mut fresh = Accumulator::default();
                fresh.update::<PRUNING>(vectors, &layers.pruning, &Inputs::of_stones(position));
                let afresh = points(vectors, &fresh.sums, &layers.pruning[INPUTS]);
                assert_eq!(pruning.guess(vectors, &mut accumulator, position), afresh, "{position:?}");
            });
        }
    }
}
