//! One move as XBoard counts them. A jump over three pieces or more takes several, with passes in between.

use super::pieces::Piece;

pub(super) const PASS: &str = "@@@@";

/// Counted from 0, from the lower left of XBoard's White.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Square {
    pub(super) file: usize,
    pub(super) rank: usize,
}

impl Square {
    pub(super) fn name(self, first_rank: usize) -> String {
        format!("{}{}", char::from(b'a' + self.file as u8), self.rank + first_rank)
    }

    /// The square that a text begins with, and the rest.
    pub(super) fn read(text: &str, first_rank: usize) -> Option<(Self, &str)> {
        let file = text.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
        let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let rank = text[1..text.len() - rest.len()].parse::<usize>().ok()?.checked_sub(first_rank)?;
        Some((Self { file: file.into(), rank }, rest))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hop {
    pub(super) from: Square,
    pub(super) to: Square,
    /// Where a die turns.
    pub(super) corner: Option<Square>,
    /// The pieces that are jumped.
    pub(super) victims: Vec<Square>,
    /// XBoard takes a die's new faces, like a crown, for a promotion.
    pub(super) becomes: Option<Piece>,
}

impl Hop {
    /// As an engine sends it. XBoard garbles a double capture in the documented form, with commas.
    pub(super) fn write(&self, first_rank: usize) -> String {
        let victims = String::from_iter(self.victims.iter().map(|victim| format!("x{}", victim.name(first_rank))));
        let (dash, suffix) =
            (if victims.is_empty() { "" } else { "-" }, self.becomes.map(|piece| piece.letter_of(false)));
        let (from, to) = (self.from.name(first_rank), self.to.name(first_rank));
        format!("{from}{victims}{dash}{to}{}", String::from_iter(suffix))
    }

    /// The squares between its ends that a user can click.
    pub(super) fn stops(&self) -> Vec<Square> {
        self.corner.into_iter().chain(self.victims.iter().copied()).collect()
    }
}

/// A move as XBoard sends it.
pub(super) struct Given {
    from: Square,
    to: Square,
    stops: Vec<Square>,
    suffix: Option<char>,
}

impl Given {
    pub(super) fn read(text: &str, first_rank: usize) -> Option<Self> {
        let legs: Vec<&str> = text.split(',').collect();
        let (from, rest) = Square::read(legs[0], first_rank)?;
        let (mut to, mut rest) = Square::read(rest, first_rank)?;
        let mut stops = Vec::new();
        for leg in &legs[1..] {
            let (start, end) = Square::read(leg, first_rank)?;
            stops.push(start);
            // It takes Black's way through an empty square for castling: the whole move, then that square, then rubbish.
            if start == to {
                (to, rest) = Square::read(end, first_rank)?;
            }
        }
        (rest.len() <= 1).then(|| Self { from, to, stops, suffix: rest.chars().next() })
    }

    /// A die's route can be told by its corner or by the faces that it ends with.
    pub(super) fn fits(&self, hop: &Hop) -> bool {
        let stops = hop.stops();
        let same_stops = stops.len() == self.stops.len() && stops.iter().all(|stop| self.stops.contains(stop));
        (self.from, self.to) == (hop.from, hop.to)
            && (same_stops || self.stops.is_empty() && hop.victims.is_empty())
            && self.suffix.is_none_or(|suffix| hop.becomes.is_some_and(|piece| piece.letter_of(false) == suffix))
    }
}
