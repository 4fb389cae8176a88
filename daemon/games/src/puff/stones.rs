//! Where the stones stand. Each side counts the points in its own numbering, from the bar (25) down to off (0).

use std::fmt;

pub const STONES: u8 = 15;
pub const BAR: u8 = 25;
pub(super) const OFF: u8 = 0;
/// The highest point of a side's home.
pub const HOME: u8 = 6;

/// One side's stones: four bits for each point, so that a step is one addition and a comparison one instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stones(u128);

/// One stone on each point. A shift by a variable takes longer than this look-up.
const UNITS: [u128; 32] = {
    let mut units = [1; 32];
    let mut point = 1;
    while point < 32 {
        units[point] = units[point - 1] << 4;
        point += 1;
    }
    units
};

impl Stones {
    /// The stones of these points and counts, which add up to 15 at most. The rest are off.
    pub(super) fn new(stacks: impl IntoIterator<Item = (u8, u8)>) -> Self {
        let stacked = |all: u128, (point, count): (u8, u8)| all + (UNITS[usize::from(point)] - 1) * u128::from(count);
        Self(stacks.into_iter().fold(STONES.into(), stacked))
    }

    #[inline(always)]
    pub fn on(self, point: u8) -> u8 {
        (self.0 >> (4 * point)) as u8 & 15
    }

    #[inline(always)]
    pub fn off(self) -> u8 {
        self.on(OFF)
    }

    /// The count of each point, and zeros beyond the bar.
    #[inline(always)]
    pub fn counts(self) -> [u8; 32] {
        let spread = |nibbles: u32| {
            let word = u64::from(nibbles);
            let word = (word | word << 16) & 0x0000_ffff_0000_ffff;
            let word = (word | word << 8) & 0x00ff_00ff_00ff_00ff;
            (word | word << 4) & 0x0f0f_0f0f_0f0f_0f0f
        };
        let mut counts = [0; 32];
        for (at, eight) in counts.as_chunks_mut().0.iter_mut().enumerate() {
            *eight = spread((self.0 >> (32 * at)) as u32).to_le_bytes();
        }
        counts
    }

    /// A bit for each point that has a stone, the bar included.
    #[inline(always)]
    pub fn occupied(self) -> u32 {
        self.points_with(0b1111)
    }

    /// A bit for each point of the board that has two stones or more.
    #[inline(always)]
    pub fn bands(self) -> u32 {
        self.points_with(0b1110) & !(1 << BAR)
    }

    /// Each occupied point with its count, from the bar down.
    #[inline(always)]
    pub fn stacks(self) -> impl Iterator<Item = (u8, u8)> {
        descending(self.occupied()).map(move |point| (point, self.on(point)))
    }

    /// The highest point that has a stone, or 0.
    #[inline(always)]
    pub fn rearmost(self) -> u8 {
        (127 - (self.0 | 1).leading_zeros() as u8) / 4
    }

    /// 1, 2 for a gammon or 3 for a backgammon, if the other side bore its last stone off now and gammons counted.
    #[inline(always)]
    pub fn degree_of_loss(self) -> u32 {
        if self.off() > 0 { 1 } else { 2 + u32::from(self.rearmost() >= BAR - HOME) }
    }

    pub fn pips(self) -> u32 {
        self.stacks().map(|(point, count)| u32::from(point) * u32::from(count)).sum()
    }

    #[inline(always)]
    pub(super) fn is_vacant(self, point: u8) -> bool {
        self.0 & (UNITS[usize::from(point & 31)] * 15) == 0
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, from: u8, to: u8) {
        self.0 = self.0 + UNITS[usize::from(to & 31)] - UNITS[usize::from(from & 31)];
    }

    /// The counts of the points 0 to 15 and of the rest, in four bits each.
    #[inline(always)]
    pub fn words(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }

    /// The points whose count has one of these bits.
    #[inline(always)]
    fn points_with(self, bits: u64) -> u32 {
        const ONES: u64 = 0x1111_1111_1111_1111;
        let gather = |word: u64| {
            let word = word & (ONES * bits);
            let word = word | word >> 2;
            let word = (word | word >> 1) & ONES;
            let word = (word | word >> 3) & 0x0303_0303_0303_0303;
            let word = (word | word >> 6) & 0x000f_000f_000f_000f;
            (word.wrapping_mul(0x0001_0010_0100_1000) >> 48) as u32
        };
        let [low, high] = self.words();
        (gather(low) | gather(high) << 16) & !(1 << OFF)
    }
}

/// As in a position's text: `bar=2,13=5`.
impl fmt::Display for Stones {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stacks: Vec<String> =
            self.stacks().map(|(point, count)| format!("{}={count}", point_name(point))).collect();
        f.write_str(&stacks.join(","))
    }
}

impl fmt::Debug for Stones {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Both sides' stones, as one of them sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub own: Stones,
    pub other: Stones,
}

impl Board {
    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// Whether some stones have yet to pass each other.
    #[inline(always)]
    pub fn has_contact(self) -> bool {
        self.own.rearmost() + self.other.rearmost() > BAR
    }
}

/// The points of a mask, highest first.
#[inline(always)]
pub fn descending(mut points: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        // Not `ilog2`, which becomes an instruction that is slow on AMD processors.
        let above = (points != 0).then(|| points.leading_zeros())?;
        points ^= 1 << 31 >> above;
        Some(31 - above as u8)
    })
}

/// The same points in the other side's numbering.
#[inline(always)]
pub fn mirrored(points: u32) -> u32 {
    points.reverse_bits() >> (31 - BAR)
}

pub(super) fn point_name(point: u8) -> String {
    match point {
        BAR => "bar".to_owned(),
        OFF => "off".to_owned(),
        _ => point.to_string(),
    }
}

/// Reads `bar`, `off` or a number from 0 to 25.
pub(super) fn read_point(name: &str) -> Option<u8> {
    match name.to_ascii_lowercase().as_str() {
        "bar" => Some(BAR),
        "off" => Some(OFF),
        number => number.parse().ok().filter(|&point| point <= BAR),
    }
}
