//! Throws, and how likely they are.

use std::fmt;

use serde_json::{Value, json};

use crate::{
    Color, Error,
    options::{Kind, OptionSpec, Options, Settings},
    text::excerpt,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub(super) high: u8,
    pub(super) low: u8,
}

impl Dice {
    /// 11, 21, 22, 31 and so on.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (1..=6).flat_map(|high| (1..=high).map(move |low| Self { high, low }))
    }

    pub(super) fn new(one: u32, other: u32) -> Result<Self, String> {
        match [one, other].into_iter().find(|face| !(1..=6).contains(face)) {
            Some(face) => Err(format!("a die shows 1 to 6, not {face}")),
            None => Ok(Self { high: one.max(other) as u8, low: one.min(other) as u8 }),
        }
    }

    /// Reads `31`, `13` or `3-1`.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        match *text.as_bytes() {
            [one @ b'0'..=b'9', other @ b'0'..=b'9'] | [one @ b'0'..=b'9', b'-', other @ b'0'..=b'9'] => {
                Self::new((one - b'0').into(), (other - b'0').into())
            }
            _ => Err(format!("a throw is written like 31, not {}", excerpt(text))),
        }
    }

    #[inline(always)]
    pub(super) fn is_double(self) -> bool {
        self.high == self.low
    }

    pub(super) fn sum(self) -> u8 {
        self.high + self.low
    }

    /// Its place in [`all`](Self::all).
    pub(super) fn index(self) -> usize {
        usize::from(self.high * (self.high - 1) / 2 + self.low - 1)
    }

    /// How many of the 36 throws of two fair dice show it.
    pub(super) fn ways(self) -> u32 {
        if self.is_double() { 1 } else { 2 }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.high, self.low)
    }
}

/// How one side's dice are loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Loading {
    /// One throw in so many is a double.
    pub(super) doubles: u32,
    /// A face is the highest of so many fair dice.
    high: u32,
}

impl Loading {
    pub(super) const FAIR: Self = Self { doubles: 6, high: 1 };

    /// Reads the rule `loaded`: White's dice, then Black's.
    pub(super) fn read(rule: &Value) -> Result<[Option<Self>; 2], Error> {
        let resolve = |specs: &[OptionSpec], given: &Settings, place: &str| {
            Options::resolve(specs, given).map_err(|error| Error::bad_option("loaded", format!("{place}: {error}")))
        };
        let Some(given) = rule.as_object() else { return Ok([None; 2]) };
        let sides = Color::BOTH.map(|color| OptionSpec::new(color.name(), Kind::Object, (), ""));
        let sides = resolve(&sides, given, "in `loaded`")?;
        let values = [
            OptionSpec::new("doubles", Kind::Integer { min: 1, max: 1000 }, Self::FAIR.doubles, ""),
            OptionSpec::new("high", Kind::Integer { min: 1, max: 6 }, Self::FAIR.high, ""),
        ];
        let [white, black] = Color::BOTH.map(|color| {
            let Some(given) = sides.value(color.name()).as_object() else { return Ok(None) };
            let values = resolve(&values, given, &format!("in `loaded.{}`", color.name()))?;
            Ok::<_, Error>(Some(Self { doubles: values.integer("doubles"), high: values.integer("high") }))
        });
        Ok([white?, black?])
    }

    pub(super) fn write(sides: [Option<Self>; 2]) -> Value {
        let entry = |color: Color| {
            let Self { doubles, high } = sides[color as usize]?;
            Some((color.name().to_owned(), json!({"doubles": doubles, "high": high})))
        };
        if sides == [None; 2] { Value::Null } else { Color::BOTH.into_iter().filter_map(entry).collect() }
    }

    /// The probability of each throw, by its index. One division of whole numbers gives the same on every machine.
    pub(super) fn probabilities(self) -> [f64; 21] {
        let ways = |face: u8| u64::from(face).pow(self.high) - u64::from(face - 1).pow(self.high);
        let (all, rarity) = (6u64.pow(self.high), u64::from(self.doubles));
        let unequal = all * all - (1..=6).map(|face| ways(face).pow(2)).sum::<u64>();
        let mut probabilities = [0.0; 21];
        for dice in Dice::all() {
            let (part, whole) = match dice.is_double() {
                true => (ways(dice.high), all * rarity),
                false => (2 * ways(dice.high) * ways(dice.low) * (rarity - 1), unequal * rarity),
            };
            probabilities[dice.index()] = part as f64 / whole as f64;
        }
        probabilities
    }
}
