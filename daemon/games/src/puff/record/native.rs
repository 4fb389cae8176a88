//! The Puff record: tags with the version and every rule, a line for each throw, and the result.
//!
//! ```text
//! [PuffRecord "2"]
//! [Game "puff"]
//! [Rules "setup=empty order=low_first ..."]
//!
//! 1. W
//! 2. 33; bar/22 bar/22; bar/21 bar/21! {a comment} (pass)
//! Result: Black wins 1 (resignation)
//! ```

use serde_json::Value;

use super::{lines::lines, movetext};
use crate::{
    Color, Error, Game, GameState, Notation, Outcome,
    options::Settings,
    puff::{Phase, Puff, Variant, state::open},
    record::{BadRecord, Fit, Record, Records, replay::play_all, replayed},
    tags::{self, TagList, Tags, tag},
    text::{excerpt, printable},
};

const VERSION_TAG: &str = "PuffRecord";
/// Version 2 adds notes to the moves. A game that has none is written as version 1, which every release reads.
const VERSIONS: [&str; 2] = ["1", "2"];
const OWN_TAGS: [&str; 4] = [VERSION_TAG, "Game", "Rules", "Position"];
const RESULT: &str = "Result:";

/// What follows the word that a line begins with, in whatever case.
fn after<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = line.trim_start().split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

fn begins_game(line: &str) -> bool {
    after(line, "[").and_then(|rest| after(rest, VERSION_TAG)).is_some()
        && tags::read_line(line).is_none_or(|(name, _)| name.eq_ignore_ascii_case(VERSION_TAG))
}

pub(super) fn fit(text: &str) -> Fit {
    if text.lines().take(1_000).any(begins_game) { Fit::Certain } else { Fit::No }
}

pub(super) fn write(records: &[Record]) -> Result<String, Error> {
    Ok(records.iter().map(write_game).collect::<Result<Vec<_>, _>>()?.join("\n"))
}

fn write_game(Record { state, tags: given, notes, .. }: &Record) -> Result<String, Error> {
    if Variant::named(state.name()).is_none() {
        return Err(Error::Refused(format!("a Puff record cannot hold a game of {}", state.name())));
    }
    tags::check(given)?;
    let history = state.typed::<Puff>();
    let game = history.game();
    let rule =
        |(name, value): (String, Value)| format!("{name}={}", value.as_str().map_or(value.to_string(), Into::into));
    // Release 0.1.0 has no rule `beavers`, and can still read a record that does not name it.
    let is_stated = |(name, value): &(String, Value)| !value.is_null() && (name != "beavers" || *value == true);
    let rules: Vec<String> = state.rules().into_iter().filter(is_stated).map(rule).collect();
    let mut text =
        tags::write(VERSION_TAG, VERSIONS[usize::from(!notes.is_empty())]) + &tags::write("Game", state.name());
    text += &tags::write("Rules", &rules.join(" "));
    if state.start_position() != game.position_text(&game.start()) {
        text += &tags::write("Position", &state.start_position());
    }
    text.extend(tags::without(given, &OWN_TAGS).iter().map(|(name, value)| tags::write(name, value)));

    text.extend(movetext::braced(&notes.comment).map(|comment| format!("\n{comment}")));
    let (mut number, mut after_cube) = (0, false);
    for (ply, (position, mv)) in (1..).zip(history.played()) {
        if number == 0 || position.phase == Phase::MayDouble || position.phase == Phase::Throw && !after_cube {
            number += 1;
            text += &format!("\n{number}. ");
        } else {
            text += "; ";
        }
        text += &movetext::write_move(&game.move_text(position, mv), notes.by_ply.get(&ply));
        after_cube = position.phase == Phase::MayDouble || position.phase.offers() > 0;
    }
    Ok(format!("{text}\n{RESULT} {}\n", state.outcome().map_or("none".to_owned(), result_text)))
}

fn result_text(Outcome { winner, points, reason }: &Outcome) -> String {
    let result = winner.map_or("draw".to_owned(), |winner| format!("{winner} wins {points}"));
    format!("{result} ({})", printable(reason))
}

pub(super) fn read(text: &str) -> Records<'_> {
    let mut lines = lines(text).peekable();
    // A title may stand above the first game, but the moves of a game that lost its head are not passed over.
    let has_game = fit(text) == Fit::Certain;
    let mut remarks = Vec::new();
    while let Some(line) = lines.next_if(|(_, line)| is_remark(line) || has_game && is_prose(line)) {
        remarks.extend(is_remark(line.1).then_some(line));
    }
    let drafts = std::iter::from_fn(move || {
        let mut game = std::mem::take(&mut remarks);
        game.push(lines.next()?);
        game.extend(std::iter::from_fn(|| lines.next_if(|(_, line)| !begins_game(line))));
        Some(game)
    });
    replayed(drafts, |game| read_game(&game))
}

