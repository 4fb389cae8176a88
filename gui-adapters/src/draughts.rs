//! Positions and moves as Hub and DXP write them, for both ends of those protocols.
//!
//! They were made for international draughts, and the other variants travel as pydraughts has them. White always begins,
//! so where Black does the position is turned round and its colours are swapped, while moves keep their PDN numbers.
//! Where squares have names like `c3`, moves count them from a1, rank by rank.

use anyhow::Result;
use serde_json::Value;
use spielwerk_protocol::{Color, Settings};

use crate::refusal::refuse;

#[derive(Clone, Copy)]
pub struct Notation {
    /// The dark squares of a row.
    order: u64,
    is_turned: bool,
    counts_from_a1: bool,
    /// Whether the top left square is dark.
    is_mirrored: bool,
}

impl Notation {
    /// `rules` has every option.
    pub fn of(rules: &Settings) -> Self {
        let is = |name: &str, value: &str| rules.get(name).is_some_and(|it| it == value);
        Self {
            order: rules.get("order").and_then(Value::as_u64).unwrap_or_default(),
            is_turned: is("first", "black"),
            counts_from_a1: is("notation", "algebraic"),
            is_mirrored: is("variant", "italian"),
        }
    }

    pub fn square_count(self) -> usize {
        2 * self.order.pow(2) as usize
    }

    /// The side that the protocols call White, or the other.
    pub(crate) fn color(self, is_white: bool) -> Color {
        if is_white == self.is_turned { Color::Black } else { Color::White }
    }

    /// `W` or `B` for the side to move, and one of `wbWBe` for each square. The `board` is as the daemon shows it.
    pub fn write_position(self, board: &Value, black_moves: bool) -> String {
        let rows = board.as_array().into_iter().flatten().filter_map(Value::as_array).enumerate();
        let first_dark = |row: usize| (row + usize::from(!self.is_mirrored)) % 2;
        let mut dark = Vec::from_iter(rows.flat_map(|(row, cells)| cells.iter().skip(first_dark(row)).step_by(2)));
        if self.is_turned {
            dark.reverse();
        }
        let sign = if self.is_turned { 1 } else { -1 };
        let letters = dark.into_iter().map(|cell| match cell.as_i64().map(|piece| sign * piece) {
            Some(1) => 'w',
            Some(2) => 'W',
            Some(-1) => 'b',
            Some(-2) => 'B',
            _ => 'e',
        });
        std::iter::once(if black_moves == self.is_turned { 'W' } else { 'B' }).chain(letters).collect()
    }

    /// The position as a PDN FEN.
    pub(crate) fn read_position(self, text: &str) -> Result<String> {
        let (is_white, squares) = split_position(text)?;
        let (count, wanted) = (squares.len(), self.square_count());
        if count != wanted {
            return Err(refuse(format!("the position has {count} squares, and the board {wanted}")));
        }
        let side = |is_white| if self.color(is_white) == Color::White { 'W' } else { 'B' };
        let pieces = |is_white: bool| {
            let man = if is_white { 'w' } else { 'b' };
            let own = squares.chars().zip(1..).filter(|(letter, _)| letter.eq_ignore_ascii_case(&man));
            let number = |place: usize| if self.is_turned { count + 1 - place } else { place };
            let items = own.map(|(letter, place)| format!("{}{}", if letter == man { "" } else { "K" }, number(place)));
            format!("{}{}", side(is_white), Vec::from_iter(items).join(","))
        };
        Ok(format!("{}:{}:{}", side(is_white), pieces(!self.is_turned), pieces(self.is_turned)))
    }

    /// From, to, and the victims in ascending order, of the move with that `detail`.
    pub fn squares(self, detail: &Settings) -> Vec<u64> {
        let from_a1 =
            |number: u64| (2 * self.order - 1 - (number - 1) / self.order) * self.order + (number - 1) % self.order + 1;
        let list = |key: &str| {
            let numbers = detail.get(key).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_u64);
            Vec::from_iter(numbers.map(|number| if self.counts_from_a1 { from_a1(number) } else { number }))
        };
        let (path, mut victims) = (list("path"), list("captures"));
        victims.sort_unstable();
        path.first().into_iter().chain(path.last()).copied().chain(victims).collect()
    }

    /// `9-14`, or `15x31x19x27` for a capture.
    pub fn move_text(squares: &[u64]) -> String {
        Vec::from_iter(squares.iter().map(u64::to_string)).join(if squares.len() > 2 { "x" } else { "-" })
    }

    /// Which of the legal moves has these [`squares`](Self::squares). The victims may come in any order, or be left out
    /// where that leaves no doubt.
    pub fn find<'a>(self, given: &[u64], details: impl Iterator<Item = &'a Settings>) -> Option<usize> {
        let mut given = given.to_vec();
        given.get_mut(2..)?.sort_unstable();
        let fits =
            |(_, squares): &(usize, Vec<u64>)| *squares == given || given.len() == 2 && squares.starts_with(&given);
        let mut fitting = details.map(|detail| self.squares(detail)).enumerate().filter(fits);
        // The two ways round a ring take the same pieces, and the protocols do not tell them apart.
        let (index, first) = fitting.next()?;
        fitting.all(|(_, other)| other == first).then_some(index)
    }

    /// As [`find`](Self::find), for a [`move_text`](Self::move_text).
    pub fn find_text<'a>(self, text: &str, details: impl Iterator<Item = &'a Settings>) -> Option<usize> {
        self.find(&text.split(['-', 'x']).map(|square| square.parse().ok()).collect::<Option<Vec<_>>>()?, details)
    }
}

/// The order of the board that a position is of.
pub(crate) fn order_of(position: &str) -> Result<usize> {
    let count = split_position(position)?.1.len();
    let order = (count / 2).isqrt();
    if 2 * order * order == count { Ok(order) } else { Err(refuse(format!("no supported board has {count} squares"))) }
}

/// Whether White is to move, and the squares.
fn split_position(text: &str) -> Result<(bool, &str)> {
    let Some((side @ ("W" | "B"), squares)) = text.split_at_checked(1) else {
        return Err(refuse("a position begins with W or B"));
    };
    match squares.chars().find(|letter| !"wbWBe".contains(*letter)) {
        Some(letter) => Err(refuse(format!("a square is one of w, b, W, B and e, not {letter}"))),
        None => Ok((side == "W", squares)),
    }
}
