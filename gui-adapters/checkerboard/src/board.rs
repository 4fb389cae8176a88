//! CheckerBoard's board, and positions as text.

use anyhow::{Context, Result, bail, ensure};

use crate::variant::Variant;

/// A piece is a colour plus a kind, and an empty square is 0.
pub(crate) const WHITE: i32 = 1;
pub(crate) const BLACK: i32 = 2;
const MAN: i32 = 4;
const KING: i32 = 8;
pub(crate) const SQUARES: std::ops::RangeInclusive<u8> = 1..=32;

/// By x, and then y.
pub(crate) type Board = [[i32; 8]; 8];

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Point {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position {
    /// By the square's number, so the first is not used.
    pieces: [i32; 33],
    mover: i32,
}

impl Position {
    pub(crate) fn of_board(board: &Board, mover: i32, variant: Variant) -> Result<Self> {
        ensure!(matches!(mover, WHITE | BLACK), "{mover} is no colour");
        let mut pieces = [0; 33];
        for square in SQUARES {
            let Point { x, y } = variant.point(square);
            let piece = board[x as usize][y as usize];
            let is_piece = matches!(piece & (WHITE | BLACK), WHITE | BLACK) && matches!(piece & !3, MAN | KING);
            ensure!(piece == 0 || is_piece, "square {square} holds {piece}, which is no piece");
            pieces[usize::from(square)] = piece;
        }
        Ok(Self { pieces, mover })
    }

    pub(crate) fn put_on(&self, board: &mut Board, variant: Variant) {
        for square in SQUARES {
            let Point { x, y } = variant.point(square);
            board[x as usize][y as usize] = self.piece(square);
        }
    }

    pub(crate) fn piece(&self, square: u8) -> i32 {
        self.pieces[usize::from(square)]
    }

    pub(crate) fn mover_has_pieces(&self) -> bool {
        self.pieces.iter().any(|piece| piece & self.mover != 0)
    }

    /// Reads a FEN as CheckerBoard or the session writes it.
    pub(crate) fn of_fen(fen: &str) -> Result<Self> {
        let colour = |letter: &str| match letter {
            "W" => Ok(WHITE),
            "B" => Ok(BLACK),
            _ => bail!("`{fen}` is no FEN"),
        };
        let mut parts = fen.split(':');
        let mut position = Self { pieces: [0; 33], mover: colour(parts.next().unwrap_or_default())? };
        for part in parts {
            let (letter, list) = part.split_at_checked(1).unwrap_or_default();
            let colour = colour(letter)?;
            for item in list.split(',').filter(|item| !item.is_empty()) {
                let (kind, name) = item.strip_prefix('K').map_or((MAN, item), |name| (KING, name));
                position.pieces[usize::from(square(name)?)] = colour | kind;
            }
        }
        Ok(position)
    }

    pub(crate) fn fen(&self) -> String {
        let list = |colour: i32| {
            let name = |square| format!("{}{square}", if self.piece(square) & KING == 0 { "" } else { "K" });
            Vec::from_iter(SQUARES.filter(|&square| self.piece(square) & colour != 0).map(name)).join(",")
        };
        format!("{}:W{}:B{}", if self.mover == WHITE { 'W' } else { 'B' }, list(WHITE), list(BLACK))
    }
}

/// Reads a square's number, or the name such as `c3` that it has in Russian and Brazilian draughts.
pub(crate) fn square(name: &str) -> Result<u8> {
    let number = match *name.as_bytes() {
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(4 * (b'8' - rank) + (file - b'a') / 2 + 1),
        _ => name.parse().ok(),
    };
    number.filter(|number| SQUARES.contains(number)).with_context(|| format!("`{name}` is no square"))
}
