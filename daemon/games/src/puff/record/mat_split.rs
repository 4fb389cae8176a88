//! Splitting a match file into its games, each with its match's length and tags.

use std::iter::Peekable;

use super::{
    mat_cells::is_numbered,
    mat_header::{Header, Own, comment_of},
};
use crate::{Color, record::BadRecord, tags, text::excerpt};

/// The most that the copies of their matches' tags may take in all the games of a file.
const MAX_COPIED_BYTES: usize = 64 << 20;

/// A game as written, before the rules have seen it.
pub(super) struct Draft<'a> {
    /// The line of the players and their scores.
    pub(super) line: usize,
    pub(super) length: u32,
    pub(super) players: [(&'a str, u32); 2],
    pub(super) header: Own,
    pub(super) rows: Vec<(usize, &'a str)>,
    /// Whether it is the match's first game that begins with a side one point from winning.
    pub(super) is_first_at_match_point: bool,
    pub(super) is_last: bool,
    /// What the next game's score says of this one: its line, the winner and the points.
    pub(super) gain: Option<(usize, Color, u32)>,
}

/// Reads `7 point match`, `7-point match` or `Unlimited match`.
pub(super) fn match_length(line: &str) -> Option<u32> {
    let words = line.split(|c: char| c.is_whitespace() || c == '-').filter(|word| !word.is_empty());
    let is = |word: &str, known: &[&str]| known.iter().any(|it| it.eq_ignore_ascii_case(word));
    match words.take(3).collect::<Vec<_>>()[..] {
        [length, point, last] if is(point, &["point", "points", "pt"]) && is(last, &["match"]) => length.parse().ok(),
        [first, last] if is(first, &["unlimited", "money"]) && is(last, &["match", "session", "game"]) => Some(0),
        _ => None,
    }
}

/// Reads `Game 2`.
fn game_number(line: &str) -> Option<u32> {
    let mut words = line.split_whitespace();
    words.next().filter(|word| word.eq_ignore_ascii_case("game")).and(words.next())?.parse().ok()
}

/// Reads `Ann : 0     Bob : 2`. A name may hold a colon.
fn read_scores(line: &str) -> Option<[(&str, u32); 2]> {
    let (rest, second_score) = line.rsplit_once(':')?;
    let (first, first_score, second) = rest.match_indices(':').find_map(|(colon, _)| {
        let score = rest[colon + 1..].trim_start();
        let (score, second) = score.split_at(score.find(|c: char| !c.is_ascii_digit())?);
        Some((&rest[..colon], score.parse().ok()?, second.strip_prefix(char::is_whitespace)?))
    })?;
    Some([(first.trim(), first_score), (second.trim(), second_score.trim().parse().ok()?)])
}

pub(super) struct Drafts<I: Iterator> {
    lines: Peekable<I>,
    /// The length and the tags of the current match.
    header: Option<(u32, Header)>,
    /// The tags of the next match.
    pending: Header,
    match_point_seen: bool,
    copied_bytes: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)> + Clone> Iterator for Drafts<I> {
    type Item = Result<Draft<'a>, BadRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (line, text) = self.lines.next()?;
            if let Some(comment) = comment_of(text) {
                self.pending.note(line, comment);
            } else if let Some(length) = match_length(text) {
                self.header = Some((length, std::mem::take(&mut self.pending)));
                self.match_point_seen = false;
            } else if let Some(number) = game_number(text) {
                return Some(self.draft(line, number));
            } else if is_numbered(text) {
                self.body();
                return Some(Err(BadRecord { line, message: "these moves have no heading like `Game 1`".to_owned() }));
            }
        }
    }
}

impl<'a, I: Iterator<Item = (usize, &'a str)> + Clone> Drafts<I> {
    pub(super) fn new(lines: I) -> Self {
        Self {
            lines: lines.peekable(),
            header: None,
            pending: Header::default(),
            match_point_seen: false,
            copied_bytes: 0,
        }
    }

    /// The lines up to the next heading, without the tags of the next match.
    fn body(&mut self) -> Vec<(usize, &'a str)> {
        let mut body = Vec::new();
        let goes_on = |text: &str, is_first| {
            is_first && text.contains(':') || match_length(text).is_none() && game_number(text).is_none()
        };
        while let Some((line, text)) = self.lines.next_if(|(_, text)| goes_on(text, body.is_empty())) {
            match comment_of(text).filter(|comment| tags::read_line(comment).is_some()) {
                Some(tag) => self.pending.note(line, tag),
                None => body.push((line, text)),
            }
        }
        body
    }

    fn draft(&mut self, heading: usize, number: u32) -> Result<Draft<'a>, BadRecord> {
        let (bad, mut rows) = (|line: usize, message: String| BadRecord { line, message }, self.body());
        let Some((length, header)) = &mut self.header else {
            return Err(bad(heading, "no line like `7 point match` comes before this game".to_owned()));
        };
        if self.copied_bytes > MAX_COPIED_BYTES {
            return Err(bad(heading, format!("the tags of this file's games take over {MAX_COPIED_BYTES} bytes")));
        }
        self.copied_bytes += header.shared_bytes;
        let (length, header) = (*length, header.take(number).map_err(|message| bad(heading, message))?);
        let first_row = rows.iter().position(|(_, text)| comment_of(text).is_none());
        let (line, scores) = first_row.map_or((heading, ""), |index| rows.remove(index));
        let players = read_scores(scores)
            .ok_or_else(|| bad(line, format!("expected scores like `Ann : 0   Bob : 2`, not {}", excerpt(scores))))?;

        let at_match_point = players.map(|(_, score)| length > 0 && score == length - 1);
        let is_first = !std::mem::replace(&mut self.match_point_seen, at_match_point != [false; 2]);
        let is_first_at_match_point = is_first && at_match_point[0] != at_match_point[1];
        let mut ahead = self.lines.clone();
        let next_number = ahead.next().and_then(|(_, text)| game_number(text));
        let gain = ahead.next().filter(|_| next_number == number.checked_add(1)).and_then(|(line, text)| {
            let next = read_scores(text).filter(|next| next.map(|(name, _)| name) == players.map(|(name, _)| name))?;
            match [0, 1].map(|side| next[side].1.checked_sub(players[side].1)) {
                [Some(points @ 1..), Some(0)] => Some((line, Color::White, points)),
                [Some(0), Some(points @ 1..)] => Some((line, Color::Black, points)),
                _ => None,
            }
        });
        Ok(Draft { line, length, players, header, rows, is_first_at_match_point, is_last: next_number.is_none(), gain })
    }
}
