//! Counting rows and other distances over a set of squares.

use spielwerk_games::{
    Color,
    checkers::{Board, Word},
};

/// Sums a small number over a set of squares, with one count for each of the number's bits.
pub(super) struct Planes<W>([W; 5]);

impl<W: Word> Planes<W> {
    /// `value` takes a row and a column, and stays below the board's size.
    pub(super) fn new(board: impl Board<Word = W>, value: impl Fn(u32, u32) -> u32) -> Self {
        Self([0, 1, 2, 3, 4].map(|bit| board.mask(|row, column| value(row, column) >> bit & 1 == 1)))
    }

    /// Each colour's rows from its own back row.
    pub(super) fn advance(board: impl Board<Word = W>) -> [Self; 2] {
        Color::BOTH.map(|color| Self::new(board, |row, _| rank(board, color, row)))
    }

    #[inline(always)]
    pub(super) fn sum(&self, board: impl Board, squares: W) -> i32 {
        let mut sum = 0;
        for bit in 0..=(board.size() - 1).ilog2().min(4) {
            sum += (self.0[bit as usize] & squares).count() << bit;
        }
        sum as i32
    }
}

/// A row or column as a colour sees it, from its own back row and its own right.
pub(super) fn rank(board: impl Board, color: Color, line: u32) -> u32 {
    if color == Color::Black { line } else { board.size() - 1 - line }
}
