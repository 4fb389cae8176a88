//! Reading match files: their games and scores. The left player is White.

use std::iter::Peekable;

use super::{
    lines, mat_cells,
    mat_header::{Header, OWN_TAGS},
};
use crate::{
    Outcome, Table,
    options::settings,
    puff::{Variant, open},
    record::{BadRecord, Fit, Record, Records},
    tags::{self, Tags, tag},
    text::excerpt,
};

/// The most that the copies of their matches' tags may take in all the games of a file.
const MAX_COPIED_BYTES: usize = 64 << 20;

pub(super) fn fit(text: &str) -> Fit {
    if text.lines().take(2_000).any(|line| match_length(line).is_some()) { Fit::Certain } else { Fit::No }
}

pub(super) fn read(text: &str) -> Records<'_> {
    Box::new(Games {
        lines: lines(text).peekable(),
        header: None,
        pending: Header::default(),
        match_point_seen: false,
        copied_bytes: 0,
    })
}

/// Reads `7 point match`.
fn match_length(line: &str) -> Option<u32> {
    let mut words = line.split_whitespace();
    let (length, point, last) = (words.next()?, words.next()?, words.next()?);
    let is_heading = ["point", "points"].contains(&&*point.to_lowercase()) && last.eq_ignore_ascii_case("match");
    length.parse().ok().filter(|_| is_heading)
}

/// Reads `Game 2`.
fn game_number(line: &str) -> Option<u32> {
    let mut words = line.split_whitespace();
    words.next().filter(|word| word.eq_ignore_ascii_case("game")).and(words.next())?.parse().ok()
}

fn comment(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix([';', '#'])
}

struct Games<I: Iterator> {
    lines: Peekable<I>,
    /// The length and the tags of the current match.
    header: Option<(u32, Header)>,
    /// The tags of the next match.
    pending: Header,
    /// Whether an earlier game of the match began with a side one point from winning it.
    match_point_seen: bool,
    copied_bytes: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Iterator for Games<I> {
    type Item = Result<Record, BadRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (line, text) = self.lines.next()?;
            if let Some(comment) = comment(text) {
                self.pending.note(comment);
            } else if let Some(length) = match_length(text) {
                self.header = Some((length, std::mem::take(&mut self.pending)));
                self.match_point_seen = false;
            } else if let Some(number) = game_number(text) {
                let body = self.body();
                return Some(self.game(line, number, &body));
            } else if mat_cells::is_numbered(text) {
                self.body();
                return Some(Err(BadRecord { line, message: "these moves have no heading like `Game 1`".to_owned() }));
            }
        }
    }
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Games<I> {
    /// The lines up to the next heading.
    fn body(&mut self) -> Vec<(usize, &'a str)> {
        let mut body = Vec::new();
        let goes_on = |text: &str, is_first| {
            is_first && text.contains(':') || match_length(text).is_none() && game_number(text).is_none()
        };
        while let Some((line, text)) = self.lines.next_if(|(_, text)| goes_on(text, body.is_empty())) {
            match comment(text) {
                Some(comment) => self.pending.note(comment),
                None => body.push((line, text)),
            }
        }
        body
    }

    fn game(&mut self, heading: usize, number: u32, body: &[(usize, &str)]) -> Result<Record, BadRecord> {
        let bad = |line: usize, message: String| BadRecord { line, message };
        let Some((length, header)) = &mut self.header else {
            return Err(bad(heading, "no line like `7 point match` comes before this game".to_owned()));
        };
        if self.copied_bytes > MAX_COPIED_BYTES {
            return Err(bad(heading, format!("the tags of this file's games take over {MAX_COPIED_BYTES} bytes")));
        }
        let given = header.take_tags(number).map_err(|message| bad(heading, message))?;
        self.copied_bytes += header.shared_bytes;
        let (&(line, scores), moves) = body.split_first().unwrap_or((&(heading, ""), &[]));
        let [(left, white), (right, black)] = read_scores(scores)
            .ok_or_else(|| bad(line, format!("expected scores like `Ann : 0   Bob : 2`, not {}", excerpt(scores))))?;
        let at_match_point = [white, black].map(|score| *length > 0 && score == *length - 1);
        let is_first_chance = !std::mem::replace(&mut self.match_point_seen, at_match_point != [false; 2]);
        let crawford = is_first_chance && at_match_point[0] != at_match_point[1] && !says(&given, "Crawford", "Off");

        let replay = |jacoby: bool| {
            let mut table = start(&given, *length, [white, black], crawford, jacoby).map_err(|text| bad(line, text))?;
            mat_cells::replay(&mut *table, moves).map(|()| table)
        };
        // Few programs say that a session is played with the Jacoby rule: it shows when a gammon counts for 1.
        let mut table = replay(says(&given, "Jacoby", "On")).or_else(|fault| match tag(&given, "Jacoby") {
            None if *length == 0 => replay(true).map_err(|_| fault),
            _ => Err(fault),
        })?;
        let reason = tag(&given, "Termination").filter(|reason| !reason.is_empty());
        if let Some(reason) = reason.filter(|_| table.was_ended() || table.outcome().is_none()) {
            let (winner, points) = table.outcome().map_or((None, 0), |outcome| (outcome.winner, outcome.points));
            let outcome = Outcome::declared(winner, points, reason);
            table.rewind(table.ply());
            table.conclude(outcome.map_err(|error| bad(heading, format!("tag Termination: {error}")))?);
        }
        let name = |color: &str, player, listed| (color.to_owned(), tag(&given, player).unwrap_or(listed).to_owned());
        let mut kept = vec![name("White", "Player 1", left), name("Black", "Player 2", right)];
        kept.extend(tags::without(&given, &OWN_TAGS));
        Ok(Record { table, tags: kept })
    }
}

fn says(given: &Tags, name: &str, value: &str) -> bool {
    tag(given, name).is_some_and(|given| given.eq_ignore_ascii_case(value))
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

fn start(given: &Tags, length: u32, score: [u32; 2], crawford: bool, jacoby: bool) -> Result<Box<dyn Table>, String> {
    if let Some(variation) = tag(given, "Variation").filter(|_| !says(given, "Variation", "Backgammon")) {
        return Err(format!("the variation {} is not supported, only Backgammon", excerpt(variation)));
    }
    let cube = !says(given, "CubeLimit", "1");
    let mut position = "-:W24=2,13=5,8=3,6=5:B24=2,13=5,8=3,6=5".to_owned();
    if length > 0 {
        position += &format!(":match={length},{},{}:crawford={}", score[0], score[1], u8::from(crawford));
    }
    let rules = settings([("cube", cube.into()), ("jacoby", (jacoby && cube && length == 0).into())]);
    open(Variant::Backgammon, &rules, Some(&position)).map_err(|error| error.to_string())
}
