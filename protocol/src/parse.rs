//! From a line to a typed request, or to an error that names the field at fault.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, MapAccess, Visitor, value::MapDeserializer},
};
use serde_json::value::RawValue;

use crate::{Error, ErrorCode, Id, Request, size};

const MAX_FIELDS: usize = 256;
const MAX_ID_BYTES: usize = 1024;

/// A line that has been read as a request.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Envelope {
    /// The id, if there was one that could be read.
    pub id: Option<Id>,
    /// What was asked, or what is wrong with it.
    pub request: Result<Request, Error>,
}

impl Envelope {
    /// Reads one line, given without its line end.
    pub fn parse(line: &[u8]) -> Self {
        match Fields::parse(line).and_then(|mut fields| Ok((fields.take_id()?, fields))) {
            Ok((id, fields)) => Self { id, request: size::check(line).and_then(|()| fields.into_request()) },
            Err(error) => Self { id: None, request: Err(error) },
        }
    }
}

/// An object's fields, still unparsed. `id` and `cmd` are taken off first, as a tagged enum would lose a bad field's path.
pub(crate) struct Fields<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Fields<'a> {
    fn parse(line: &'a [u8]) -> Result<Self, Error> {
        let text = str::from_utf8(line).map_err(|error| {
            bad_json(line, format!("the line is not valid UTF-8 at byte {}", error.valid_up_to() + 1))
        })?;
        serde_json::from_str(text).map_err(|error| match serde_json::from_str::<&RawValue>(text) {
            Ok(_) => bad_request(cause(&error)),
            Err(error) => bad_json(line, format!("{} at column {}", cause(&error), error.column())),
        })
    }

    fn take(&mut self, name: &str) -> Option<&'a str> {
        self.0.iter().position(|(key, _)| key == name).map(|index| self.0.remove(index).1.get())
    }

    fn take_id(&mut self) -> Result<Option<Id>, Error> {
        match self.take("id") {
            None => Ok(None),
            Some(id) if id.len() > MAX_ID_BYTES => {
                Err(Error::new(ErrorCode::TooLarge, format!("an id may have {MAX_ID_BYTES} bytes at most")).at("id"))
            }
            Some(id) => serde_json::from_str(id).map_err(|_| bad_request("an id is a string or an integer").at("id")),
        }
    }

    fn into_request(mut self) -> Result<Request, Error> {
        let name = self.take("cmd").ok_or_else(|| bad_request("the request has no `cmd`; try `hello`").at("cmd"))?;
        let name: String = serde_json::from_str(name).map_err(|_| bad_request("`cmd` must be a string").at("cmd"))?;
        Request::from_fields(&name, self).unwrap_or_else(|| Err(unknown("command", &name, Request::NAMES).at("cmd")))
    }

    pub(crate) fn into_command<T: DeserializeOwned>(self) -> Result<T, Error> {
        let fields = MapDeserializer::<_, serde_json::Error>::new(self.0.into_iter());
        serde_path_to_error::deserialize(fields).map_err(|failure| {
            let (path, cause) = (shortened(&failure.path().to_string()), cause(failure.inner()));
            // Serde's messages quote the name at fault first, and then those expected.
            let quoted: Vec<&str> = cause.split('`').skip(1).step_by(2).collect();
            match &quoted[..] {
                [name, known @ ..] if cause.starts_with("unknown field") => unknown("field", name, known).at(path),
                [name] if cause.starts_with("missing field") || cause.starts_with("duplicate field") => {
                    let error = bad_request(cause.clone()).at(name);
                    if path == "." { error } else { error.at(path) }
                }
                _ => bad_request(shortened(&in_plain_words(&cause))).at(path),
            }
        })
    }
}

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            if self.0.len() == MAX_FIELDS {
                return Err(serde::de::Error::custom(format!("a request has over {MAX_FIELDS} fields")));
            }
            self.0.push(field);
        }
        Ok(self)
    }
}

