//! A bot as a match is told of it: `NAME` or `KIND:WHERE`, and then `,key=value` pairs.

use std::{str::FromStr, time::Duration};

use serde_json::Value;
use spielwerk_arena::{Allowance, TimeControl};
use spielwerk_engine::MAX_DEPTH;
use spielwerk_games::text::excerpt;
use spielwerk_protocol::{Error, Millis, Settings};

use super::Source;
use crate::{
    bounds::{duration, within},
    settings::{setting, text_of},
    wire::bad_request,
};

const MAX_NAME_CHARS: usize = 80;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spec {
    pub(crate) source: Source,
    pub(crate) name: Option<String>,
    pub(crate) limits: Allowance,
    /// For a remote daemon. It stays out of the journal and the queue.
    pub(crate) token: Option<String>,
    pub(crate) options: Settings,
}

impl Spec {
    /// `pairs` holds the name, the limits and the options.
    pub(crate) fn new(source: Source, mut pairs: Settings) -> Result<Self, Error> {
        let mut text = |key| pairs.shift_remove(key).map(|value| text_of(&value));
        let (name, token, tc) = (text("name"), text("token"), text("tc"));
        if name.as_ref().is_some_and(|name| {
            name.trim().is_empty() || name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control)
        }) {
            return Err(bad_request("name", format!("a name has 1 to {MAX_NAME_CHARS} printable characters")));
        }
        let (depth, nodes, movetime) =
            (take(&mut pairs, "depth")?, take(&mut pairs, "nodes")?, take(&mut pairs, "movetime")?);
        Ok(Self { source, name, limits: allowance(depth, nodes, movetime, tc.as_deref())?, token, options: pairs })
    }
}

fn take<T: serde::de::DeserializeOwned>(pairs: &mut Settings, key: &str) -> Result<Option<T>, Error> {
    let read = |value: Value| {
        T::deserialize(&value)
            .map_err(|_| bad_request(key, format!("`{key}` cannot be {}", excerpt(&value.to_string()))))
    };
    pairs.shift_remove(key).map(read).transpose()
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |message: String| Error::new(spielwerk_protocol::ErrorCode::BadRequest, message);
        let pieces = split_pairs(text.trim());
        let source = match pieces[0].split_once(':') {
            Some((kind, place)) => Source::new(kind, place).map_err(refuse)?,
            None if pieces[0].contains(',') => {
                return Err(refuse(format!("in `{}`, a comma must be followed by key=value", excerpt(text))));
            }
            None => Source::Named(pieces[0].to_owned()),
        };
        let pairs = pieces[1..].iter().map(|pair| setting(pair).map_err(refuse));
        Self::new(source, pairs.collect::<Result<_, _>>()?)
    }
}

/// Splits at each comma that is outside quotes and has `key=` after it, so that a command may hold commas.
fn split_pairs(text: &str) -> Vec<&str> {
    let begins_pair = |rest: &str| {
        let (rest, is_key) = (rest.trim_start(), |c: char| c.is_alphanumeric() || c == '_' || c == '-');
        rest.starts_with(char::is_alphabetic) && rest.trim_start_matches(is_key).starts_with('=')
    };
    let (mut pieces, mut start, mut quote) = (Vec::new(), 0, None);
    for (index, c) in text.char_indices() {
        match (c, quote) {
            // Only a command has single quotes; in a name it is an apostrophe.
            ('"', None) => quote = Some(c),
            ('\'', None) if pieces.is_empty() => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            (',', None) if begins_pair(&text[index + 1..]) => {
                pieces.push(&text[std::mem::replace(&mut start, index + 1)..index])
            }
            _ => {}
        }
    }
    pieces.push(&text[start..]);
    pieces
}

pub(super) fn allowance(
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<Millis>,
    tc: Option<&str>,
) -> Result<Allowance, Error> {
    depth.map(|depth| within("depth", depth.into(), MAX_DEPTH.into())).transpose()?;
    nodes.map(|nodes| within("nodes", nodes, u64::MAX)).transpose()?;
    let malformed =
        |text| bad_request("tc", format!("`{}` is not a clock in seconds like 10+0.1 or 40/60", excerpt(text)));
    let tc = tc.map(|text| time_control(text).ok_or_else(|| malformed(text))).transpose()?;
    Ok(Allowance { depth, nodes, movetime: movetime.map(|time| duration("movetime", time)).transpose()?, tc })
}

fn time_control(text: &str) -> Option<TimeControl> {
    let seconds = |text: &str| -> Option<Duration> {
        duration("tc", Millis(1000.0 * text.trim().parse::<f64>().ok().filter(|seconds| seconds.is_finite())?)).ok()
    };
    let (moves, rest) = match text.split_once('/') {
        Some((moves, rest)) => (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), rest),
        None => (None, text),
    };
    let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
    Some(TimeControl { time: seconds(time).filter(|time| !time.is_zero())?, increment: seconds(increment)?, moves })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::external::Program;

    #[test]
    fn a_command_keeps_its_commas_and_quotes() {
        let spec: Spec = "exec:python3 'my bot.py' -w 1,2 'a,b=c',name=Bob's, tc=40/60+0.5,level=3".parse().unwrap();
        assert_eq!(spec.source, Source::Exec(Program::new(["python3", "my bot.py", "-w", "1,2", "a,b=c"])));
        assert_eq!((spec.name.as_deref(), spec.source.short_name().as_str()), (Some("Bob's"), "my bot"));
        let (time, increment) = (Duration::from_secs(60), Duration::from_millis(500));
        assert_eq!(spec.limits.tc, Some(TimeControl { time, increment, moves: Some(40) }));
        assert_eq!(Value::Object(spec.options), serde_json::json!({ "level": 3 }));
    }
}
