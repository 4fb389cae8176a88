//! The tags and notes above a match, which stand in comments.

use std::collections::{BTreeMap, HashMap};

use crate::tags::{self, TagList, Tags};

/// The tags that say what a game itself says.
pub(super) const OWN_TAGS: [&str; 10] =
    ["Player 1", "Player 2", "White", "Black", "Variation", "Crawford", "CubeLimit", "Jacoby", "Beaver", "Termination"];

/// Backgammon Galaxy writes a money game with the Jacoby rule as the only game of a match of this length.
pub(super) const GALAXY_MONEY_LENGTH: u32 = 16;

/// Other programs allow tags only above a match, so one that belongs to a single game is named like `In game 2 Round`.
pub(super) const IN_GAME: &str = "In game ";
/// They take any line among the moves for a move, so a move's note is a tag too, named like `In game 2 Ply 14`.
pub(super) const PLY: &str = "Ply ";
/// Every game gets a copy of its match's tags.
pub(super) const MAX_SHARED_BYTES: usize = 8_192;

/// The text of a comment line.
pub(super) fn comment_of(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix([';', '#'])
}

#[derive(Default)]
pub(super) struct Header {
    shared: Tags,
    pub(super) shared_bytes: usize,
    by_game: HashMap<u32, Own>,
    /// The comments that are no tags. The match's first game gets them.
    comments: Vec<String>,
}

/// What a header says of one game.
#[derive(Default)]
pub(super) struct Own {
    pub(super) tags: Tags,
    pub(super) comment: String,
    /// Each ply's move with its note, and the line where they stand.
    pub(super) notes: BTreeMap<usize, (usize, String)>,
}

impl Header {
    pub(super) fn note(&mut self, line: usize, comment: &str) {
        let Some((name, value)) = tags::read_line(comment) else {
            return self.comments.push(comment.trim().to_owned());
        };
        let of_game = name.strip_prefix(IN_GAME).and_then(|rest| rest.split_once(' '));
        match of_game.and_then(|(number, name)| Some((number.parse().ok()?, name.trim_start()))) {
            Some((number, name)) => {
                let own = self.by_game.entry(number).or_default();
                match name.strip_prefix(PLY).and_then(|ply| ply.parse().ok()) {
                    Some(ply) => drop(own.notes.insert(ply, (line, value))),
                    None => own.tags.push((name.to_owned(), value)),
                }
            }
            None if self.shared_bytes > MAX_SHARED_BYTES => {}
            None => {
                self.shared_bytes += size_of::<(String, String)>() + comment.len();
                self.shared.push((name.to_owned(), value));
            }
        }
    }

    /// Of two tags with one name the later holds, and a game's own come after those of its match.
    pub(super) fn take(&mut self, game: u32) -> Result<Own, String> {
        if self.shared_bytes > MAX_SHARED_BYTES {
            return Err(format!("the tags of this game's match take over {MAX_SHARED_BYTES} bytes"));
        }
        let (own, mut list) = (self.by_game.remove(&game).unwrap_or_default(), TagList::default());
        for (name, value) in self.shared.iter().chain(&own.tags).rev() {
            if !list.has(name) {
                list.add(name, value.clone())?;
            }
        }
        let comment = std::mem::take(&mut self.comments).join("\n").trim().to_owned();
        Ok(Own { tags: list.tags().iter().rev().cloned().collect(), comment, notes: own.notes })
    }
}
