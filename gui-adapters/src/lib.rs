//! Internals of the `spielwerk` binary: translators that let other people's GUIs and match managers drive a daemon.
//!
//! Each is handed a client, and knows no game's rules: what is legal, and what comes of it, it asks the daemon.

mod arrivals;
mod game;
pub mod gnubg;
pub mod hub;
mod session;
pub mod ugi;
pub mod xboard;

use anyhow::Result;
use serde_json::Value;
use spielwerk_protocol::{Client, Error, ErrorCode, Go, Millis, Settings};

/// What every adapter is started with.
pub struct Setup {
    pub client: Client,
    pub token: Option<String>,
    /// By default the daemon's.
    pub bot: Option<String>,
    pub options: Settings,
    /// The game that is played unless the peer chooses another.
    pub game: String,
    /// The rules of that game.
    pub rules: Settings,
    pub limits: Limits,
}

/// Limits on every move, beside those that the peer sets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<u32>,
}

impl Limits {
    fn tighten(self, go: &mut Go) {
        go.depth = go.depth.into_iter().chain(self.depth).min();
        go.nodes = go.nodes.into_iter().chain(self.nodes).min();
        let times = go.movetime.map(|time| time.0).into_iter().chain(self.movetime.map(f64::from));
        go.movetime = times.reduce(f64::min).map(Millis);
    }
}

/// A fault in what the peer asked for. Like the daemon's own refusals, it is answered and does not end the adapter.
fn refuse(message: impl Into<String>) -> anyhow::Error {
    Error::new(ErrorCode::BadRequest, message).into()
}

/// Takes a refusal's message, as one line, out of an outcome. Every other error is fatal.
fn refusal<T>(outcome: Result<T>) -> Result<Result<T, String>> {
    match outcome {
        Ok(value) => Ok(Ok(value)),
        Err(error) => Ok(Err(error.downcast::<Error>()?.message.replace(char::is_control, " "))),
    }
}

/// A line's first word, and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The beginning of a peer's text, to be quoted in a message.
fn excerpt(text: &str) -> String {
    text.chars().take(80).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

fn number<T: std::str::FromStr>(text: &str, what: &str) -> Result<T> {
    text.parse().map_err(|_| refuse(format!("`{what}` cannot be `{}`", excerpt(text))))
}

/// A time that is given in units of so many milliseconds. A clock that has run out shows 0.
fn time(text: &str, unit: f64, what: &str) -> Result<Millis> {
    let time = number::<f64>(text, what)? * unit;
    time.is_finite().then(|| Millis(time.max(0.0))).ok_or_else(|| refuse(format!("`{what}` must be finite")))
}

/// An option's value as other protocols write it: text without quotes, and nothing for null.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.replace(char::is_control, " "),
        other => other.to_string(),
    }
}
