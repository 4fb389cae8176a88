//! How a die lies, and how tipping changes that.

use std::fmt;

/// A step of one square as (files, ranks). North is away from White.
pub(super) type Direction = (i8, i8);

/// The top face and the south face, which faces White. The king shows 1 on top and has no other face to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Faces(pub(super) u8);

/// The east face for each top and south face, or 0 where no die lies like that.
const EAST: [[u8; 7]; 7] = {
    let mut east = [[0; 7]; 7];
    let (mut top, mut south, mut right) = (1, 2, 3);
    // Each face comes to the top along this walk, and is then spun through its four positions.
    let mut face = 0;
    while face < 6 {
        let mut spin = 0;
        while spin < 4 {
            east[top][south] = right as u8;
            (south, right) = (right, 7 - south);
            spin += 1;
        }
        (top, south, right) = if face % 2 == 0 { (south, 7 - top, right) } else { (right, south, 7 - top) };
        face += 1;
    }
    east
};

impl Faces {
    pub const KING: Self = Self::pack(1, 0);

    pub(super) const fn pack(top: u8, south: u8) -> Self {
        Self(top << 3 | south)
    }

    /// A die with these faces, if there is one.
    pub(super) const fn new(top: u8, south: u8) -> Option<Self> {
        if top <= 6 && south <= 6 && EAST[top as usize][south as usize] != 0 {
            Some(Self::pack(top, south))
        } else {
            None
        }
    }

    #[inline(always)]
    pub const fn top(self) -> u8 {
        self.0 >> 3 & 7
    }

    /// 0 for the king.
    #[inline(always)]
    pub const fn south(self) -> u8 {
        self.0 & 7
    }

    /// 0 for the king.
    pub const fn east(self) -> u8 {
        EAST[self.top() as usize][self.south() as usize]
    }

    #[inline(always)]
    pub const fn is_king(self) -> bool {
        self.0 == Self::KING.0
    }

    pub(super) const fn tipped(self, direction: Direction) -> Self {
        match direction {
            _ if self.is_king() => self,
            (0, 1) => Self::pack(self.south(), 7 - self.top()),
            (0, _) => Self::pack(7 - self.south(), self.top()),
            (1, _) => Self::pack(7 - self.east(), self.south()),
            _ => Self::pack(self.east(), self.south()),
        }
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_king() { f.write_str("K") } else { write!(f, "{}{}", self.top(), self.south()) }
    }
}
