//! Tags that stand on lines of their own: `[Name "value"]`. Unlike in PDN, a name may hold spaces.

use super::one_line;
use crate::{
    Error,
    record::{Tags, tag},
    text::excerpt,
};

pub(super) const MAX_TAGS: usize = 1_000;

pub(super) fn read(line: &str) -> Option<(String, String)> {
    let (name, quoted) = line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once('"')?;
    let mut chars = quoted.trim_end().strip_suffix('"')?.chars().peekable();
    let mut value = String::new();
    while let Some(c) = chars.next() {
        value.push(chars.next_if(|&next| c == '\\' && matches!(next, '"' | '\\')).unwrap_or(c));
    }
    is_name(name.trim()).then(|| (name.trim().to_owned(), value))
}

pub(super) fn write(name: &str, value: &str) -> String {
    format!("[{name} \"{}\"]\n", one_line(value).replace('\\', "\\\\").replace('"', "\\\""))
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.trim() == name && name.chars().all(|c| c.is_alphanumeric() || " _-".contains(c))
}

/// The tags without those that a format derives from the game.
pub(super) fn without(tags: &Tags, derived: &[&str]) -> Tags {
    tags.iter().filter(|(name, _)| !derived.iter().any(|own| own.eq_ignore_ascii_case(name))).cloned().collect()
}

/// Refuses tags that would not read back.
pub(super) fn check(tags: &Tags) -> Result<(), Error> {
    if tags.len() > MAX_TAGS - 10 {
        return Err(Error::Refused(format!("a game is written with at most {} tags", MAX_TAGS - 10)));
    }
    let mut seen = Tags::new();
    for (name, _) in tags {
        let fault = match is_name(name) {
            false => "may only hold letters, digits, inner spaces, `-` and `_`",
            true if tag(&seen, name).is_some() => "is given twice",
            true => {
                seen.push((name.clone(), String::new()));
                continue;
            }
        };
        return Err(Error::Refused(format!("the tag name `{}` {fault}", excerpt(name))));
    }
    Ok(())
}
