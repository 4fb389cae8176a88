//! A file's text. EVO/XY ran under DOS, whose code pages no detector of encodings considers.

use std::borrow::Cow;

use encoding_rs::Encoding;
use spielwerk_games::text;
use yore::code_pages::{CP437, CP850};

use crate::{Error, Place};

/// The text with `\n` for every line end, and without DOS's end-of-file mark.
pub(super) fn decode(bytes: &[u8]) -> Result<String, Error> {
    // DOS tools append their Ctrl-Z as one byte even to UTF-16.
    let bytes = bytes.strip_suffix(b"\x1a").filter(|rest| rest.len() % 2 == 0).unwrap_or(bytes);
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let mut text = text::decode(bytes);
    if marked.is_none() && str::from_utf8(bytes).is_err() {
        text = dos_if_likelier(bytes, text);
    }
    let text = text::normalise(text.trim_end());
    match (marked, text.lines().position(|line| line.contains('\u{fffd}'))) {
        (Some(encoding), Some(index)) => {
            Err(Place::Line(index + 1).bad(format!("the file starts as {}, but this line is not", encoding.name())))
        }
        _ => Ok(text),
    }
}

/// The reading with the most German letters, then with the most small Latin letters, then the detected one.
fn dos_if_likelier<'a>(bytes: &'a [u8], detected: Cow<'a, str>) -> Cow<'a, str> {
    let is_german = |c: char| "äöüÄÖÜß".contains(c);
    let is_small_latin = |c: char| ('à'..='ž').contains(&c) && c.is_lowercase();
    // Cyrillic or Greek that is read as DOS gives a few such letters too, among many other signs.
    let is_plausible = |text: &Cow<str>| {
        let others = text.matches(|c: char| !c.is_ascii() && !('─'..='▟').contains(&c)).count();
        2 * text.matches(|c| is_german(c) || is_small_latin(c)).count() >= others
    };
    let letters = |text: &Cow<str>| (text.matches(is_german).count(), text.matches(is_small_latin).count());
    let dos = [CP437.decode(bytes), CP850.decode(bytes)].into_iter().filter(is_plausible);
    dos.chain([detected]).max_by_key(letters).unwrap_or_default()
}
