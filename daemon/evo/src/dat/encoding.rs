//! From a file's bytes to its text, whatever saved it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use yore::code_pages::{CP437, CP850};

use crate::{Error, Place};

/// The text with `\n` for every line end, and without DOS's end-of-file mark.
pub(super) fn decode(bytes: &[u8]) -> Result<String, Error> {
    let Some((encoding, mark)) = Encoding::for_bom(bytes).or_else(|| unmarked_utf16(bytes)) else {
        return Ok(tidy(&str::from_utf8(bytes).map_or_else(|_| likeliest_code_page(bytes), Cow::from)));
    };
    let mut body = &bytes[mark..];
    // DOS tools append their Ctrl-Z as one byte even to UTF-16.
    if body.len() % 2 == 1 {
        body = body.strip_suffix(b"\x1a").unwrap_or(body);
    }
    let (text, damaged) = encoding.decode_without_bom_handling(body);
    let text = tidy(&text);
    if damaged {
        let line = text.split('\n').position(|line| line.contains('\u{fffd}')).unwrap_or(0) + 1;
        return Err(Place::Line(line).bad(format!("the file starts as {}, but this line is not", encoding.name())));
    }
    Ok(text)
}

/// A file starts with an ASCII character, which in UTF-16 has one zero byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    match bytes {
        [1..=255, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=255, ..] => Some((UTF_16BE, 0)),
        _ => None,
    }
}

/// The reading with the most German letters, then with the most other small Latin letters, then the last listed.
fn likeliest_code_page(bytes: &[u8]) -> Cow<'_, str> {
    let readings = [CP437.decode(bytes), CP850.decode(bytes), WINDOWS_1252.decode_without_bom_handling(bytes).0];
    let letters = |text: &Cow<str>| {
        let german = text.matches(['ä', 'ö', 'ü', 'Ä', 'Ö', 'Ü', 'ß']).count();
        (german, text.matches(|c: char| ('à'..='ž').contains(&c) && c.is_lowercase()).count())
    };
    readings.into_iter().max_by_key(letters).unwrap_or_default()
}

fn tidy(text: &str) -> String {
    text.trim_end_matches(|c: char| c == '\x1a' || c == '\0' || c.is_whitespace())
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
