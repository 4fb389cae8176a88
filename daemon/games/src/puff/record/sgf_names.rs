//! What GNU Backgammon's SGF calls points, tags and marks. Its player `W` is White.

use crate::{Color, puff::BAR, record::Mark};

/// The tags that have a property of their own, besides the names and the date.
pub(super) const TAGS: [(&str, &str); 6] = [
    ("WR", "WhiteRating"),
    ("BR", "BlackRating"),
    ("EV", "Event"),
    ("RO", "Round"),
    ("PC", "Site"),
    ("AN", "Annotator"),
];

/// Each mark's property and value.
pub(super) const MARKS: [(Mark, &str, &str); 6] = [
    (Mark::Blunder, "BM", "2"),
    (Mark::Mistake, "BM", "1"),
    (Mark::Dubious, "DO", ""),
    (Mark::Brilliant, "TE", "2"),
    (Mark::Good, "TE", "1"),
    (Mark::Interesting, "IT", ""),
];

/// The same for the `no_double` before a throw, which has no node of its own.
pub(super) const CUBE_MARKS: [(Mark, &str, &str); 3] =
    [(Mark::Blunder, "BC", "2"), (Mark::Mistake, "BC", "1"), (Mark::Dubious, "DC", "")];

/// The letters `a` to `x` are White's points 1 to 24, `y` is the bar and `z` is off.
pub(super) fn letter(side: Color, point: u8) -> char {
    match (point, side) {
        (0, _) => 'z',
        (BAR, _) => 'y',
        (_, Color::White) => char::from(b'a' + point - 1),
        (_, Color::Black) => char::from(b'y' - point),
    }
}

pub(super) fn point(side: Color, name: char) -> Option<u8> {
    (0..=BAR).find(|&point| letter(side, point) == name)
}
