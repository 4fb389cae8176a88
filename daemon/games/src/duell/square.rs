use std::fmt;

use crate::text::excerpt;

pub(super) const FILES: u8 = 9;
pub(super) const MAX_RANKS: u8 = 9;
/// Ranks lie this far apart, so that the difference of two squares tells how one lies to the other. It is ambiguous only
/// where one reading would be off the board.
pub(super) const RANK_STEP: u8 = 14;

/// Squares are ordered by rank, and then by file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(pub(super) u8);

impl Square {
    /// Where captured pieces are: out of every route's reach, and after every real square.
    pub(super) const NOWHERE: Self = Self(u8::MAX);
    /// One more than the highest [`index`](Square::index).
    pub const COUNT: usize = (MAX_RANKS * RANK_STEP) as usize;

    /// Both count from 0.
    #[inline(always)]
    pub const fn new(file: u8, rank: u8) -> Self {
        Self(rank * RANK_STEP + file)
    }

    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 % RANK_STEP
    }

    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 / RANK_STEP
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The steps along files and ranks.
    #[inline(always)]
    pub const fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()) + self.rank().abs_diff(other.rank())
    }

    pub(super) fn read(name: &str, ranks: u8) -> Result<Self, String> {
        let (file, digits) = match name.as_bytes() {
            [file, digits @ ..]
                if file.is_ascii_alphabetic() && !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) =>
            {
                (file.to_ascii_lowercase() - b'a', &name[1..])
            }
            _ => return Err(format!("`{}` is not a square", excerpt(name))),
        };
        match digits.parse::<u8>() {
            Ok(rank @ 1..) if file < FILES && rank <= ranks => Ok(Self::new(file, rank - 1)),
            _ => Err(format!("square {} is off the board, which runs from a1 to i{ranks}", excerpt(name))),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}
