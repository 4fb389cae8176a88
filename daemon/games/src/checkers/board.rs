//! The geometry of a draughts board, which no rule of play is part of.
//!
//! Bits follow the square numbers, with one unused bit after every second row. Every diagonal step is then a shift by n
//! or n + 1, and one that would leave the board at its side lands on an unused bit. For order 2:
//!
//! ```text
//! squares   . 1 . 2      bits   . 0 . 1
//!           3 . 4 .             2 . 3 .  (4)
//!           . 5 . 6             . 5 . 6
//!           7 . 8 .             7 . 8 .
//! ```

use super::Word;
use crate::Color;

/// Down the board to the left and to the right, and then the opposites of those.
pub(super) const DIRECTIONS: [usize; 4] = [0, 1, 2, 3];

#[inline(always)]
pub(super) fn opposite(direction: usize) -> usize {
    direction ^ 2
}

/// Rows and columns count from 0 at the top left, where Black starts.
pub trait Board: Copy + Send + Sync + 'static {
    type Word: Word;

    /// Whether this is [`Standard`].
    const IS_STANDARD: bool = false;

    fn order(self) -> u32;

    /// Every dark square.
    fn squares(self) -> Self::Word;

    /// The top and the bottom row.
    fn end_rows(self) -> Self::Word;

    /// The squares along a side.
    #[inline(always)]
    fn size(self) -> u32 {
        2 * self.order()
    }

    /// The shifts of a step down the board, to the left and to the right.
    #[inline(always)]
    fn steps(self) -> [u32; 2] {
        [self.order(), self.order() + 1]
    }

    /// The squares one step on in one of the four directions, with unused bits for those that leave the board.
    #[inline(always)]
    fn step(self, squares: Self::Word, direction: usize) -> Self::Word {
        let shift = self.order() + direction as u32 % 2;
        if direction < 2 { squares << shift } else { squares >> shift }
    }

    /// Whether a bit is on the row where a colour's men are crowned.
    #[inline(always)]
    fn is_far_row(self, color: Color, bit: u32) -> bool {
        if color == Color::Black { bit + 1 >= self.square_count() } else { bit < self.order() }
    }

    fn square_count(self) -> u32 {
        self.order() * self.size()
    }

    fn men_per_side(self) -> u32 {
        self.order() * (self.order() - 1)
    }

    /// The number of a bit, counted along the rows.
    fn number(self, bit: u32) -> u32 {
        bit - bit / (self.size() + 1) + 1
    }

    fn numbered(self, number: u32) -> Option<u32> {
        (1..=self.square_count()).contains(&number).then(|| number - 1 + (number - 1) / self.size())
    }

    /// The row and column of a bit.
    fn place(self, bit: u32) -> (u32, u32) {
        let index = self.number(bit) - 1;
        let row = index / self.order();
        (row, 2 * (index % self.order()) + 1 - row % 2)
    }

    /// The bit of a dark square.
    fn at(self, row: u32, column: u32) -> Option<u32> {
        let dark = row < self.size() && column < self.size() && (row + column) % 2 == 1;
        dark.then(|| self.numbered(row * self.order() + column / 2 + 1))?
    }

    /// The squares whose row and column pass the test.
    fn mask(self, test: impl Fn(u32, u32) -> bool) -> Self::Word {
        let bits = (1..=self.square_count()).filter_map(|number| self.numbered(number));
        bits.fold(Self::Word::EMPTY, |mask, bit| {
            let (row, column) = self.place(bit);
            if test(row, column) { mask | Self::Word::bit(bit) } else { mask }
        })
    }
}

/// The 8x8 board, whose masks and shifts are constants. Only English checkers is played on it, so that its rules are
/// constants too.
#[derive(Clone, Copy, Debug)]
pub struct Standard;

impl Board for Standard {
    type Word = u64;

    const IS_STANDARD: bool = true;

    #[inline(always)]
    fn order(self) -> u32 {
        4
    }

    #[inline(always)]
    fn squares(self) -> u64 {
        0xff | 0xff << 9 | 0xff << 18 | 0xff << 27
    }

    #[inline(always)]
    fn end_rows(self) -> u64 {
        0xf | 0xf << 31
    }
}

/// A board of any order whose bits fit into `W`.
#[derive(Clone, Copy, Debug)]
pub struct Custom<W> {
    order: u32,
    squares: W,
    end_rows: W,
}

impl<W: Word> Custom<W> {
    pub fn new(order: u32) -> Self {
        let bare = Self { order, squares: W::EMPTY, end_rows: W::EMPTY };
        let end_rows = bare.mask(|row, _| row == 0 || row == bare.size() - 1);
        Self { order, squares: bare.mask(|_, _| true), end_rows }
    }
}

impl<W: Word> Board for Custom<W> {
    type Word = W;

    #[inline(always)]
    fn order(self) -> u32 {
        self.order
    }

    #[inline(always)]
    fn squares(self) -> W {
        self.squares
    }

    #[inline(always)]
    fn end_rows(self) -> W {
        self.end_rows
    }
}
