//! The tags above a match, which stand in comments.

use std::collections::HashMap;

use crate::tags::{self, TagList, Tags};

/// The tags that say what a game itself says.
pub(super) const OWN_TAGS: [&str; 9] =
    ["Player 1", "Player 2", "White", "Black", "Variation", "Crawford", "CubeLimit", "Jacoby", "Termination"];

/// Other programs allow tags only above a match, so one that belongs to a single game is named like `In game 2 Round`.
pub(super) const IN_GAME: &str = "In game ";
/// Every game gets a copy of its match's tags.
pub(super) const MAX_SHARED_BYTES: usize = 8_192;

#[derive(Default)]
pub(super) struct Header {
    shared: Tags,
    pub(super) shared_bytes: usize,
    by_game: HashMap<u32, Tags>,
}

impl Header {
    pub(super) fn note(&mut self, comment: &str) {
        let Some((name, value)) = tags::read_line(comment) else { return };
        let of_game = name.strip_prefix(IN_GAME).and_then(|rest| rest.split_once(' '));
        match of_game.and_then(|(number, name)| Some((number.parse().ok()?, name.trim_start()))) {
            Some((number, name)) => self.by_game.entry(number).or_default().push((name.to_owned(), value)),
            None if self.shared_bytes > MAX_SHARED_BYTES => {}
            None => {
                self.shared_bytes += size_of::<(String, String)>() + comment.len();
                self.shared.push((name.to_owned(), value));
            }
        }
    }

    /// Of two tags with one name the later holds, and a game's own come after those of its match.
    pub(super) fn take_tags(&mut self, game: u32) -> Result<Tags, String> {
        if self.shared_bytes > MAX_SHARED_BYTES {
            return Err(format!("the tags of this game's match take over {MAX_SHARED_BYTES} bytes"));
        }
        let (own, mut list) = (self.by_game.remove(&game).unwrap_or_default(), TagList::default());
        for (name, value) in self.shared.iter().chain(&own).rev() {
            if !list.has(name) {
                list.add(name, value.clone())?;
            }
        }
        Ok(list.tags().iter().rev().cloned().collect())
    }
}
