//! The Puff record: tags with the version and every rule, a line for each throw, and the result.
//!
//! ```text
//! [PuffRecord "1"]
//! [Game "puff"]
//! [Rules "setup=empty order=low_first ..."]
//!
//! 1. W
//! 2. 33; bar/22 bar/22; bar/21 bar/21
//! Result: Black wins 1 (resignation)
//! ```

use serde_json::Value;

use super::lines;
use crate::{
    Color, Error, Game, Notation, Outcome, Table,
    options::Settings,
    puff::{Phase, Puff, Variant, open},
    record::{BadRecord, Fit, Record, Records},
    tags::{self, TagList, Tags, tag},
    text::{excerpt, printable},
};

const VERSION_TAG: &str = "PuffRecord";
const VERSION: &str = "1";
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

fn write_game(Record { table, tags: given }: &Record) -> Result<String, Error> {
    if Variant::named(table.name()).is_none() {
        return Err(Error::Refused(format!("a Puff record cannot hold a game of {}", table.name())));
    }
    tags::check(given)?;
    let history = table.typed::<Puff>();
    let game = history.game();
    let rule =
        |(name, value): (String, Value)| format!("{name}={}", value.as_str().map_or(value.to_string(), Into::into));
    let rules: Vec<String> = table.rules().into_iter().filter(|(_, value)| !value.is_null()).map(rule).collect();
    let mut text = tags::write(VERSION_TAG, VERSION) + &tags::write("Game", table.name());
    text += &tags::write("Rules", &rules.join(" "));
    if table.start_position() != game.position_text(&game.start()) {
        text += &tags::write("Position", &table.start_position());
    }
    text.extend(tags::without(given, &OWN_TAGS).iter().map(|(name, value)| tags::write(name, value)));

    let (mut number, mut after_cube) = (0, false);
    for (position, mv) in history.played() {
        if number == 0 || position.phase == Phase::MayDouble || position.phase == Phase::Throw && !after_cube {
            number += 1;
            text += &format!("\n{number}. ");
        } else {
            text += "; ";
        }
        text += &game.move_text(position, mv);
        after_cube = matches!(position.phase, Phase::MayDouble | Phase::Doubled);
    }
    Ok(format!("{text}\n{RESULT} {}\n", table.outcome().map_or("none".to_owned(), result_text)))
}

fn result_text(Outcome { winner, points, reason }: &Outcome) -> String {
    let result = winner.map_or("draw".to_owned(), |winner| format!("{winner} wins {points}"));
    format!("{result} ({})", printable(reason))
}

pub(super) fn read(text: &str) -> Records<'_> {
    let mut lines = lines(text).filter(|(_, line)| !line.trim_start().starts_with('#')).peekable();
    // A title may stand above the first game, but the moves of a game that lost its head are not passed over.
    let has_game = fit(text) == Fit::Certain;
    while lines.next_if(|(_, line)| has_game && is_prose(line)).is_some() {}
    Box::new(std::iter::from_fn(move || {
        let mut game = vec![lines.next()?];
        game.extend(std::iter::from_fn(|| lines.next_if(|(_, line)| !begins_game(line))));
        Some(read_game(&game))
    }))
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
    let (head, body) = lines.split_at(lines.iter().take_while(|(_, line)| line.trim_start().starts_with('[')).count());
    let mut list = TagList::default();
    for &(line, text) in head {
        let (name, value) = tags::read_line(text).ok_or_else(|| bad(line, tags::MALFORMED.to_owned()))?;
        list.add(name, value).map_err(|message| bad(line, message))?;
    }
    let given = list.tags();
    let mut table = start(given).map_err(|(name, message)| {
        let index = given.iter().position(|(given, _)| given.eq_ignore_ascii_case(name));
        bad(lines[index.unwrap_or(0)].0, format!("tag {name}: {message}"))
    })?;
    for (index, &(line, text)) in body.iter().enumerate() {
        if let Some(result) = after(text, RESULT) {
            conclude(&mut *table, result.trim()).map_err(|message| bad(line, message))?;
            return match body[index + 1..].iter().find(|(_, text)| !is_prose(text)) {
                Some(&(line, _)) => Err(bad(line, format!("after a result comes a new game's [{VERSION_TAG} \"1\"]"))),
                None => Ok(Record { table, tags: tags::without(given, &OWN_TAGS) }),
            };
        }
        let unnumbered = text.trim().trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('.');
        for mv in unnumbered.unwrap_or(text).split(';') {
            table.play_text(mv.trim()).map_err(|error| bad(line, error.to_string()))?;
        }
    }
    Err(bad(lines[lines.len() - 1].0, format!("the game is cut off: it has no `{RESULT}` line")))
}

/// An error names its tag.
fn start(given: &Tags) -> Result<Box<dyn Table>, (&'static str, String)> {
    let required = |name| tag(given, name).ok_or((name, "it is missing".to_owned()));
    let version = required(VERSION_TAG)?;
    if version != VERSION {
        return Err((VERSION_TAG, format!("this release reads version {VERSION}, not {}", excerpt(version))));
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

fn conclude(table: &mut dyn Table, result: &str) -> Result<(), String> {
    let outcome = (!result.eq_ignore_ascii_case("none")).then(|| read_result(result));
    match (table.outcome(), outcome.transpose()?) {
        (None, Some(declared)) => table.end(declared).map_err(|error| error.to_string()),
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
