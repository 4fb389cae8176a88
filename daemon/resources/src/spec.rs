//! A bot as the user describes it: `NAME` or `KIND:WHERE`, and then `,key=value` pairs.

use std::{collections::BTreeMap, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use spielwerk_engine::Limits;
use spielwerk_games::text::{excerpt, printable};
use spielwerk_protocol::{Error, ErrorCode, Settings};

use crate::{
    limits,
    location::Location,
    sandbox::Sandbox,
    settings::{setting, text_of},
    wire::bad_request,
};

pub const MAX_NAME_CHARS: usize = 80;

/// A bot as the user describes it. Journals hold these, so the fields are part of that format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BotSpec {
    /// `None` until it is given one, which every bot of a running match has.
    pub name: Option<String>,
    #[serde(rename = "source")]
    pub location: Location,
    pub options: Settings,
    pub limits: Limits,
    #[serde(flatten)]
    pub build: Build,
    /// The limits that confine it, if any do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sandbox: Option<Sandbox>,
    /// Whether a plugin may call the built-in evaluation, where that is not left to the match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host_eval: Option<bool>,
    /// For a remote daemon. It stays out of the journal and the queue.
    #[serde(skip)]
    pub token: Option<String>,
}

/// Digests that change when a bot does. They are noted for a match that outlives this process or leaves this machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    /// The program or library, with its script or weights. A remote bot has none.
    #[serde(rename = "build")]
    pub program: Option<String>,
    /// What else the bot reads, by name: modules, data files and variables.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub inputs: BTreeMap<String, String>,
}

impl BotSpec {
    /// `pairs` holds the name, the limits, a command's `dir` and `env`, and the options.
    pub fn new(mut location: Location, mut pairs: Settings) -> Result<Self, Error> {
        let env = pairs.shift_remove("env").map(|env| environment(&env)).transpose()?;
        let mut text = |key| pairs.shift_remove(key).map(|value| text_of(&value));
        let (name, token, tc, dir) = (text("name"), text("token"), text("tc"), text("dir"));
        if name.as_ref().is_some_and(|name| {
            name.trim().is_empty() || name.chars().count() > MAX_NAME_CHARS || printable(name) != *name
        }) {
            return Err(bad_request("name", format!("a name has 1 to {MAX_NAME_CHARS} printable characters")));
        }
        match location.program_mut() {
            Some(program) => (program.folder, program.env) = (dir.map(Into::into), env.unwrap_or_default()),
            None if dir.is_some() => return Err(bad_request("dir", "only a command has a `dir`")),
            None if env.is_some() => return Err(bad_request("env", "only a command has an `env`")),
            None => {}
        }
        let (depth, nodes, movetime) =
            (take(&mut pairs, "depth")?, take(&mut pairs, "nodes")?, take(&mut pairs, "movetime")?);
        let limits = limits::checked(depth, nodes, movetime, tc.as_deref())?;
        Ok(Self {
            name,
            location,
            options: pairs,
            limits,
            build: Build::default(),
            sandbox: None,
            host_eval: None,
            token,
        })
    }

    /// Its name, or else one that its location suggests.
    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| printable(&self.location.short_name()))
    }
}

/// Words such as `KEY LEVEL=3`, a list of them, or a table of values.
fn environment(given: &Value) -> Result<BTreeMap<String, Option<String>>, Error> {
    let words = match given {
        Value::Object(values) => {
            Some(values.iter().map(|(name, value)| format!("{name}={}", text_of(value))).collect())
        }
        Value::Array(words) => Some(words.iter().map(text_of).collect()),
        other => crate::words::split(&text_of(other)),
    };
    let variable = |word: &String| {
        let (name, value) = word.split_once('=').map_or((&**word, None), |(name, value)| (name, Some(value.into())));
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        is_name.then(|| (name.to_owned(), value))
    };
    let variables = words.and_then(|words: Vec<String>| words.iter().map(variable).collect());
    variables.ok_or_else(|| bad_request("env", "`env` takes words such as NAME or NAME=VALUE, parted by spaces"))
}

fn take<T: serde::de::DeserializeOwned>(pairs: &mut Settings, key: &str) -> Result<Option<T>, Error> {
    let read = |value: Value| {
        T::deserialize(&value)
            .map_err(|_| bad_request(key, format!("`{key}` cannot be {}", excerpt(&value.to_string()))))
    };
    pairs.shift_remove(key).map(read).transpose()
}

impl FromStr for BotSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |message: String| Error::new(ErrorCode::BadRequest, message);
        let pieces = split_pairs(text.trim());
        let location = Location::try_from(pieces[0].to_owned()).map_err(refuse)?;
        if matches!(&location, Location::Named(name) if name.contains(',')) {
            return Err(refuse(format!("in `{}`, a comma must be followed by key=value", excerpt(text))));
        }
        let mut pairs = Settings::new();
        for pair in &pieces[1..] {
            match setting(pair).map_err(refuse)? {
                (key, Value::String(more)) if key == "env" && pairs.contains_key(&key) => {
                    pairs[&key] = format!("{} {more}", text_of(&pairs[&key])).into();
                }
                (key, value) => drop(pairs.insert(key, value)),
            }
        }
        Self::new(location, pairs)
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use spielwerk_engine::Clock;

    use super::*;
    use crate::program::Program;

    #[test]
    fn a_command_keeps_its_commas_and_quotes() {
        let spec: BotSpec = "exec:python3 'my bot.py' -w 1,2 'a,b=c',name=Bob's, tc=40/60+0.5,level=3".parse().unwrap();
        assert_eq!(spec.location, Location::Exec(Program::new(["python3", "my bot.py", "-w", "1,2", "a,b=c"])));
        assert_eq!((spec.name.as_deref(), spec.location.short_name().as_str()), (Some("Bob's"), "my bot"));
        let (time, increment) = (Duration::from_secs(60), Duration::from_millis(500));
        assert_eq!(spec.limits.clock, Some(Clock { time, increment, moves_to_go: Some(40), ..Clock::default() }));
        assert_eq!(Value::Object(spec.options), serde_json::json!({ "level": 3 }));
    }

    #[test]
    fn dir_and_env_belong_to_the_command_and_are_no_options() {
        let spec: BotSpec = "exec:./bot,dir=entries/a,env=KEY LEVEL=3,env=MORE".parse().unwrap();
        let env = [("KEY".into(), None), ("LEVEL".into(), Some("3".into())), ("MORE".into(), None)].into();
        assert_eq!(
            spec.location,
            Location::Exec(Program { folder: Some("entries/a".into()), env, ..Program::new(["./bot"]) })
        );
        assert!(spec.options.is_empty());
        for text in ["random,dir=a", "random,env=KEY", "exec:./bot,env=1+1", "random,name=a\u{202e}b"] {
            assert!(text.parse::<BotSpec>().is_err(), "{text}");
        }
    }
}
