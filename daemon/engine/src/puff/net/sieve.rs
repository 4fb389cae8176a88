//! The sieve as it plays. It sees only stones, so all inputs of a stack are added up beforehand.

use spielwerk_games::puff::{Position, STONES};

use super::{Accumulator, INPUTS, Inputs, Net, Row, SIEVE, UNIT_SCALE, Vectors, WEIGHT_SCALE, inputs::POINTS, widest};

type Sums = Row<i16, SIEVE>;

/// Each side's two [words](spielwerk_games::puff::Stones::words), with whether it has had its first double behind the bar.
type Stacks = [u64; 4];
const HAD_DOUBLE: usize = POINTS;
const HEIGHTS: usize = STONES as usize + 1;

pub(in crate::puff) struct Sieve {
    /// The sums of a board with one stack, by its height and its place: its lowest bit in a word, plus the word's number.
    stacks: Vec<[Sums; HEIGHTS]>,
    output: Sums,
}

/// The stacks that a sieve saw last, and their sums.
pub(in crate::puff) struct Sifting {
    stacks: Stacks,
    sums: Sums,
}

impl Sieve {
    pub(super) fn new(net: &Net) -> Self {
        let mut accumulator = Accumulator::default();
        let mut alone = |place: usize, height: usize| {
            let (side, point) = (place % 4 / 2, 16 * (place % 2) + place / 4);
            let (mut counts, mut had_double) = ([[0; 32]; 2], [false; 2]);
            counts[side][point] = if point < POINTS { height as u8 } else { 0 };
            had_double[side] = point == HAD_DOUBLE && height > 0;
            widest(|vectors| net.guess(vectors, &mut accumulator, &Inputs::of_counts(counts.each_ref(), had_double)));
            accumulator.sums
        };
        let stacks = (0..64).map(|place| std::array::from_fn(|height| alone(place, height))).collect();
        Self { stacks, output: net.layers.sieve[INPUTS] }
    }

    pub(in crate::puff) fn empty_board(&self) -> Sifting {
        Sifting { stacks: [0; 4], sums: self.stacks[0][0] }
    }

    /// The viewer's points, exactly as [`Net::guess`] has them.
    #[inline(always)]
    pub(in crate::puff) fn guess(&self, vectors: Vectors, sifting: &mut Sifting, position: &Position) -> f32 {
        let (board, had_double) = (position.board(), position.has_had_double());
        let ([own, other], flag) = ([board.own.words(), board.other.words()], 1 << (4 * (HAD_DOUBLE % 16)));
        let [own_flag, other_flag] = had_double.map(|had| flag * u64::from(had));
        let stacks = [own[0], own[1] | own_flag, other[0], other[1] | other_flag];
        let (mut changed, mut sums) = (0, sifting.sums);
        for (word, (old, new)) in sifting.stacks.iter().zip(stacks).enumerate() {
            let pairs = (old ^ new) | (old ^ new) >> 2;
            changed |= ((pairs | pairs >> 1) & 0x1111_1111_1111_1111) << word;
        }
        while changed != 0 {
            let place = changed.trailing_zeros() as usize;
            let row = |stacks: &Stacks| &self.stacks[place][(stacks[place % 4] >> (place & !3)) as usize % HEIGHTS].0;
            for ((sum, old), new) in sums.0.iter_mut().zip(row(&sifting.stacks)).zip(row(&stacks)) {
                *sum = sum.wrapping_sub(*old).wrapping_add(*new);
            }
            changed &= changed - 1;
        }
        (sifting.stacks, sifting.sums) = (stacks, sums);
        points(vectors, &sums, &self.output)
    }
}

#[inline(always)]
pub(super) fn points(vectors: Vectors, sums: &Sums, output: &Sums) -> f32 {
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
        let (mut layers, mut rng) = (crate::puff::net::Layers::default(), Rng::new(1, 0));
        layers.sieve.iter_mut().for_each(|row| row.0.fill_with(|| rng.below(8000) as i16 - 4000));
        let net = Net::new(layers);
        let (sieve, mut table) = (Sieve::new(&net), (PUFF.open)(&Default::default(), None).unwrap());
        let mut sifting = sieve.empty_board();
        while table.outcome().is_none() {
            table.play(table.random_move(&mut rng)).unwrap();
            let position = table.typed::<Puff>().current();
            widest(|vectors| {
                let afresh = net.guess(vectors, &mut Accumulator::default(), &Inputs::of_stones(position));
                assert_eq!(sieve.guess(vectors, &mut sifting, position), afresh, "{position:?}");
            });
        }
    }
}
