//! A line-up, written T-A-V-M-S, and the club that plays it.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Place, quoted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Club {
    pub name: String,
    pub lineup: Lineup,
}

/// Keeper and sweeper in levels, the three field rows in WP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lineup {
    pub keeper: u32,
    pub sweeper: u32,
    pub defence: u32,
    pub midfield: u32,
    pub attack: u32,
}

impl From<[u32; 5]> for Lineup {
    fn from([keeper, sweeper, defence, midfield, attack]: [u32; 5]) -> Self {
        Self { keeper, sweeper, defence, midfield, attack }
    }
}

impl From<Lineup> for [u32; 5] {
    fn from(lineup: Lineup) -> Self {
        [lineup.keeper, lineup.sweeper, lineup.defence, lineup.midfield, lineup.attack]
    }
}

impl fmt::Display for Lineup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&<[u32; 5]>::from(*self).map(|part| part.to_string()).join("-"))
    }
}

impl Lineup {
    /// One kind of separator must part all five numbers, so that `10 -10 30 10 10` is not read as five positive ones.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        five_numbers(text.split_whitespace())
            .or_else(|| five_numbers(text.split(['-', '\u{2013}'])))
            .or_else(|| five_numbers(text.split([',', ';'])))
    }
}

fn five_numbers<'a>(mut parts: impl Iterator<Item = &'a str>) -> Option<Lineup> {
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = whole_number(parts.next()?.trim())?.try_into().unwrap_or(u32::MAX);
    }
    parts.next().is_none().then(|| numbers.into())
}

/// Saturates, so that a huge number is refused as too large and not as unreadable.
pub(crate) fn whole_number(text: &str) -> Option<u64> {
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().unwrap_or(u64::MAX))
}

impl FromStr for Lineup {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text).ok_or_else(|| {
            Place::field("lineup").bad(format!("{} is not five whole numbers such as 10-10-30-10-10", quoted(text)))
        })
    }
}
