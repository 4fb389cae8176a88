//! Positions as PDN FEN, such as `B:W21,22,K30:B1,2,K9`, and the names of squares.

use super::{Board, Position, Word};
use crate::{Color, fen, text::excerpt};

pub(super) fn write<B: Board>(board: B, position: &Position<B::Word>) -> String {
    let item = |bit| format!("{}{}", if position.kings.has(bit) { "K" } else { "" }, board.number(bit));
    fen::write(position.side, |color| position.pieces(color).bits().map(item))
}

/// A man on its crowning row is an error, unless there is a list of `warnings`: then it is a king.
pub(super) fn read<B: Board>(
    board: B,
    text: &str,
    mut warnings: Option<&mut Vec<String>>,
) -> Result<Position<B::Word>, String> {
    let fields = fen::Fields::read(text, "B:W21,22,K30:B1,2,K9")?;
    let mut position = Position { own: B::Word::EMPTY, foe: B::Word::EMPTY, kings: B::Word::EMPTY, side: fields.side };
    for (color, item) in fields.items() {
        let (king, bits) = read_item(board, item)?;
        for bit in bits {
            let crowning_row = if color == Color::Black { board.size() - 1 } else { 0 };
            let is_uncrowned = !king && board.place(bit).0 == crowning_row;
            if is_uncrowned {
                let number = board.number(bit);
                let fault = format!("{color}'s man on {number} is on its crowning row");
                let warnings = warnings.as_mut().ok_or_else(|| format!("{fault}; a king is written K{number}"))?;
                warnings.push(format!("{fault}, and is read as a king"));
            }
            put(board, &mut position, color, king || is_uncrowned, bit)?;
        }
    }
    for color in Color::BOTH {
        let (count, most) = (position.pieces(color).count(), board.men_per_side());
        if count > most {
            return Err(format!("{color} has {count} pieces, but a side has {most} at most on this board"));
        }
    }
    Ok(position)
}

/// One square or a range of them, and whether kings stand there.
fn read_item<B: Board>(board: B, item: &str) -> Result<(bool, Vec<u32>), String> {
    // From order 6 on there is a file k, so a small `k7` is a square there and not a king.
    let names_file_k =
        board.size() > 10 && item.starts_with('k') && item[1..].starts_with(|c: char| c.is_ascii_digit());
    let bare = item.strip_prefix(['K', 'k']).filter(|_| !names_file_k);
    let squares = bare.unwrap_or(item);
    let (first, last) = squares.split_once('-').unwrap_or((squares, squares));
    let (first, last) = (read_square(board, first)?, read_square(board, last)?);
    if first > last {
        return Err(format!("the range {} runs backwards", excerpt(squares)));
    }
    Ok((bare.is_some(), (first..=last).filter(|&bit| board.squares().has(bit)).collect()))
}

fn put<B: Board>(board: B, position: &mut Position<B::Word>, color: Color, king: bool, bit: u32) -> Result<(), String> {
    let (number, piece) = (board.number(bit), B::Word::bit(bit));
    if (position.own | position.foe).has(bit) {
        return Err(format!("square {number} is given twice"));
    }
    if king {
        position.kings = position.kings | piece;
    }
    let pieces = if color == position.side { &mut position.own } else { &mut position.foe };
    *pieces = *pieces | piece;
    Ok(())
}

/// The bit of a square that is given by its number or algebraically, where a1 is White's lower left.
pub(super) fn read_square<B: Board>(board: B, name: &str) -> Result<u32, String> {
    let file = name.bytes().next().filter(u8::is_ascii_alphabetic).map(|file| file.to_ascii_lowercase() - b'a');
    let digits = &name[usize::from(file.is_some())..];
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("`{}` is not a square", excerpt(name)));
    }
    let (number, name) = (digits.parse().unwrap_or(u32::MAX), excerpt(name));
    match file.map(u32::from) {
        None => board
            .numbered(number)
            .ok_or_else(|| format!("square {name} is off the board, whose squares are 1 to {}", board.square_count())),
        Some(file) if file < board.size() && (1..=board.size()).contains(&number) => {
            board.at(board.size() - number, file).ok_or_else(|| format!("{name} is a light square"))
        }
        Some(_) => Err(format!("square {name} is off the board, which is {0}x{0}", board.size())),
    }
}
