//! Pictures of a position, with Black at the top.

use super::{Board, Checkers, Position, Word};
use crate::{Color, Picture, svg::Svg};

/// 0 is empty, 1 and 2 are Black's men and kings, and White's are negative.
pub(super) fn matrix<B: Board>(game: &Checkers<B>, position: &Position<B::Word>) -> Vec<Vec<i8>> {
    let cell = |bit| {
        let sign = i8::from(position.pieces(Color::Black).has(bit)) - i8::from(position.pieces(Color::White).has(bit));
        sign * (1 + i8::from(position.kings.has(bit)))
    };
    let size = game.board().size();
    (0..size).map(|row| (0..size).map(|column| game.shown_at(row, column).map_or(0, cell)).collect()).collect()
}

/// Men are `b` and `w`, kings `B` and `W`, and each row ends with its square numbers or its rank.
pub(super) fn text<B: Board>(game: &Checkers<B>, position: &Position<B::Word>) -> String {
    let board = game.board();
    let border = format!("+{}-+\n", "--".repeat(board.size() as usize));
    let mut text = border.clone();
    for (row, cells) in (0..).zip(matrix(game, position)) {
        text.push('|');
        for (column, cell) in (0..).zip(cells) {
            let symbol = game.shown_at(row, column).map_or(' ', |_| ['W', 'w', '.', 'b', 'B'][(cell + 2) as usize]);
            text.extend([' ', symbol]);
        }
        text += &match game.rules.algebraic {
            true => format!(" | {}\n", board.size() - row),
            false => format!(" | {}-{}\n", row * board.order() + 1, (row + 1) * board.order()),
        };
    }
    text += &border;
    if game.rules.algebraic {
        text +=
            &format!(" {}\n", String::from_iter(('a'..='z').take(board.size() as usize).flat_map(|file| [' ', file])));
    }
    text
}

pub(super) fn draw<B: Board>(game: &Checkers<B>, position: &Position<B::Word>, picture: &mut Picture) {
    const CELL: usize = 56;
    let size = game.board().size() as usize * CELL;
    let corner = |bit| {
        let (row, column) = game.shown_place(bit);
        (column as usize * CELL, row as usize * CELL)
    };
    picture.begin((size, size), |svg| {
        svg.rect((0, 0), (size, size), "#ecdcb9");
        for bit in game.board().squares().bits() {
            let (x, y) = corner(bit);
            svg.rect((x, y), (CELL, CELL), "#5d8160");
            svg.label((x + 9, y + 7), 9, "#ecdcb9", game.square_name(bit));
        }
    });
    for (color, is_king) in Color::BOTH.into_iter().flat_map(|color| [(color, false), (color, true)]) {
        let pieces = position.pieces(color).bits().filter(|&bit| position.kings.has(bit) == is_king);
        let points = pieces.map(corner).map(|(x, y)| (x + 8, y + 10));
        picture.place((color, is_king), points, |svg| draw_piece(svg, color, is_king));
    }
}

fn draw_piece(svg: &mut Svg, color: Color, is_king: bool) {
    let [fill, rim] = [["#faf6ec", "#b3a98f"], ["#2b2724", "#6d645b"]][color as usize];
    svg.circle((20, 20), 20, fill, rim);
    svg.circle((20, 20), 14, fill, rim);
    if is_king {
        svg.element(r##"<path d="M12 26l-2-11 6 5 4-8 4 8 6-5-2 11z" fill="#d9a521"/>"##);
    }
}
