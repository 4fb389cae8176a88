//! A record's tags, which every format writes as `[Name "value"]`. The case of a name carries no meaning.

use std::collections::HashSet;

use crate::{
    Error,
    text::{excerpt, printable},
};

pub type Tags = Vec<(String, String)>;

const MAX_TAGS: usize = 1_000;
/// The most tags that a format adds to a game's own.
const DERIVED_TAGS: usize = 10;
/// Of a name and its value together.
const MAX_TAG_BYTES: usize = 65_536;

pub(crate) const MALFORMED: &str = "a tag must be written as [Name \"value\"]";

pub(crate) fn tag<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

pub(crate) fn without(tags: &Tags, names: &[&str]) -> Tags {
    tags.iter().filter(|(name, _)| !names.iter().any(|other| other.eq_ignore_ascii_case(name))).cloned().collect()
}

/// The name and the value of the tag that the text begins with, and the rest of the text.
pub(crate) fn read(text: &str) -> Option<(&str, String, &str)> {
    let text = text.strip_prefix('[')?;
    let (name, quoted) = text.split_at(text.find(['"', ']', '\n'])?);
    let name = Some(name.trim()).filter(|name| is_name(name))?;
    let mut chars = quoted.strip_prefix('"')?.chars();
    let mut value = String::new();
    loop {
        match chars.next().filter(|&c| c != '\n')? {
            // Not every program escapes: `[Site "C:\"]` ends in a backslash.
            '\\' if after_value(chars.as_str()).is_some_and(is_line_end) => value.push('\\'),
            '\\' if chars.as_str().starts_with(['"', '\\']) => value.extend(chars.next()),
            // Only the quote before the bracket ends a value, since people leave those inside it unescaped.
            '"' if let Some(rest) = skip_blanks(chars.as_str()).strip_prefix(']') => return Some((name, value, rest)),
            c => value.push(c),
        }
    }
}

/// A tag that has its line to itself.
pub(crate) fn read_line(line: &str) -> Option<(&str, String)> {
    read(line.trim()).filter(|(.., rest)| rest.is_empty()).map(|(name, value, _)| (name, value))
}

pub(crate) fn write(name: &str, value: &str) -> String {
    format!("[{name} \"{}\"]\n", printable(value).replace('\\', "\\\\").replace('"', "\\\""))
}

fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

fn after_value(text: &str) -> Option<&str> {
    skip_blanks(text.strip_prefix('"')?).strip_prefix(']')
}

fn is_line_end(text: &str) -> bool {
    skip_blanks(text).chars().next().is_none_or(|c| c == '\n')
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.trim() == name && name.chars().all(|c| c.is_alphanumeric() || " _-".contains(c))
}

/// Refuses tags that would not read back.
pub(crate) fn check(tags: &Tags) -> Result<(), Error> {
    if tags.len() > MAX_TAGS - DERIVED_TAGS {
        return Err(Error::Refused(format!("a game is written with at most {} tags", MAX_TAGS - DERIVED_TAGS)));
    }
    let mut list = TagList::default();
    tags.iter().try_for_each(|(name, value)| list.add(name, value.clone())).map_err(Error::Refused)
}

/// The tags of one game: within the limits, and with no name twice.
#[derive(Default)]
pub(crate) struct TagList {
    tags: Tags,
    names: HashSet<String>,
}

impl TagList {
    pub(crate) fn has(&self, name: &str) -> bool {
        self.names.contains(&name.to_ascii_lowercase())
    }

    pub(crate) fn add(&mut self, name: &str, value: String) -> Result<(), String> {
        let fault = if self.tags.len() == MAX_TAGS {
            return Err(format!("the game has over {MAX_TAGS} tags"));
        } else if !is_name(name) {
            "may only have letters, digits, inner spaces, `-` and `_` in its name".to_owned()
        } else if name.len() + value.len() > MAX_TAG_BYTES {
            format!("has over {MAX_TAG_BYTES} bytes")
        } else if !self.names.insert(name.to_ascii_lowercase()) {
            "is given twice".to_owned()
        } else {
            self.tags.push((name.to_owned(), value));
            return Ok(());
        };
        Err(format!("the tag `{}` {fault}", excerpt(name)))
    }

    /// Adds to the value of a tag that is there.
    pub(crate) fn join(&mut self, name: &str, more: &str) -> Result<(), String> {
        for (_, value) in self.tags.iter_mut().filter(|(key, value)| key.eq_ignore_ascii_case(name) && value != more) {
            if name.len() + value.len() + 2 + more.len() > MAX_TAG_BYTES {
                return Err(format!("the tag `{}` has over {MAX_TAG_BYTES} bytes", excerpt(name)));
            }
            value.extend(["; ", more]);
        }
        Ok(())
    }

    pub(crate) fn tags(&self) -> &Tags {
        &self.tags
    }
}
