//! Pictures of a position, with Black at the top.

use super::{Board, Position, Word};
use crate::{Color, svg::Svg};

/// 0 is empty, 1 and 2 are Black's men and kings, and White's are negative.
pub(super) fn matrix<B: Board>(board: B, position: &Position<B::Word>) -> Vec<Vec<i8>> {
    let cell = |bit| {
        let sign = i8::from(position.pieces(Color::Black).has(bit)) - i8::from(position.pieces(Color::White).has(bit));
        sign * (1 + i8::from(position.kings.has(bit)))
    };
    (0..board.size())
        .map(|row| (0..board.size()).map(|column| board.at(row, column).map_or(0, cell)).collect())
        .collect()
}

/// Men are `b` and `w`, kings `B` and `W`, and each row ends with its square numbers.
pub(super) fn text<B: Board>(board: B, position: &Position<B::Word>) -> String {
    let border = format!("+{}-+\n", "--".repeat(board.size() as usize));
    let mut text = border.clone();
    for (row, cells) in (0..).zip(matrix(board, position)) {
        text.push('|');
        for (column, cell) in (0..).zip(cells) {
            let symbol = board.at(row, column).map_or(' ', |_| ['W', 'w', '.', 'b', 'B'][(cell + 2) as usize]);
            text.extend([' ', symbol]);
        }
        text += &format!(" | {}-{}\n", row * board.order() + 1, (row + 1) * board.order());
    }
    text + &border
}

pub(super) fn svg<B: Board>(board: B, position: &Position<B::Word>) -> String {
    const CELL: usize = 56;
    let size = board.size() as usize * CELL;
    let mut svg = Svg::new(size, size);
    svg.rect((0, 0), (size, size), "#ecdcb9");
    for bit in board.squares().bits() {
        let (row, column) = board.place(bit);
        let (x, y) = (column as usize * CELL, row as usize * CELL);
        svg.rect((x, y), (CELL, CELL), "#5d8160");
        svg.label((x + 9, y + 7), 9, "#ecdcb9", board.number(bit));
        for (color, fill, rim) in [(Color::White, "#faf6ec", "#b3a98f"), (Color::Black, "#2b2724", "#6d645b")] {
            if position.pieces(color).has(bit) {
                let centre = (x + CELL / 2, y + CELL / 2 + 2);
                svg.circle(centre, 20, fill, rim);
                svg.circle(centre, 14, fill, rim);
                if position.kings.has(bit) {
                    let (x, y) = centre;
                    svg.element(format_args!(
                        r##"<path d="M{x} {y}m-8 6l-2-11 6 5 4-8 4 8 6-5-2 11z" fill="#d9a521"/>"##
                    ));
                }
            }
        }
    }
    svg.finish()
}
