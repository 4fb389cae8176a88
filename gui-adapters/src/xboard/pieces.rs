//! The pieces: their letters, their places in XBoard's table, and their pictures.

use std::{fs, io, path::Path};

/// XBoard's names for its piece types, in its order, as far as we use them. Its king comes last of all.
#[rustfmt::skip]
const TYPES: [&str; 28] = [
    "Pawn", "Knight", "Bishop", "Rook", "Queen", "Advisor", "Elephant", "Archbishop", "Marshall", "Gold", "Commoner",
    "Canon", "Nightrider", "CrownedBishop", "CrownedRook", "Crown", "Chancellor", "Hawk", "Lance", "Cobra", "Unicorn",
    "Lion", "Sword", "Zebra", "Camel", "Tower", "Wolf", "Hat",
];
/// The letter of each type, and then the king's. Pawns and lances stay unused, since XBoard promotes them by itself.
const DUELL: &str = ".ABCDEFGHIJLMNOPQR.STUVWYZK";
/// Its types are not Duell's, so that one folder of pictures serves both.
const CHECKERS: &str = "..........................MK.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Man,
    Crowned,
    /// The south face is the one toward White.
    Die {
        top: u8,
        south: u8,
    },
    King,
}

impl Piece {
    /// The 24 ways in which a die can lie, with their letters.
    fn dice() -> impl Iterator<Item = (Self, char)> {
        let faces = (1..=6).flat_map(|top| (1..=6).map(move |south| (top, south)));
        let possible = faces.filter(|(top, south)| top != south && top + south != 7);
        possible.map(|(top, south)| Self::Die { top, south }).zip(DUELL.chars().filter(char::is_ascii_alphabetic))
    }

    /// XBoard's table of letters, White's and then Black's.
    pub(super) fn table(is_checkers: bool) -> String {
        let letters = if is_checkers { CHECKERS } else { DUELL };
        format!("{letters}{}", letters.to_ascii_lowercase())
    }

    pub(super) fn letter_of(self, white: bool) -> char {
        let letter = match self {
            Self::Man => 'M',
            _ => Self::dice().find(|(die, _)| *die == self).map_or('K', |(_, letter)| letter),
        };
        if white { letter } else { letter.to_ascii_lowercase() }
    }

    pub(super) fn of_letter(letter: char, is_checkers: bool) -> Option<Self> {
        match (letter.to_ascii_uppercase(), is_checkers) {
            ('M', true) => Some(Self::Man),
            ('K', true) => Some(Self::Crowned),
            ('K', false) => Some(Self::King),
            (_, true) => None,
            (letter, false) => Self::dice().find(|(_, own)| *own == letter).map(|(die, _)| die),
        }
    }

    fn type_name(self) -> &'static str {
        let letters = if matches!(self, Self::Man | Self::Crowned) { CHECKERS } else { DUELL };
        letters.find(self.letter_of(true)).filter(|_| self != Self::King).map_or("King", |index| TYPES[index])
    }

    fn svg(self, white: bool) -> String {
        let (body, ink) = if white { ("#fbf6e9", "#1c1c1c") } else { ("#8f1d21", "#ffffff") };
        let outline = format!(r##"fill="{body}" stroke="#1c1c1c" stroke-width="2.5""##);
        let cube = format!(r#"<rect x="6" y="6" width="88" height="88" rx="12" {outline}/>"#);
        let ring = format!(
            r#"<circle cx="50" cy="50" r="31" fill="none" stroke="{ink}" stroke-opacity=".45" stroke-width="2"/>"#
        );
        let disc = format!(r#"<circle cx="50" cy="50" r="40" {outline}/>{ring}"#);
        let crown = format!(r#"<path d="M33 63 29 39 41 49 50 33 59 49 71 39 67 63z" fill="{ink}"/>"#);
        let shapes = match self {
            Self::Man => disc,
            Self::Crowned => disc + &crown,
            Self::King => cube + &crown,
            Self::Die { top, south } => cube + &faces(top, south, ink),
        };
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100">{shapes}</svg>"#
        )
    }
}

/// The top face as pips, and each side face as a figure on its edge, since those come up next.
fn faces(top: u8, south: u8, ink: &str) -> String {
    const PAIRS: [(i32, i32); 3] = [(13, -13), (13, 13), (13, 0)];
    let pairs = PAIRS[..usize::from(top / 2)].iter().flat_map(|&(x, y)| [(x, y), (-x, -y)]);
    let pips = pairs.chain((top % 2 == 1).then_some((0, 0)));
    let pips = pips.map(|(x, y)| format!(r#"<circle cx="{}" cy="{}" r="5.5"/>"#, 50 + x, 50 + y));
    let east = east(top, south);
    let figures = [(50, 24, 7 - south), (84, 56, east), (50, 89, south), (16, 56, 7 - east)]
        .map(|(x, y, face)| format!(r#"<text x="{x}" y="{y}" fill-opacity=".75">{face}</text>"#));
    let shapes = String::from_iter(pips.chain(figures));
    format!(r#"<g fill="{ink}" font-family="sans-serif" font-size="18" text-anchor="middle">{shapes}</g>"#)
}

/// With faces as directions in space, and 1, 2 and 3 along the axes, the east face is the cross product.
fn east(top: u8, south: u8) -> u8 {
    let axis = |face: u8| face.min(7 - face);
    let (third, cyclic) = (6 - axis(top) - axis(south), axis(top) % 3 + 1 == axis(south));
    if cyclic == ((top > 3) == (south > 3)) { third } else { 7 - third }
}

/// Writes the pictures for XBoard's `-pieceImageDirectory`.
pub(super) fn write_pictures(folder: &Path) -> io::Result<()> {
    for piece in Piece::dice().map(|(die, _)| die).chain([Piece::King, Piece::Man, Piece::Crowned]) {
        for (color, white) in [("White", true), ("Black", false)] {
            fs::write(folder.join(format!("{color}{}.svg", piece.type_name())), piece.svg(white))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_side_faces_are_those_of_duell() {
        let lying = [(1, 2), (3, 2), (1, 3), (3, 5), (6, 4), (2, 1)];
        assert_eq!(lying.map(|(top, south)| east(top, south)), [3, 6, 5, 1, 5, 4]);
    }
}
