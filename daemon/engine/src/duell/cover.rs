//! The squares that the dice cover, found for all of them at once by spreading bitboards a step at a time.

use std::hint::black_box;

use spielwerk_games::duell::Square;

/// Five ranks in the low word and four in the high one. Each has a spare bit, on which a step off its end lands.
pub(super) type Bitboard = u128;

const RANK: u32 = 10;
const RANKS_IN_WORD: u32 = 5;

/// A captured piece's square has no bit.
#[inline(always)]
pub(super) fn bit(square: Square) -> Bitboard {
    static BITS: [Bitboard; 256] = {
        let (mut bits, mut at) = ([0; 256], 0);
        while at < 81 {
            let (file, rank) = (at % 9, at / 9);
            let place = 64 * (rank / RANKS_IN_WORD) + RANK * (rank % RANKS_IN_WORD) + file;
            bits[Square::new(file as u8, rank as u8).index()] = 1 << place;
            at += 1;
        }
        bits
    };
    BITS[square.index()]
}

/// Four bitboards side by side, as vector instructions want them.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Lanes {
    low: [u64; 4],
    high: [u64; 4],
}

impl Lanes {
    #[inline(always)]
    fn each(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let mut joined = Self::default();
        for lane in 0..4 {
            joined.low[lane] = join(self.low[lane], other.low[lane]);
            joined.high[lane] = join(self.high[lane], other.high[lane]);
        }
        joined
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.each(other, |one, other| one | other)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.each(other, |one, other| one & other)
    }

    /// A step north, south, east or west, which may leave bits off the board.
    #[inline(always)]
    fn step(self, direction: usize) -> Self {
        const CARRY: u32 = RANK * (RANKS_IN_WORD - 1);
        let mut moved = Self::default();
        for lane in 0..4 {
            let (low, high) = (self.low[lane], self.high[lane]);
            (moved.low[lane], moved.high[lane]) = match direction {
                0 => (low << RANK, high << RANK | low >> CARRY),
                1 => (low >> RANK | high << CARRY, high >> RANK),
                2 => (low << 1, high << 1),
                _ => (low >> 1, high >> 1),
            };
        }
        moved
    }
}

/// Four sets of routes, which pass only empty squares and turn once at most. All take their last step together.
#[derive(Default)]
pub(super) struct Spread {
    /// By the length of their routes.
    starts: [Lanes; 8],
    /// After each step.
    ends: [Lanes; 6],
}

impl Spread {
    #[inline(always)]
    pub(super) fn start(&mut self, set: usize, squares: Bitboard, length: usize) {
        self.starts[length].low[set] |= squares as u64;
        self.starts[length].high[set] |= (squares >> 64) as u64;
    }

    #[inline(always)]
    pub(super) fn run(&mut self, empty: Bitboard) {
        // Seeing where the words come from and go to, the compiler would move them between registers one by one.
        let (this, empty) = (black_box(self), Lanes { low: [empty as u64; 4], high: [(empty >> 64) as u64; 4] });
        // For each direction, the routes that have gone straight so far, and all that go that way now.
        let (mut straight, mut all) = ([Lanes::default(); 4], [Lanes::default(); 4]);
        for step in 0..6 {
            let (starts, mut ends) = (this.starts[6 - step], Lanes::default());
            let turning = [straight[2].or(straight[3]).or(starts), straight[0].or(straight[1]).or(starts)];
            for direction in 0..4 {
                let reached = all[direction].or(turning[direction / 2]).step(direction);
                ends = ends.or(reached);
                all[direction] = reached.and(empty);
                straight[direction] = straight[direction].or(starts).step(direction).and(empty);
            }
            this.ends[step] = ends;
        }
        black_box(this);
    }

    /// Where a set's routes have come to after so many of the six steps. Some bits may be off the board.
    #[inline(always)]
    pub(super) fn ends(&self, set: usize, steps: usize) -> Bitboard {
        let Lanes { low, high } = &self.ends[steps - 1];
        Bitboard::from(high[set]) << 64 | Bitboard::from(low[set])
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_games::{
        Color, Rng,
        duell::{Duell, FAMILY},
        options::settings,
    };

    use super::*;

    #[test]
    fn the_spread_covers_what_the_routes_of_single_dice_do() {
        for ranks in [8, 9] {
            let (mut state, mut rng) =
                ((FAMILY.open)(&settings([("ranks", ranks.into())]), None).unwrap(), Rng::new(1, 0));
            let squares = Vec::from_iter((0..9).flat_map(|file| (0..ranks).map(move |rank| Square::new(file, rank))));
            for _ in 0..300 {
                if state.outcome().is_some() {
                    state.rewind(0);
                }
                state.play(state.random_move(&mut rng)).unwrap();
                let (game, position) = (state.typed::<Duell>().game(), state.typed::<Duell>().current());
                let (mut spread, mut empty) = (Spread::default(), squares.iter().copied().map(bit).sum());
                for color in Color::BOTH {
                    for piece in position.pieces(color) {
                        spread.start(color as usize, bit(piece.square()), piece.faces().top().into());
                        empty ^= bit(piece.square());
                    }
                }
                spread.run(empty);
                for (color, &square) in
                    Color::BOTH.into_iter().flat_map(|color| squares.iter().map(move |it| (color, it)))
                {
                    let is_covered = spread.ends(color as usize, 6) & bit(square) != 0;
                    assert_eq!(is_covered, game.covers(position, color, square), "{square} in {}", state.position());
                }
            }
        }
    }
}
