//! Our boards, pieces and moves as XBoard sees them.
//!
//! XBoard lets White begin. So checkers in which Black begins is turned round, and its Black is XBoard's White.

use anyhow::Result;
use serde_json::Value;
use spielwerk_protocol::{Color, LegalMove, Shown};

use super::{
    hop::{Hop, Square},
    pieces::Piece,
};
use crate::{refusal::refuse, words::excerpt};

/// XBoard stalls on anything wider.
pub(super) const MAX_SIZE: usize = 14;
/// One of XBoard's moves removes no more pieces on its way.
const VICTIMS_A_HOP: usize = 2;

/// A position as XBoard has it.
#[derive(Clone, Debug)]
pub(super) struct Board {
    is_checkers: bool,
    is_turned: bool,
    /// Whether the top left square is dark, as in Italian draughts.
    is_mirrored: bool,
    pub(super) files: usize,
    pub(super) ranks: usize,
    /// Each piece, and whether it is of XBoard's White.
    pieces: Vec<(Square, Piece, bool)>,
}

impl Board {
    pub(super) fn of(shown: &Shown) -> Result<Self> {
        let rows: Vec<Vec<Value>> = serde_json::from_value(shown.board.clone())?;
        let (files, ranks) = (rows.first().map_or(0, Vec::len), rows.len());
        if files > MAX_SIZE {
            return Err(refuse(format!("XBoard shows boards up to {MAX_SIZE}x{MAX_SIZE}, not {files}x{ranks}")));
        }
        let has_rule = |name, value: &str| shown.state.rules.get(name).is_some_and(|it| it == value);
        let is_checkers = shown.state.game == "checkers";
        let (is_turned, is_mirrored) = (is_checkers && !has_rule("first", "white"), has_rule("variant", "italian"));
        let mut board = Self { is_checkers, is_turned, is_mirrored, files, ranks, pieces: Vec::new() };
        for (row, cells) in rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let (piece, is_white) = match cell.as_i64() {
                    Some(0) => continue,
                    Some(code) => (if code.abs() == 1 { Piece::Man } else { Piece::Crowned }, (code > 0) == is_turned),
                    None if cell.is_null() => continue,
                    None if cell["king"] == true => (Piece::King, cell["color"] == "white"),
                    None => (die(&cell["top"], &cell["south"]), cell["color"] == "white"),
                };
                board.pieces.push((board.square(row, column), piece, is_white));
            }
        }
        Ok(board)
    }

    pub(super) fn is_white(&self, color: Color) -> bool {
        (color == Color::White) != self.is_turned
    }

    /// The `setup` command that teaches XBoard the game. Only a variant derived from `lion` may pass.
    pub(super) fn setup(&self) -> String {
        let (letters, parent) = (Piece::table(self.is_checkers), if self.is_checkers { "lion" } else { "fairy" });
        let letter = |square| self.at(square).map(|(piece, white)| piece.letter_of(white));
        let Self { files, ranks, .. } = self;
        format!("setup ({letters}) {files}x{ranks}+0_{parent} {} w 0 1", self.picture(letter))
    }

    /// A letter or none for each square, in the form of a FEN's board.
    pub(super) fn picture(&self, letter: impl Fn(Square) -> Option<char>) -> String {
        let row = |rank| {
            let letters: Vec<Option<char>> = (0..self.files).map(|file| letter(Square { file, rank })).collect();
            let runs = letters.chunk_by(|one, other| one.or(*other).is_none());
            String::from_iter(runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from)))
        };
        Vec::from_iter((0..self.ranks).rev().map(row)).join("/")
    }

    /// The game's own text for the position in one of XBoard's FENs.
    pub(super) fn read_fen(&self, fen: &str) -> Result<String> {
        let malformed = || refuse(format!("`{}` is no position on this board", excerpt(fen)));
        let mut words = fen.split_whitespace();
        let (rows, side) =
            words.next().zip(words.next()).filter(|(_, side)| ["w", "b"].contains(side)).ok_or_else(malformed)?;
        let (rows, mut lists) = (Vec::from_iter(rows.split('/')), [Vec::new(), Vec::new()]);
        for (rank, mut row) in rows.iter().copied().rev().enumerate() {
            let mut file = 0;
            while let Some(letter) = row.chars().next() {
                let rest = row.trim_start_matches(|c: char| c.is_ascii_digit());
                if rest.len() < row.len() {
                    file += usize::from(row[..row.len() - rest.len()].parse::<u8>().map_err(|_| malformed())?);
                    row = rest;
                    continue;
                }
                let piece =
                    Piece::of_letter(letter, self.is_checkers).filter(|_| file < self.files && rank < self.ranks);
                let item = self.item(Square { file, rank }, piece.ok_or_else(malformed)?);
                lists[usize::from(letter.is_ascii_uppercase() == self.is_turned)].push(item);
                (file, row) = (file + 1, &row[1..]);
            }
            if file != self.files || rows.len() != self.ranks {
                return Err(malformed());
            }
        }
        let side = if (side == "w") == self.is_turned { 'B' } else { 'W' };
        Ok(format!("{side}:W{}:B{}", lists[0].join(","), lists[1].join(",")))
    }

    /// A piece in the game's own position text.
    fn item(&self, Square { file, rank }: Square, piece: Piece) -> String {
        let (file, rank) = if self.is_turned { (self.files - 1 - file, self.ranks - 1 - rank) } else { (file, rank) };
        let name = Square { file, rank }.name(1);
        match piece {
            Piece::Man => name,
            Piece::Crowned => format!("K{name}"),
            Piece::King => format!("{name}=K"),
            Piece::Die { top, south } => format!("{name}={top}{south}"),
        }
    }

    /// The moves of XBoard that make up a legal move in this position.
    pub(super) fn hops(&self, legal: &LegalMove) -> Vec<Hop> {
        let (path, victims) = (self.squares(legal, "path"), self.squares(legal, "captures"));
        let [from, ref corners @ .., to] = path[..] else { return Vec::new() };
        let piece = self.at(from).map(|(piece, _)| piece);
        if !self.is_checkers {
            let faces = detail(legal, "top").zip(detail(legal, "south"));
            let becomes = faces.filter(|_| piece != Some(Piece::King)).map(|(top, south)| die(top, south));
            return vec![Hop { from, to, corner: corners.first().copied(), victims: Vec::new(), becomes }];
        }
        let crowned = piece == Some(Piece::Man) && self.is_king_after(legal, to);
        let hop = |first: usize| {
            let last = (first + VICTIMS_A_HOP).min(path.len() - 1);
            let becomes = (crowned && last + 1 == path.len()).then_some(Piece::Crowned);
            let victims = victims.get(first..last).unwrap_or_default().to_vec();
            Hop { from: path[first], to: path[last], corner: None, victims, becomes }
        };
        (0..path.len() - 1).step_by(VICTIMS_A_HOP).map(hop).collect()
    }

    /// A move's squares, for people.
    pub(super) fn describe(&self, legal: &LegalMove) -> String {
        let names = self.squares(legal, "path").into_iter().map(|square| square.name(self.first_rank()));
        Vec::from_iter(names).join(if self.squares(legal, "captures").is_empty() { "-" } else { "x" })
    }

    /// XBoard counts the ranks from 0 when there are exactly ten.
    pub(super) fn first_rank(&self) -> usize {
        usize::from(self.ranks != 10)
    }

    pub(super) fn at(&self, square: Square) -> Option<(Piece, bool)> {
        self.pieces.iter().find(|(at, ..)| *at == square).map(|&(_, piece, is_white)| (piece, is_white))
    }

    fn is_king_after(&self, legal: &LegalMove, square: Square) -> bool {
        let items = legal.position.iter().flat_map(|fen| fen.split([':', ',']));
        let mut kings = items.filter_map(|item| Some(item.split_once('K')?.1));
        let name = self.item(square, Piece::Man);
        kings.any(|king| king.parse().map_or(king == name, |number| self.numbered(number) == square))
    }

    fn squares(&self, legal: &LegalMove, key: &str) -> Vec<Square> {
        let read = |square: &Value| match square.as_u64() {
            Some(number) => Some(self.numbered(number as usize)),
            None => Square::read(square.as_str()?, 1).map(|(square, _)| square),
        };
        detail(legal, key).and_then(Value::as_array).into_iter().flatten().filter_map(read).collect()
    }

    /// A square of checkers by its PDN number.
    fn numbered(&self, number: usize) -> Square {
        let (row, place) = ((number - 1) / (self.files / 2), (number - 1) % (self.files / 2));
        self.square(row, 2 * place + (row + usize::from(!self.is_mirrored)) % 2)
    }

    /// A cell of the daemon's board, whose first row is the top one.
    fn square(&self, row: usize, column: usize) -> Square {
        match self.is_turned {
            true => Square { file: self.files - 1 - column, rank: row },
            false => Square { file: column, rank: self.ranks - 1 - row },
        }
    }
}

fn detail<'a>(legal: &'a LegalMove, key: &str) -> Option<&'a Value> {
    legal.detail.as_ref()?.get(key)
}

fn die(top: &Value, south: &Value) -> Piece {
    let face = |value: &Value| value.as_u64().unwrap_or_default() as u8;
    Piece::Die { top: face(top), south: face(south) }
}
