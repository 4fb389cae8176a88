//! Where a position's value lies.

use std::ops::RangeInclusive;

use spielwerk_games::{
    Color,
    checkers::{Board, Checkers, Custom, Rules, Variant, Word},
};

/// The tables to this many pieces are one file, which for English checkers is part of the binary.
pub const BUILT_IN: u32 = 4;
pub const MAX_PIECES: u32 = 6;

const KINDS: usize = MAX_PIECES as usize;

/// The pieces of the positions in the file that is named for this many.
pub(super) fn pieces_of_level(pieces: u32) -> RangeInclusive<u32> {
    if pieces == BUILT_IN { 2..=pieces } else { pieces..=pieces }
}

/// The ways to choose the second index's number of things from the first's.
static CHOICES: [[u32; 8]; 64] = {
    let mut choices = [[0; 8]; 64];
    let mut from = 0;
    while from < 64 {
        choices[from][0] = 1;
        let mut taken = 1;
        while from > 0 && taken < 8 {
            choices[from][taken] = choices[from - 1][taken - 1] + choices[from - 1][taken];
            taken += 1;
        }
        from += 1;
    }
    choices
};

#[inline(always)]
fn choices(from: u32, taken: u32) -> usize {
    CHOICES[from as usize % 64][taken as usize % 8] as usize
}

/// The number of a set among all sets of its size within `allowed`.
#[inline(always)]
fn rank(set: u64, allowed: u64) -> usize {
    let mut rank = 0;
    for (taken, bit) in (1..).zip(set.bits()) {
        rank += choices((allowed & ((1 << bit) - 1)).count_ones(), taken);
    }
    rank
}

/// Appends `chosen` with each set of `size` squares within `allowed`, in the order of their [`rank`].
pub(super) fn subsets(allowed: u64, size: u32, chosen: u64, sets: &mut Vec<u64>) {
    if size == 0 {
        return sets.push(chosen);
    }
    for highest in allowed.bits() {
        subsets(allowed & ((1 << highest) - 1), size - 1, chosen | 1 << highest, sets);
    }
}

/// A position with the board turned so that the mover is Black.
#[derive(Clone, Copy)]
pub(super) struct Pieces {
    pub(super) own: u64,
    pub(super) foe: u64,
    pub(super) kings: u64,
}

impl Pieces {
    #[inline(always)]
    pub(super) fn material(self) -> Material {
        let count = |side: u64| [(side & !self.kings).count_ones(), (side & self.kings).count_ones()];
        let ([men, kings], [foe_men, foe_kings]) = (count(self.own), count(self.foe));
        Material { men, kings, foe_men, foe_kings }
    }
}

/// The mover's and the other side's. Each has a piece at least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Material {
    pub(super) men: u32,
    pub(super) kings: u32,
    pub(super) foe_men: u32,
    pub(super) foe_kings: u32,
}

impl Material {
    pub(super) const NUMBERS: usize = KINDS.pow(4);

    /// All materials of so many pieces, each after those that a capture or a crowning leads to.
    pub(super) fn all(pieces: RangeInclusive<u32>) -> Vec<Self> {
        let digit = |number: usize, place: u32| (number / KINDS.pow(place) % KINDS) as u32;
        let numbered = |n| Self { men: digit(n, 3), kings: digit(n, 2), foe_men: digit(n, 1), foe_kings: digit(n, 0) };
        let mut all: Vec<Self> = (0..Self::NUMBERS).map(numbered).collect();
        all.retain(|it| it.own() > 0 && it.reversed().own() > 0 && pieces.contains(&(it.own() + it.reversed().own())));
        all.sort_by_key(|it| (it.own() + it.reversed().own(), it.men + it.foe_men));
        all
    }

    /// The same materials, each with its reverse if that is another. The two lead to each other, and are solved as one.
    pub(super) fn pairs(pieces: RangeInclusive<u32>) -> Vec<Vec<Self>> {
        let firsts = Self::all(pieces).into_iter().filter(|it| it.number() <= it.reversed().number());
        firsts.map(|it| if it == it.reversed() { vec![it] } else { vec![it, it.reversed()] }).collect()
    }

    #[inline(always)]
    pub(super) fn number(self) -> usize {
        [self.men, self.kings, self.foe_men, self.foe_kings]
            .into_iter()
            .fold(0, |sum, count| sum * KINDS + count as usize)
    }

    /// With the other side to move.
    pub(super) fn reversed(self) -> Self {
        Self { men: self.foe_men, kings: self.foe_kings, foe_men: self.men, foe_kings: self.kings }
    }

    fn own(self) -> u32 {
        self.men + self.kings
    }
}

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub(super) variant: Variant,
    pub(super) board: Custom<u64>,
    /// Where a man of Black's and one of White's can stand.
    pub(super) black_men: u64,
    pub(super) white_men: u64,
}

impl Geometry {
    pub(super) fn new(variant: Variant, order: u32) -> Self {
        let board = Custom::new(order);
        Self {
            variant,
            board,
            black_men: board.mask(|row, _| row < board.size() - 1),
            white_men: board.mask(|row, _| row > 0),
        }
    }

    pub(super) fn game(&self) -> Checkers<Custom<u64>> {
        Checkers::custom(Rules { order: self.board.order(), ..self.variant.rules() })
    }

    /// The fewest plies in which an ending must be won, if the variant has such endings.
    #[inline(always)]
    pub(super) fn shortest_ending(&self) -> Option<u8> {
        (self.variant == Variant::International).then_some(10)
    }

    /// The same squares from the other side of the board.
    #[inline(always)]
    pub(super) fn turned(&self, squares: u64) -> u64 {
        squares.reverse_bits() >> self.board.squares().leading_zeros()
    }

    #[inline(always)]
    pub(super) fn seen_by(&self, mover: Color, Pieces { own, foe, kings }: Pieces) -> Pieces {
        match mover {
            Color::Black => Pieces { own, foe, kings },
            Color::White => Pieces { own: self.turned(own), foe: self.turned(foe), kings: self.turned(kings) },
        }
    }

    /// The values of a material, with gaps where two men would share a square.
    pub(super) fn size(&self, material: Material) -> usize {
        let (squares, free) =
            (self.black_men.count_ones(), self.board.square_count() - material.men - material.foe_men);
        let kings = choices(free, material.kings) * choices(free - material.kings, material.foe_kings);
        choices(squares, material.men) * choices(squares, material.foe_men) * kings
    }

    /// By the men first, so that the positions which king moves connect lie together.
    #[inline(always)]
    pub(super) fn index(&self, Pieces { own, foe, kings }: Pieces) -> usize {
        let (men, foe_men) = (own & !kings, foe & !kings);
        let foe_placings = choices(self.white_men.count_ones(), foe_men.count_ones());
        let by_men = rank(men, self.black_men) * foe_placings + rank(foe_men, self.white_men);
        let (by_kings, placings) = place_kings(own & kings, foe & kings, self.board.squares() & !(men | foe_men));
        by_men * placings + by_kings
    }
}

/// The number of this placing of two sides' kings on the free squares, and how many there are.
#[inline(always)]
pub(super) fn place_kings(first: u64, second: u64, free: u64) -> (usize, usize) {
    let seconds = choices((free & !first).count_ones(), second.count_ones());
    (
        rank(first, free) * seconds + rank(second, free & !first),
        choices(free.count_ones(), first.count_ones()) * seconds,
    )
}
