use super::{Board, Checkers, Word};
use crate::{Color, Numbers, numbers::sign};

impl<B: Board> Numbers for Checkers<B> {
    /// The dark squares in the order of their numbers: 1 for a man and 2 for a king.
    fn numbers(&self, position: &Self::Position, numbers: &mut Vec<i32>) {
        let (board, first) = (self.board(), numbers.len());
        numbers.resize(first + board.square_count() as usize, 0);
        for color in Color::BOTH {
            for bit in position.pieces(color).bits() {
                numbers[first + self.number(bit) as usize - 1] = sign(color) << u32::from(position.kings().has(bit));
            }
        }
    }
}
