//! The squares as people see and name them. The Italian board is the mirror image of the one that the bits describe.

use super::{Board, Checkers, Word};
use crate::text::excerpt;

impl<B: Board> Checkers<B> {
    /// Turns a number of the bits' board into that of the board as shown, and back.
    #[inline]
    fn renumbered(&self, number: u32) -> u32 {
        let order = self.board().order();
        if self.rules.is_mirrored() { number + order - 1 - 2 * ((number - 1) % order) } else { number }
    }

    fn shown_column(&self, column: u32) -> u32 {
        if self.rules.is_mirrored() { self.board().size() - 1 - column } else { column }
    }

    /// The PDN number of a bit.
    #[inline]
    pub fn number(&self, bit: u32) -> u32 {
        self.renumbered(self.board().number(bit))
    }

    /// The bit of a PDN number.
    pub fn numbered(&self, number: u32) -> Option<u32> {
        self.board().numbered(number).and_then(|_| self.board().numbered(self.renumbered(number)))
    }

    /// The row and the column in which a bit is shown.
    pub(super) fn shown_place(&self, bit: u32) -> (u32, u32) {
        let (row, column) = self.board().place(bit);
        (row, self.shown_column(column))
    }

    /// The bit that is shown at a place of the board, if that is dark.
    pub(super) fn shown_at(&self, row: u32, column: u32) -> Option<u32> {
        self.board().at(row, self.shown_column(column))
    }

    /// The bits in the order of their numbers.
    pub(super) fn in_order(&self, squares: B::Word) -> Vec<u32> {
        let mut bits = Vec::from_iter(squares.bits());
        if self.rules.is_mirrored() {
            bits.sort_by_key(|&bit| self.number(bit));
        }
        bits
    }

    pub(super) fn square_name(&self, bit: u32) -> String {
        let mut name = String::new();
        self.write_square(&mut name, bit);
        name
    }

    pub(super) fn write_square(&self, text: &mut String, bit: u32) {
        let number = if self.rules.algebraic {
            let (row, column) = self.shown_place(bit);
            text.push(char::from(b'a' + column as u8));
            self.board().size() - row
        } else {
            self.number(bit)
        };
        // Every move sent to a bot comes with the whole history, and the formatting machinery would dominate that.
        let places = [100, 10, 1].into_iter().filter(|&place| number >= place);
        text.extend(places.map(|place| char::from(b'0' + (number / place % 10) as u8)));
    }

    /// The bit of a square that is given by its number or algebraically, where a1 is White's lower left.
    pub(super) fn read_square(&self, name: &str) -> Result<u32, String> {
        let file = name.bytes().next().filter(u8::is_ascii_alphabetic).map(|file| file.to_ascii_lowercase() - b'a');
        let digits = &name[usize::from(file.is_some())..];
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(format!("`{}` is not a square", excerpt(name)));
        }
        let (number, name) = (digits.parse().unwrap_or(u32::MAX), excerpt(name));
        let (size, squares) = (self.board().size(), self.board().square_count());
        match file.map(u32::from) {
            None => (self.numbered(number))
                .ok_or_else(|| format!("square {name} is off the board, whose squares are 1 to {squares}")),
            Some(file) if file < size && (1..=size).contains(&number) => {
                self.shown_at(size - number, file).ok_or_else(|| format!("{name} is a light square"))
            }
            Some(_) => Err(format!("square {name} is off the board, which is {size}x{size}")),
        }
    }
}
