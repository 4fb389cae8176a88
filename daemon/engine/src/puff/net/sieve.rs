//! The sieve as it plays. It sees only stones, so all inputs of a stack are added up beforehand.

use spielwerk_games::puff::{Position, STONES};

use super::{Accumulator, INPUTS, Inputs, Net, Row, SIEVE, UNIT_SCALE, Vectors, WEIGHT_SCALE, inputs::POINTS, widest};

type Sums = Row<i16, SIEVE>;

/// Each side's count of stones on each point, and behind those whether it has had its first double.
type Stacks = [[u8; 32]; 2];
const HAD_DOUBLE: usize = POINTS;
const HEIGHTS: usize = STONES as usize + 1;

pub(in crate::puff) struct Sieve {
    /// The sums of a board with one stack, by its place in [`Stacks`] and its height.
    stacks: Vec<[Sums; HEIGHTS]>,
    output: Sums,
}

/// The stacks that a sieve saw last, and their sums.
pub(in crate::puff) struct Sifting {
    stacks: [u8; 64],
    sums: Sums,
}

impl Sieve {
    pub(super) fn new(net: &Net) -> Self {
        let mut accumulator = Accumulator::default();
        let mut alone = |place: usize, height: usize| {
            let mut stacks = Stacks::default();
            let had_double = [0, 1].map(|side| place == 32 * side + HAD_DOUBLE && height > 0);
            stacks.as_flattened_mut()[place] = if place % 32 < POINTS { height as u8 } else { 0 };
            widest(|vectors| net.guess(vectors, &mut accumulator, &Inputs::of_counts(stacks.each_ref(), had_double)));
            accumulator.sums
        };
        let stacks = (0..64).map(|place| std::array::from_fn(|height| alone(place, height))).collect();
        Self { stacks, output: net.layers.sieve[INPUTS] }
    }

    pub(in crate::puff) fn empty_board(&self) -> Sifting {
        Sifting { stacks: [0; 64], sums: self.stacks[0][0] }
    }

    /// The viewer's points, exactly as [`Net::guess`] has them.
    #[inline(always)]
    pub(in crate::puff) fn guess(&self, vectors: Vectors, sifting: &mut Sifting, position: &Position) -> f32 {
        let (board, [own_double, other_double]) = (position.board(), position.has_had_double());
        let mut stacks: Stacks = [board.own.counts(), board.other.counts()];
        (stacks[0][HAD_DOUBLE], stacks[1][HAD_DOUBLE]) = (own_double.into(), other_double.into());
        let stacks: [u8; 64] = bytemuck::must_cast(stacks);
        let (mut changed, mut sums) = (vectors.differences(&sifting.stacks, &stacks), sifting.sums);
        while changed != 0 {
            let place = changed.trailing_zeros() as usize;
            let row = |height: u8| &self.stacks[place][usize::from(height) % HEIGHTS].0;
            for ((sum, old), new) in sums.0.iter_mut().zip(row(sifting.stacks[place])).zip(row(stacks[place])) {
                *sum = sum.wrapping_sub(*old).wrapping_add(*new);
            }
            changed &= changed - 1;
        }
        *sifting = Sifting { stacks, sums };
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
