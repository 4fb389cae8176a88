//! Some games out of a file that may be of any size.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    ops::Range,
    path::Path,
};

use spielwerk_games::text;

use crate::error::{Error, Result};

/// The text of some games, and where it stands in its file.
pub struct Excerpt {
    pub text: String,
    pub lines_before: usize,
    /// The games that the file was seen to have: all of them, unless it goes on after the excerpt.
    pub games_seen: usize,
}

/// Reads the games with these indices, from 0, of a collection in which each game begins with tags, as in PDN.
///
/// Only the excerpt is kept in memory, and it may have `max_bytes`. A file without tags counts as one game.
pub fn read_games(path: &Path, wanted: Range<usize>, max_bytes: u64) -> Result<Excerpt> {
    let unreadable = |error| Error::Unreadable(path.to_owned(), error);
    let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
    let (mut bytes, mut line, mut lines_before) = (Vec::new(), Vec::new(), 0);
    let (mut game, mut has_tags, mut has_moves) = (0, false, false);
    while (&mut file).take(max_bytes + 1).read_until(b'\n', &mut line).map_err(unreadable)? > 0 {
        let content = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if is_tag(content) {
            game += usize::from(has_moves);
            (has_tags, has_moves) = (true, false);
        } else {
            has_moves |= has_tags && !content.is_empty();
        }
        if game >= wanted.end {
            break;
        } else if (bytes.len() + line.len()) as u64 > max_bytes {
            return Err(Error::TooLarge(path.to_owned(), max_bytes));
        } else if game < wanted.start {
            lines_before += 1;
        } else {
            bytes.extend(&line);
        }
        line.clear();
    }
    Ok(Excerpt { text: text::normalise(&text::decode(&bytes)), lines_before, games_seen: game + 1 })
}

/// `[Event "..."]`, and not the `[%clk ...]` of a comment.
fn is_tag(line: &[u8]) -> bool {
    matches!(line, [b'[', first, .., b'"', b']'] if first.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_wanted_games_count_towards_the_limit() {
        let game = |round| format!("[Round \"{round}\"]\r\n\r\n[Site \"\"]\r\n\r\n1. 11-15 {{\r\n[%clk 0:01]}} *\r\n");
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "A title\n".to_owned() + &String::from_iter((0..1000).map(game))).unwrap();
        let excerpt = read_games(file.path(), 500..502, 200).unwrap();
        assert_eq!((excerpt.text, excerpt.lines_before), ((game(500) + &game(501)).replace('\r', ""), 3001));
        let beyond = read_games(file.path(), 1000..1001, 200).unwrap();
        assert_eq!((&*beyond.text, beyond.games_seen), ("", 1000));
        assert!(matches!(read_games(file.path(), 0..10, 200), Err(Error::TooLarge(..))));
    }
}
