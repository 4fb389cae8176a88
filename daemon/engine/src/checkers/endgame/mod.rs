//! Endgame tables: for every position of a few pieces, the plies to the end under best play.
//!
//! They know nothing of the rule of 80 plies without progress. The search applies that.

mod file;
pub mod folder;
mod index;
mod retrograde;
mod solving;
#[cfg(test)]
mod tests;

use std::{
    ops::RangeInclusive,
    sync::{LazyLock, OnceLock},
};

use spielwerk_games::checkers::{Board, Position, Standard, Word};

use self::index::{Geometry, Material, Pieces};
pub use self::{file::TableError, solving::Census};
use crate::alphabeta::Known;

/// The tables to this many pieces are part of the binary.
pub const BUILT_IN: u32 = 4;
pub const MAX_PIECES: u32 = 6;

static EMBEDDED: LazyLock<Tables> = LazyLock::new(Tables::built_in);
/// Order 2 has four men in all, so these hold the whole game.
static SMALLEST_BOARD: LazyLock<Tables> = LazyLock::new(|| {
    let mut tables = Tables::empty(2);
    tables.solve_next(1, &drop);
    tables
});

/// A value of a table. The mover wins an odd number of plies before the end, and loses an even number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Value(u8);

impl Value {
    const DRAW: Self = Self(0);

    fn ends_in(plies: u8) -> Self {
        Self(plies.checked_add(1).expect("no ending of six pieces is that long"))
    }

    #[inline(always)]
    fn plies(self) -> Option<u8> {
        self.0.checked_sub(1)
    }
}

/// The values of one material, by [`Geometry::index`].
#[derive(Default)]
struct Slice {
    packed: &'static [u8],
    values: OnceLock<Vec<u8>>,
}

/// The tables of one board, from two pieces up to some number.
pub struct Tables {
    geometry: Geometry,
    pieces: u32,
    /// By [`Material::number`].
    slices: Vec<Slice>,
}

impl Tables {
    fn empty(order: u32) -> Self {
        let slices = (0..Material::NUMBERS).map(|_| Slice::default()).collect();
        Self { geometry: Geometry::new(order), pieces: 1, slices }
    }

    /// For 8x8, without even the built-in ones.
    pub fn none() -> Self {
        Self::empty(Standard.order())
    }

    /// Each material is unpacked when it is first needed.
    pub fn built_in() -> Self {
        let mut tables = Self::none();
        tables
            .add_embedded(include_bytes!("../../../weights/checkers-4.tables"))
            .expect("the embedded tables are whole");
        tables
    }

    /// The most pieces that they hold.
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// The pieces of the positions that come next. They make one file, and the built-in ones come as one.
    fn next_level(&self) -> RangeInclusive<u32> {
        self.pieces + 1..=(self.pieces + 1).max(BUILT_IN)
    }

    #[inline(always)]
    fn value(&self, pieces: Pieces) -> Value {
        if pieces.own == 0 {
            return Value::ends_in(0);
        }
        let (material, index) = (pieces.material(), self.geometry.index(pieces));
        let Slice { packed, values } = &self.slices[material.number()];
        let unpack = || file::unpack(packed, self.geometry.size(material)).expect("the embedded tables are whole");
        Value(values.get_or_init(unpack)[index])
    }
}

/// What the tables say of a position, if they hold it.
#[inline(always)]
pub(super) fn recall<B: Board>(board: B, given: Option<&Tables>, position: &Position<B::Word>) -> Option<Known> {
    let (own, foe) = (position.pieces(position.side()), position.pieces(!position.side()));
    let count = (own | foe).count();
    if count > MAX_PIECES || !foe.any() {
        return None;
    }
    let tables = match board.order() {
        2 => &*SMALLEST_BOARD,
        4 if count <= BUILT_IN => &*EMBEDDED,
        4 => given?,
        _ => return None,
    };
    (count <= tables.pieces).then(
        #[inline(always)]
        || {
            let pieces = Pieces { own: own.low_bits(), foe: foe.low_bits(), kings: position.kings().low_bits() };
            let value = tables.value(tables.geometry.seen_by(position.side(), pieces));
            value.plies().map_or(Known::Draw, |plies| Known::EndsIn(plies.into()))
        },
    )
}
