use super::{Duell, Position, square::FILES};
use crate::{Color, Numbers, numbers::sign};

/// What stands for a king's top face.
const KING: u8 = 7;

impl Numbers for Duell {
    /// For a1, b1 and so on, the top, south and east faces.
    fn numbers(&self, position: &Position, numbers: &mut Vec<i32>) {
        let first = numbers.len();
        numbers.resize(first + 3 * usize::from(FILES * self.ranks()), 0);
        for color in Color::BOTH {
            for piece in position.pieces(color) {
                let (square, faces) = (piece.square(), piece.faces());
                let shown = [if faces.is_king() { KING } else { faces.top() }, faces.south(), faces.east()];
                let at = first + 3 * usize::from(FILES * square.rank() + square.file());
                numbers[at..at + 3].copy_from_slice(&shown.map(|face| sign(color) * i32::from(face)));
            }
        }
    }
}