/// Adds what the parser cannot know: that a file was saved in the wrong way, or that a GUI expects another protocol.
fn bad_json(line: &[u8], message: String) -> Error {
    let hint = match () {
        () if line.contains(&0) => "; it has zero bytes as UTF-16 does, but requests are UTF-8",
        () if line.windows(3).any(|part| part == b"}\r{") => "; requests are parted by line feeds, not by lone CRs",
        () if line.first().is_some_and(u8::is_ascii_alphabetic) => {
            r#"; a request is JSON, as in {"cmd":"hello"}, and `spielwerk adapter` speaks other protocols"#
        }
        () => "",
    };
    Error::new(ErrorCode::BadJson, message + hint)
}

fn bad_request(message: impl AsRef<str>) -> Error {
    Error::new(ErrorCode::BadRequest, shortened(message.as_ref()))
}

fn unknown(what: &str, name: &str, known: &[&str]) -> Error {
    let name: String = name.chars().take(60).collect();
    let likeness = |known: &str| strsim::jaro_winkler(&name.to_lowercase(), known);
    bad_request(match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) => format!("unknown {what} `{name}`; did you mean `{nearest}`?"),
        None => format!("unknown {what} `{name}`; this command takes none"),
    })
}

/// The message without its place, which in a lone field would mislead.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.strip_suffix(&format!(" at line {} column {}", error.line(), error.column())).unwrap_or(&message).to_owned()
}

fn in_plain_words(cause: &str) -> String {
    let Some((found, expected)) = cause.rsplit_once(", expected ") else { return cause.to_owned() };
    let expected = match expected {
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number from 0 up, within its limit",
        "f64" => "a number",
        "a sequence" => "a list",
        _ if expected == "a map" || expected.starts_with("struct ") => "an object",
        _ => expected,
    };
    format!("expected {expected}, not {}", found.split_once(": ").map_or(found, |(_, value)| value))
}

/// Messages quote the request, which may be huge.
fn shortened(text: &str) -> String {
    text.char_indices().nth(200).map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(line: &str) -> String {
        let error = Envelope::parse(line.as_bytes()).request.unwrap_err();
        format!("{:?} {error}", error.code)
    }

    #[test]
    fn errors_name_the_field_and_the_cause() {
        for (line, expected) in [
            (r#"{"cmd":"go""#, "BadJson EOF while parsing an object at column 11"),
            ("[1", "BadJson EOF while parsing a list at column 2"),
            (
                "uci",
                r#"BadJson expected value at column 1; a request is JSON, as in {"cmd":"hello"}, and `spielwerk adapter` speaks other protocols"#,
            ),
            ("[1]", "BadRequest invalid type: sequence, expected a JSON object"),
            (r#"{"id":1.5,"cmd":"go"}"#, "BadRequest id: an id is a string or an integer"),
            (r#"{"cmd":"prft"}"#, "BadRequest cmd: unknown command `prft`; did you mean `perft`?"),
            (r#"{"cmd":"go","dpth":1}"#, "BadRequest dpth: unknown field `dpth`; did you mean `depth`?"),
            (r#"{"cmd":"go","clock":{"tme":1}}"#, "BadRequest clock.tme: unknown field `tme`; did you mean `time`?"),
            (r#"{"cmd":"go","clock":{}}"#, "BadRequest clock.time: missing field `time`"),
            (r#"{"cmd":"go","depth":1,"depth":2}"#, "BadRequest depth: duplicate field `depth`"),
            (r#"{"cmd":"go","moves":["a",7]}"#, "BadRequest moves[1]: expected a string, not integer `7`"),
            (r#"{"cmd":"isready","now":1}"#, "BadRequest now: unknown field `now`; this command takes none"),
        ] {
            assert_eq!(refusal(line), expected);
        }
    }

    #[test]
    fn a_file_that_was_saved_in_the_wrong_way_is_told_so() {
        assert!(refusal("{\0}\0").ends_with("as UTF-16 does, but requests are UTF-8"));
        assert!(refusal("{}\r{}").ends_with("not by lone CRs"));
    }

    #[test]
    fn the_id_survives_a_bad_field() {
        assert_eq!(Envelope::parse(br#"{"cmd":"go","depth":"x","id":-7}"#).id, Some(Id::Negative(-7)));
    }
}
