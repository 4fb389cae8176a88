//! The words and numbers of a line-based protocol.

use anyhow::Result;
use serde_json::Value;
use spielwerk_protocol::Millis;

use crate::refusal::refuse;

/// A line's first word, and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The beginning of a peer's text, to be quoted in a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(80).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

pub(crate) fn number<T: std::str::FromStr>(text: &str, what: &str) -> Result<T> {
    text.parse().map_err(|_| refuse(format!("`{what}` cannot be `{}`", excerpt(text))))
}

/// A time that is given in units of so many milliseconds. A clock that has run out shows 0.
pub(crate) fn time(text: &str, unit: f64, what: &str) -> Result<Millis> {
    let time = number::<f64>(text, what)? * unit;
    time.is_finite().then(|| Millis(time.max(0.0))).ok_or_else(|| refuse(format!("`{what}` must be finite")))
}

/// A boolean, in any of the protocols' spellings.
pub(crate) fn switch(text: &str, what: &str) -> Result<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "on" | "1" => Ok(true),
        "false" | "off" | "0" => Ok(false),
        _ => Err(refuse(format!("`{what}` is on or off, not `{}`", excerpt(text)))),
    }
}

/// An option's value as other protocols write it: text without quotes, and nothing for null.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.replace(char::is_control, " "),
        other => other.to_string(),
    }
}
