//! Text as people save and mistype it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// A file's text, by its byte order mark or else in the likeliest encoding.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// Gives every line a plain line feed, and drops what editors add unseen: byte order marks and a final Ctrl-Z.
pub fn normalise(text: &str) -> String {
    text.trim_end_matches(['\u{1a}', '\0']).replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "")
}

/// A user's text made safe for one line of a terminal or a record.
///
/// Control characters and line separators become spaces. Invisible characters that reorder or hide text are dropped.
pub fn printable(text: &str) -> String {
    let is_break = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    text.chars().filter(|&c| !is_invisible(c)).map(|c| if is_break(c) { ' ' } else { c }).collect()
}

/// The joiners U+200C and U+200D do not count: Persian, the Indic scripts and emoji need them.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' // direction marks, embeddings and overrides
        | '\u{2060}'..='\u{206f}' // the word joiner, invisible operators and direction isolates
        | '\u{ad}' | '\u{180e}' | '\u{200b}' | '\u{feff}' // the soft hyphen, and spaces without width
        | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}' // annotations and tags
    )
}

/// Enough of a user's text to recognise it in an error message.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None if text.trim().is_empty() => "\"\"".into(),
        None => text.into(),
    }
}

/// The end of a message about an unknown name: the nearest known one, or all of them if none is near.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let name = excerpt(name).to_lowercase();
    let known: Vec<&str> = known.into_iter().collect();
    let nearest =
        known.iter().map(|known| (strsim::jaro_winkler(&name, known), known)).max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        Some((likeness, nearest)) if likeness > 0.7 => format!("; did you mean `{nearest}`?"),
        Some(_) => format!("; expected one of {}", known.join(", ")),
        None => "; there are none".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn every_usual_encoding_reads_alike() {
        let utf16 = |order: fn(u16) -> [u8; 2]| "\u{feff}Müller".encode_utf16().flat_map(order).collect::<Vec<_>>();
        for bytes in [
            b"M\xc3\xbcller".to_vec(),
            b"\xef\xbb\xbfM\xc3\xbcller".to_vec(),
            b"M\xfcller".to_vec(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), "Müller");
        }
    }

    #[test]
    fn two_names_are_enough_to_find_a_windows_code_page() {
        for (encoding, white, black) in [
            (WINDOWS_1251, "Анна", "Борис"),
            (WINDOWS_1250, "Dvořák", "Wałęsa"),
            (WINDOWS_1252, "Müller", "Weiß"),
            (WINDOWS_1252, "François", "René"),
            (WINDOWS_1252, "Søren", "Håkon"),
            (WINDOWS_1252, "João", "Muñoz"),
        ] {
            let record = format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. 11-15 22-18 *\n");
            assert_eq!(decode(&encoding.encode(&record).0), record);
        }
    }

    #[test]
    fn printable_text_keeps_to_its_line_and_its_direction() {
        assert_eq!(printable("a\u{202e}b\u{2067}c\u{200f}\u{200b}\u{e0041}d\x1b[2J\u{9b}\u{2028}e\n"), "abcd [2J  e ");
        for name in ["Борис", "مهدی\u{200c}زاده", "👩\u{200d}💻"] {
            assert_eq!(printable(name), name);
        }
    }
}
