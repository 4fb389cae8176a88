//! Errors and warnings, and the place in the input that each one blames.

use std::fmt;
use std::ops::RangeInclusive;

use spielwerk_games::text::printable;

/// Where a value came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A path such as `rules.wp` or `clubs[2].lineup`.
    Field(String),
    /// A line of the `.DAT` file, counted from 1.
    Line(usize),
}

impl Place {
    pub(crate) fn field(path: &str) -> Self {
        Self::Field(path.to_owned())
    }

    pub(crate) fn bad(&self, message: impl Into<String>) -> Error {
        Error { kind: ErrorKind::BadInput, place: self.clone(), message: message.into() }
    }

    pub(crate) fn too_large(&self, what: &str, value: u64, limit: u64) -> Error {
        // Parsing and costing saturate, and the saturated figure is nothing that the user wrote.
        let value = if value == u64::MAX { "far too large".to_owned() } else { value.to_string() };
        let message = format!("{what} is {value}, and the limit is {limit}");
        Error { kind: ErrorKind::TooLarge, place: self.clone(), message }
    }

    /// Below the range a value makes no sense; above it, it is merely too large.
    pub(crate) fn within(&self, what: &str, value: u64, range: RangeInclusive<u64>) -> Result<u64, Error> {
        if value < *range.start() {
            Err(self.bad(format!("{what} is {value}, and must be at least {}", range.start())))
        } else if value > *range.end() {
            Err(self.too_large(what, value, *range.end()))
        } else {
            Ok(value)
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Field(path) => f.write_str(path),
            Self::Line(number) => write!(f, "line {number}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    BadInput,
    /// Well-formed, but beyond one of the [`limits`](crate::limits).
    TooLarge,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
pub struct Error {
    pub kind: ErrorKind,
    pub place: Place,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub place: Place,
    pub message: String,
    pub(crate) illegal_lineup: bool,
}

impl Warning {
    pub(crate) fn new(place: &Place, message: impl Into<String>) -> Self {
        Self { place: place.clone(), message: message.into(), illegal_lineup: false }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}

/// Users' text for a message: in quotes, short, and harmless to a terminal.
pub(crate) fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(100).map_or(text.len(), |(end, _)| end);
    // A control character is often what the message is about, so its place is shown.
    let marked = text[..end].replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
    format!("\"{}{}\"", printable(&marked), if end < text.len() { "..." } else { "" })
}
