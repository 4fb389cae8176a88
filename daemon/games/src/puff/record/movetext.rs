//! Moves with their notes as the Puff record writes them: `31; 8/5 6/5?! {a comment} (24/20; 42)`.

use crate::record::{
    BadRecord, Note, Notes, comment,
    written::{Builder, Written},
};

/// Reads moves that are parted by semicolons or line ends. `line` is the number of the text's first line.
pub(super) fn read(text: &str, mut line: usize) -> Result<Written<'_>, BadRecord> {
    let (mut tree, mut rest) = (Builder::default(), text);
    while let Some(c) = rest.chars().next() {
        let run = |is_inside: fn(char) -> bool| rest[1..].find(|c| !is_inside(c)).map_or(rest.len(), |at| at + 1);
        let taken = match c {
            _ if c == ';' || c.is_whitespace() => c.len_utf8(),
            '{' => {
                let unclosed = || BadRecord { line, message: "this comment is never closed".to_owned() };
                let (comment, length) = unescape(rest).ok_or_else(unclosed)?;
                tree.current().add_comment(&comment);
                length
            }
            '(' => tree.open(line, rest).map(|()| 1)?,
            ')' => tree.close(line, &rest[1..]).map(|()| 1)?,
            '#' | '!' | '?' | '$' => {
                let length = run(match c {
                    '#' => |c| c != '\n',
                    '$' => |c| c.is_ascii_digit(),
                    _ => |c| c == '!' || c == '?',
                });
                match c {
                    '#' => tree.current().add_comment(&rest[1..length]),
                    '$' => rest[1..length].parse().into_iter().for_each(|nag| tree.current().add_nag(nag)),
                    _ => tree.current().add_mark(&rest[..length]),
                }
                length
            }
            _ => match rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('.') {
                Some(after_number) => rest.len() - after_number.len(),
                None => {
                    let length = move_length(rest);
                    tree.current().add_move(line, rest[..length].trim_end());
                    length
                }
            },
        };
        line += rest[..taken].matches('\n').count();
        rest = &rest[taken..];
    }
    tree.finish()
}

/// The length of the move that the text begins with. A count as in `8/5(2)` is part of it.
fn move_length(text: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 0);
    loop {
        match bytes[at..] {
            [b'(', b'1'..=b'4', b')', ..] => at += 3,
            [] | [b';' | b'\n' | b'{' | b'(' | b')' | b'!' | b'?' | b'$' | b'#', ..] => return at,
            _ => at += 1,
        }
    }
}

/// The comment in braces that the text begins with, and its length there.
fn unescape(text: &str) -> Option<(String, usize)> {
    let (mut chars, mut comment) = (text[1..].chars(), String::new());
    loop {
        match chars.next()? {
            '}' => return Some((comment, text.len() - chars.as_str().len())),
            '\\' if chars.as_str().starts_with(['n', '}', '\\']) => {
                comment.extend(chars.next().map(|c| if c == 'n' { '\n' } else { c }));
            }
            c => comment.push(c),
        }
    }
}

/// A comment on one line, or nothing for an empty one.
pub(super) fn braced(text: &str) -> Option<String> {
    let escaped = comment::cleaned(text).replace('\\', "\\\\").replace('}', "\\}").replace('\n', "\\n");
    (!escaped.is_empty()).then(|| format!("{{{escaped}}}"))
}

/// A move with its note, on one line.
pub(super) fn write_move(text: &str, note: Option<&Note>) -> String {
    let Some(note) = note else { return text.to_owned() };
    let variations = note.variations.iter().map(|it| format!("({})", write_line(&it.moves, &it.notes)));
    let parts = [text.to_owned() + &note.glyphs()].into_iter().chain(braced(&comment::write(note))).chain(variations);
    parts.collect::<Vec<_>>().join(" ")
}

fn write_line(moves: &[String], notes: &Notes) -> String {
    let moves: Vec<String> = (1..).zip(moves).map(|(ply, text)| write_move(text, notes.by_ply.get(&ply))).collect();
    braced(&notes.comment).map(|comment| comment + " ").unwrap_or_default() + &moves.join("; ")
}
