//! What a line-up costs, when it is legal, and the chances and goals that it gets.

use std::str::FromStr;

use crate::error::{Error, Place, quoted};
use crate::{Lineup, limits};

/// How each of the three leads becomes a whole number of chances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rounding {
    #[default]
    HalfUp,
    Down,
    Up,
}

impl Rounding {
    pub fn name(self) -> &'static str {
        match self {
            Self::HalfUp => "half_up",
            Self::Down => "down",
            Self::Up => "up",
        }
    }

    /// Gives the chances of one side, from both sides' defence, midfield and attack, and the other's sweeper WP.
    ///
    /// The function has no branch, so a loop over it is compiled to vector code.
    #[inline]
    pub(crate) fn chances(self) -> impl Fn([i16; 3], [i16; 3], i16) -> u16 {
        let (half, quarter) = match self {
            Self::HalfUp => (1, 2),
            Self::Down => (0, 0),
            Self::Up => (1, 3),
        };
        move |own, other, other_sweeper_wp| {
            let attack = ((2 * (own[2] - other[0]) - other_sweeper_wp).max(0) + half) >> 1;
            let midfield = ((own[1] - other[1]).max(0) + half) >> 1;
            let defence = ((own[0] - other[2]).max(0) + quarter) >> 2;
            (attack + midfield + defence) as u16
        }
    }
}

impl FromStr for Rounding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        [Self::HalfUp, Self::Down, Self::Up].into_iter().find(|rounding| rounding.name() == text).ok_or_else(|| {
            Place::field("rules.rounding").bad(format!("{} is none of half_up, down and up", quoted(text)))
        })
    }
}

/// The rules of a [`Tournament`](crate::Tournament), which has checked them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// What a line-up must cost; 0 allows any cost.
    pub wp: u32,
    pub keeper_sides: u32,
    pub sweeper_sides: u32,
    pub wp_per_level: u32,
    pub rounding: Rounding,
    /// No field row may have more than this many times the WP of another.
    pub row_ratio: f64,
    /// The most WP that the keeper, and the sweeper, may have.
    pub max_back_wp: u32,
}

/// A line-up as a match sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    /// Defence, midfield and attack. Sixteen bits hold the WP limit, and let the search work on eight at once.
    pub rows: [i16; 3],
    pub sweeper_wp: i16,
    /// The probability that a chance against this side becomes a goal.
    pub leak: f64,
}

impl Rules {
    pub(crate) const UNITED: Self = Self {
        wp: 90,
        keeper_sides: 28,
        sweeper_sides: 30,
        wp_per_level: 2,
        rounding: Rounding::HalfUp,
        row_ratio: 3.0,
        max_back_wp: 20,
    };

    pub(crate) fn cost(&self, lineup: Lineup) -> u64 {
        let [keeper, sweeper, defence, midfield, attack] = <[u32; 5]>::from(lineup).map(u64::from);
        (keeper + sweeper) * u64::from(self.wp_per_level) + defence + midfield + attack
    }

    pub(crate) fn check_size(&self, lineup: Lineup, place: &Place) -> Result<(), Error> {
        let saturated = <[u32; 5]>::from(lineup).contains(&u32::MAX);
        let cost = if saturated { u64::MAX } else { self.cost(lineup) };
        place.within("the line-up's cost in WP", cost, 0..=limits::WP).map(drop)
    }

    /// The most WP that a field row may have beside one of `weakest` WP.
    pub(crate) fn row_cap(&self, weakest: u32) -> u32 {
        // The nudge keeps a ratio such as 4.1, which binary fractions miss, from losing a whole WP.
        (self.row_ratio * f64::from(weakest) + 1e-9) as u32
    }

    /// Each way in which the line-up is not legal, as the rest of a sentence about it. They tell amounts but no row's
    /// strength, which may be secret.
    pub fn faults(&self, lineup: Lineup) -> Vec<String> {
        let mut faults = Vec::new();
        let (cost, wp) = (self.cost(lineup), u64::from(self.wp));
        if wp != 0 && cost != wp {
            let direction = if cost > wp { "more" } else { "less" };
            faults.push(format!("costs {cost} WP, {} {direction} than {wp}", cost.abs_diff(wp)));
        }
        let mut rows = [(lineup.defence, "defence"), (lineup.midfield, "midfield"), (lineup.attack, "attack")];
        rows.sort_by_key(|row| row.0);
        let [(weakest, weak_name), others @ ..] = rows;
        for (strength, name) in others.into_iter().filter(|row| row.0 > self.row_cap(weakest)) {
            let excess = strength - self.row_cap(weakest);
            faults.push(format!("has {excess} WP more in {name} than {} times its {weak_name}", self.row_ratio));
        }
        for (level, name) in [(lineup.keeper, "keeper"), (lineup.sweeper, "sweeper")] {
            let excess = level.saturating_mul(self.wp_per_level).saturating_sub(self.max_back_wp);
            if excess > 0 {
                faults.push(format!("has a {name} {excess} WP over the {} allowed", self.max_back_wp));
            }
        }
        faults
    }

    pub(crate) fn side(&self, lineup: Lineup) -> Side {
        let passes = |level: u32, sides: u32| f64::from(sides.saturating_sub(level * self.wp_per_level));
        let throws = f64::from(self.keeper_sides) * f64::from(self.sweeper_sides);
        Side {
            rows: [lineup.defence, lineup.midfield, lineup.attack].map(|row| row as i16),
            sweeper_wp: (lineup.sweeper * self.wp_per_level) as i16,
            leak: passes(lineup.keeper, self.keeper_sides) * passes(lineup.sweeper, self.sweeper_sides) / throws,
        }
    }

    pub(crate) fn chances(&self, [a, b]: [Side; 2]) -> [usize; 2] {
        let chances = self.rounding.chances();
        [(a, b), (b, a)].map(|(own, other)| chances(own.rows, other.rows, other.sweeper_wp).into())
    }
}
