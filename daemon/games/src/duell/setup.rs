//! Positions as text, such as `W:We1=K,h5=63:Be7=35,e8=K`.

use super::{
    Duell, Faces, Piece, Position, Square,
    position::{Army, MAX_DICE},
};
use crate::{Color, fen, text::excerpt};

pub(super) fn write(position: &Position) -> String {
    fen::write(position.side, |color| {
        let mut pieces: Vec<Piece> = position.pieces(color).collect();
        pieces.sort_unstable();
        pieces.into_iter().map(|piece| format!("{}={}", piece.square(), piece.faces()))
    })
}

pub(super) fn read(game: &Duell, text: &str) -> Result<Position, String> {
    let fields = fen::Fields::read(text, "W:We1=K,h5=63:Be7=35,e8=K")?;
    let mut position = Position { own: Army::EMPTY, foe: Army::EMPTY, side: fields.side };
    for (color, item) in fields.items() {
        let piece = read_piece(game, item)?;
        if position.at(piece.square()).is_some() {
            return Err(format!("square {} is given twice", piece.square()));
        }
        if piece.faces().is_king() && position.king(color).is_some() {
            return Err(format!("{color} has two kings"));
        }
        if !piece.faces().is_king() && position.dice(color).len() == MAX_DICE {
            return Err(format!("{color} has more than {MAX_DICE} dice"));
        }
        if color == position.side { &mut position.own } else { &mut position.foe }.add(piece);
    }
    match Color::BOTH.map(|color| game.victory(&position, color)) {
        [Some(white), Some(black)] => Err(format!("both sides have won: White by {white} and Black by {black}")),
        _ => Ok(position),
    }
}

fn read_piece(game: &Duell, item: &str) -> Result<Piece, String> {
    let malformed = || format!("`{}` is not a piece like h5=63 (top face, south face) or e1=K", excerpt(item));
    let (square, faces) = item.split_once('=').ok_or_else(malformed)?;
    let square = Square::read(square, game.ranks)?;
    let faces = match *faces.as_bytes() {
        [b'K' | b'k'] => Faces::KING,
        [top @ b'0'..=b'9', south @ b'0'..=b'9'] => {
            let (top, south) = (top - b'0', south - b'0');
            Faces::new(top, south).ok_or_else(|| {
                let cause = match () {
                    () if !(1..=6).contains(&top) || !(1..=6).contains(&south) => "a face is 1 to 6",
                    () if top == south => "these are equal faces",
                    () => "these are opposite faces",
                };
                format!("the die on {square} cannot show {top} on top and {south} to the south: {cause}")
            })?
        }
        _ => return Err(malformed()),
    };
    Ok(Piece::new(square, faces))
}