fn is_remark(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

fn is_prose(line: &str) -> bool {
    let (line, is_digit) = (line.trim_start(), |c: char| c.is_ascii_digit());
    // A title such as `2024 club games` begins like a throw, but its number is longer.
    let after_number = line.trim_start_matches(is_digit);
    let is_move = line.starts_with(is_digit) && (line.len() - after_number.len() <= 2 || after_number.starts_with('.'));
    !line.starts_with('[') && !is_move && after(line, RESULT).is_none()
}

fn read_game(lines: &[(usize, &str)]) -> Result<Record, BadRecord> {
    let bad = |line: usize, message: String| BadRecord { line, message };
    let in_head = |(_, text): &&(usize, &str)| text.trim_start().starts_with(['[', '#']);
    let (head, body) = lines.split_at(lines.iter().take_while(in_head).count());
    let (remarks, head): (Vec<(usize, &str)>, Vec<_>) = head.iter().copied().partition(|(_, text)| is_remark(text));
    let mut list = TagList::default();
    for &(line, text) in &head {
        let (name, value) = tags::read_line(text).ok_or_else(|| bad(line, tags::MALFORMED.to_owned()))?;
        list.add(name, value).map_err(|message| bad(line, message))?;
    }
    let given = list.tags();
    let start = start(given).map_err(|(name, message)| {
        let index = given.iter().position(|(given, _)| given.eq_ignore_ascii_case(name));
        bad(head.get(index.unwrap_or(0)).unwrap_or(&lines[0]).0, format!("tag {name}: {message}"))
    })?;

    let (moves, end) = body.split_at(body.iter().take_while(|(_, text)| after(text, RESULT).is_none()).count());
    let closing_remarks = end.iter().filter(|(_, text)| is_remark(text));
    // Blank lines are put back, so that the moves keep their line numbers.
    let (mut text, mut reached) = (String::new(), lines[0].0);
    for &(line, part) in remarks.iter().chain(moves).chain(closing_remarks) {
        text += &("\n".repeat(line - std::mem::replace(&mut reached, line)) + part);
    }
    let written = movetext::read(&text, lines[0].0)?;
    let (mut state, mut warnings) = (play_all(start, &written.moves)?, Vec::new());
    let notes = written.into_notes(&*state, &mut warnings);

    let Some((&(line, result), rest)) = end.split_first() else {
        return Err(bad(lines[lines.len() - 1].0, format!("the game is cut off: it has no `{RESULT}` line")));
    };
    conclude(&mut *state, after(result, RESULT).unwrap_or_default().trim()).map_err(|message| bad(line, message))?;
    match rest.iter().find(|(_, text)| !is_prose(text)) {
        Some(&(line, _)) => Err(bad(line, format!("after a result comes a new game's [{VERSION_TAG} \"1\"]"))),
        None => Ok(Record { state, tags: tags::without(given, &OWN_TAGS), notes, warnings }),
    }
}

/// An error names its tag.
fn start(given: &Tags) -> Result<Box<dyn GameState>, (&'static str, String)> {
    let required = |name| tag(given, name).ok_or((name, "it is missing".to_owned()));
    let version = required(VERSION_TAG)?;
    if !VERSIONS.contains(&version) {
        return Err((VERSION_TAG, format!("this release reads versions 1 and 2, not {}", excerpt(version))));
    }
    let name = required("Game")?;
    let variant = Variant::named(&name.trim().to_lowercase());
    let variant = variant.ok_or(("Game", format!("it is puff or backgammon, not {}", excerpt(name))))?;
    let mut rules = Settings::new();
    for rule in required("Rules")?.to_lowercase().split_whitespace() {
        let (name, value) = rule.split_once('=').unwrap_or((rule, ""));
        if rules.insert(name.to_owned(), value.parse().unwrap_or_else(|_| value.into())).is_some() {
            return Err(("Rules", format!("`{}` is given twice", excerpt(name))));
        }
    }
    open(variant, &rules, tag(given, "Position"))
        .map_err(|error| (if matches!(error, Error::BadPosition(_)) { "Position" } else { "Rules" }, error.to_string()))
}

fn conclude(state: &mut dyn GameState, result: &str) -> Result<(), String> {
    let outcome = (!result.eq_ignore_ascii_case("none")).then(|| read_result(result));
    match (state.outcome(), outcome.transpose()?) {
        (None, Some(declared)) => state.end(declared).map_err(|error| error.to_string()),
        (Some(reached), written) if written.as_ref() != Some(reached) => {
            Err(format!("the moves give another result: {}", result_text(reached)))
        }
        _ => Ok(()),
    }
}

fn read_result(text: &str) -> Result<Outcome, String> {
    let malformed = || format!("a result is written like `White wins 2 (gammon)`, not {}", excerpt(text));
    let (result, reason) = text.strip_suffix(')').and_then(|text| text.split_once('(')).ok_or_else(malformed)?;
    let (winner, points) = match result.to_lowercase().split_whitespace().take(4).collect::<Vec<_>>()[..] {
        ["draw"] => (None, Ok(0)),
        ["white", "wins", points] => (Some(Color::White), points.parse()),
        ["black", "wins", points] => (Some(Color::Black), points.parse()),
        _ => return Err(malformed()),
    };
    Outcome::declared(winner, points.map_err(|_| malformed())?, reason).map_err(|error| error.to_string())
}
