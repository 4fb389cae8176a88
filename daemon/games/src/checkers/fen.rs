//! Positions as PDN FEN, such as `B:W21,22,K30:B1,2,K9`.

use super::{Board, Checkers, Position, Word};
use crate::{Color, fen, text::excerpt};

pub(super) fn write<B: Board>(game: &Checkers<B>, position: &Position<B::Word>) -> String {
    let item = |bit| {
        let mut item = String::from(if position.kings.has(bit) { "K" } else { "" });
        game.write_square(&mut item, bit);
        item
    };
    fen::write(position.side, |color| game.in_order(position.pieces(color)).into_iter().map(item))
}

/// A man on its crowning row is an error, unless there is a list of `warnings`: then it is a king.
pub(super) fn read<B: Board>(
    game: &Checkers<B>,
    text: &str,
    mut warnings: Option<&mut Vec<String>>,
) -> Result<Position<B::Word>, String> {
    let fields = fen::Fields::read(text, "B:W21,22,K30:B1,2,K9")?;
    let mut position = Position::new(fields.side, B::Word::EMPTY, B::Word::EMPTY, B::Word::EMPTY);
    for (color, item) in fields.items() {
        let (king, bits) = read_item(game, item)?;
        for bit in bits {
            let is_uncrowned = !king && game.board().is_far_row(color, bit);
            if is_uncrowned {
                let name = game.square_name(bit);
                let fault = format!("{color}'s man on {name} is on its crowning row");
                let warnings = warnings.as_mut().ok_or_else(|| format!("{fault}; a king is written K{name}"))?;
                warnings.push(format!("{fault}, and is read as a king"));
            }
            if (position.own | position.foe).has(bit) {
                return Err(format!("square {} is given twice", game.square_name(bit)));
            }
            put(&mut position, color, king || is_uncrowned, B::Word::bit(bit));
        }
    }
    for color in Color::BOTH {
        let (count, most) = (position.pieces(color).count(), game.board().men_per_side());
        if count > most {
            return Err(format!("{color} has {count} pieces, but a side has {most} at most on this board"));
        }
    }
    Ok(position)
}

/// One square or a range of them, and whether kings stand there.
fn read_item<B: Board>(game: &Checkers<B>, item: &str) -> Result<(bool, Vec<u32>), String> {
    // From order 6 on there is a file k, so a small `k7` is a square there and not a king.
    let names_file_k =
        game.board().size() > 10 && item.starts_with('k') && item[1..].starts_with(|c: char| c.is_ascii_digit());
    let bare = item.strip_prefix(['K', 'k']).filter(|_| !names_file_k);
    let squares = bare.unwrap_or(item);
    let (first, last) = squares.split_once('-').unwrap_or((squares, squares));
    let (first, last) = (game.number(game.read_square(first)?), game.number(game.read_square(last)?));
    if first > last {
        return Err(format!("the range {} runs backwards", excerpt(squares)));
    }
    Ok((bare.is_some(), (first..=last).filter_map(|number| game.numbered(number)).collect()))
}

fn put<W: Word>(position: &mut Position<W>, color: Color, king: bool, piece: W) {
    if king {
        position.kings = position.kings | piece;
    }
    let pieces = if color == position.side { &mut position.own } else { &mut position.foe };
    *pieces = *pieces | piece;
}
