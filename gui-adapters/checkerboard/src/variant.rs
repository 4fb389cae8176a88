//! The variants, and where CheckerBoard has their squares.

use crate::board::Point;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Variant {
    /// The value of the rule `variant`.
    pub(crate) name: &'static str,
    /// PDN's `GameType`.
    pub(crate) game_type: u8,
    pub(crate) has_flying_kings: bool,
    is_mirrored: bool,
}

const ENGLISH: Variant = Variant { name: "english", game_type: 21, has_flying_kings: false, is_mirrored: false };
const OTHERS: [Variant; 4] = [
    Variant { name: "italian", game_type: 22, has_flying_kings: false, is_mirrored: true },
    Variant { name: "pool", game_type: 23, has_flying_kings: true, is_mirrored: false },
    Variant { name: "russian", game_type: 25, has_flying_kings: true, is_mirrored: false },
    Variant { name: "brazilian", game_type: 26, has_flying_kings: true, is_mirrored: false },
];

impl Variant {
    /// CheckerBoard knows one variant for each engine, so the name of the DLL's file chooses it.
    pub(crate) fn of_file(name: &str) -> Self {
        OTHERS.into_iter().find(|variant| name.to_lowercase().contains(variant.name)).unwrap_or(ENGLISH)
    }

    /// The place of a square from 1 to 32. Black begins on the low numbers.
    pub(crate) fn point(self, square: u8) -> Point {
        let (y, place) = (i32::from(square - 1) / 4, i32::from(square - 1) % 4);
        Point { x: 2 * if self.is_mirrored { place } else { 3 - place } + y % 2, y }
    }
}
