//! Writing match files as GNU Backgammon does: one step a die, 25 for the bar and 0 for off.

use super::{
    foreign::{self, continues, first_position, has_crawford_rule, names, refusal, starts_as_usual},
    mat_header::{GALAXY_MONEY_LENGTH, IN_GAME, MAX_SHARED_BYTES, OWN_TAGS, PLY},
    movetext,
};
use crate::{
    Color, Error, GameState, Outcome,
    puff::{Move, Phase, Puff},
    record::Record,
    tags::{self, Tags},
    text::printable,
};

const FORMAT: &str = "a match file";
const COLUMN_WIDTH: usize = 32;
/// The names stand among the shared tags, and must leave room for others there.
const MAX_NAME_BYTES: usize = MAX_SHARED_BYTES / 16;

pub(super) fn write(records: &[Record]) -> Result<String, Error> {
    records.iter().try_for_each(check)?;
    Ok(records.chunk_by(continues).map(write_match).collect::<Vec<_>>().join("\n"))
}

/// Refuses a game that would read back as another.
fn check(record: &Record) -> Result<(), Error> {
    foreign::check(FORMAT, record)?;
    if !starts_as_usual(record.state.typed()) {
        return Err(refusal(FORMAT, "a game that begins after the opening throw or with other stones"));
    }
    if names(record).iter().any(|name| name.len() > MAX_NAME_BYTES) {
        return Err(refusal(FORMAT, &format!("a player's name of over {MAX_NAME_BYTES} bytes")));
    }
    Ok(())
}

fn header(games: &[Record]) -> String {
    let history = games[0].state.typed::<Puff>();
    let (rules, [white, black]) = (history.game().options(), names(&games[0]));
    let mut shared = tags::without(&games[0].tags, &OWN_TAGS);
    shared.retain(|tag| !tag.0.starts_with(IN_GAME) && games.iter().all(|game| game.tags.contains(tag)));
    if shared.iter().map(|(name, value)| 64 + name.len() + 2 * value.len()).sum::<usize>() > MAX_SHARED_BYTES / 2 {
        shared.clear();
    }

    let switch = |on: bool| if on { "On" } else { "Off" };
    let mut derived = vec![("Player 1", white), ("Player 2", black), ("Variation", "Backgammon")];
    derived.push(match rules.match_length {
        0 => ("Jacoby", switch(rules.jacoby)),
        _ => ("Crawford", switch(has_crawford_rule(games))),
    });
    derived.extend((rules.match_length == GALAXY_MONEY_LENGTH).then_some(("Jacoby", "Off")));
    derived.extend(rules.beavers.then_some(("Beaver", "On")));
    derived.extend((!rules.cube).then_some(("CubeLimit", "1")));

    let mut all: Tags = shared.clone();
    all.extend(derived.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())));
    for (number, Record { state, tags, notes, .. }) in (1..).zip(games) {
        let mut own = tags::without(tags, &OWN_TAGS);
        own.retain(|tag| !shared.contains(tag));
        own.extend(foreign::termination(&**state));
        own.extend(movetext::braced(&notes.comment).map(|comment| (format!("{PLY}0"), comment)));
        for (ply, text) in (1..).zip(if notes.by_ply.is_empty() { Vec::new() } else { state.history() }) {
            let note = notes.by_ply.get(&ply);
            own.extend(note.is_some().then(|| (format!("{PLY}{ply}"), movetext::write_move(&text, note))));
        }
        all.extend(own.into_iter().map(|(name, value)| (format!("{IN_GAME}{number} {name}"), value)));
    }
    let tags: String = all.iter().map(|(name, value)| format!("; {}", tags::write(name, value))).collect();
    format!("{tags}\n {} point match\n", rules.match_length)
}

fn write_match(games: &[Record]) -> String {
    let (mut text, names) = (header(games), names(&games[0]).map(listed));
    let mut score = first_position(games[0].state.typed()).score.map(u64::from);
    for (number, Record { state, .. }) in (1..).zip(games) {
        let [left, right] = [0, 1].map(|side| format!("{} : {}", names[side], score[side]));
        text += &format!("\n Game {number}\n {left:<COLUMN_WIDTH$}     {right}\n");
        for (number, pair) in (1..).zip(cells(&**state).chunks(2)) {
            text += &row(&format!("{number})"), [&pair[0], pair.get(1).map_or("", String::as_str)]);
        }
        if let Some(&Outcome { winner: Some(winner), points, .. }) = state.outcome() {
            score[winner as usize] += u64::from(points);
            let result = format!(" Wins {points} point{}", if points == 1 { "" } else { "s" });
            text += &row("", Color::BOTH.map(|side| if side == winner { &result } else { "" }));
        }
    }
    text
}

/// The left cell is padded even before an empty one: after a short line, GNU Backgammon repeats the last right cell.
fn row(number: &str, [left, right]: [&str; 2]) -> String {
    format!("{number:>4} {left:<COLUMN_WIDTH$} {right}\n")
}

/// A name as it can stand before a score, where other programs take these signs for syntax. The tags keep it whole.
fn listed(name: &str) -> String {
    let plain: String = printable(name).replace([':', ';', '#', ','], "_").trim().chars().take(30).collect();
    if plain.is_empty() { "_".to_owned() } else { plain }
}

/// What the players do in turn, beginning with White.
fn cells(state: &dyn GameState) -> Vec<String> {
    let history = state.typed::<Puff>();
    let mut cells: Vec<String> = Vec::new();
    for (position, mv) in history.played() {
        match *mv {
            Move::Opening(side, dice) => {
                cells.extend((side == Color::Black).then(String::new));
                cells.push(format!("{dice}:"));
            }
            Move::Throw(dice) => cells.push(format!("{dice}:")),
            Move::Play(play) => {
                let cell = cells.last_mut().expect("a throw comes before each play");
                for (step, hits) in history.game().trace(position.board, play.steps) {
                    *cell += &format!(" {}/{}{}", step.from, step.to(), if hits { "*" } else { "" });
                }
                if play.steps.len() == 0 {
                    *cell += " Cannot Move";
                }
            }
            Move::Double => cells.push(format!(" Doubles => {}", 2 * position.cube().value)),
            // GNU Backgammon has the one word for both.
            Move::Beaver | Move::Raccoon => cells.push(format!(" Beavers => {}", 4 * position.cube().value)),
            // The doubler takes a beaver and then throws, so the other column stays empty.
            Move::Take if position.phase == Phase::Beavered => cells.extend([" Takes".to_owned(), String::new()]),
            Move::Take => cells.push(" Takes".to_owned()),
            Move::Drop => {
                // It expects a take after that word, and without one would lose the next game's first throw.
                let offer = cells.pop().expect("an offer comes before each drop");
                cells.extend([offer.replace("Beavers", "Doubles"), " Drops".to_owned()]);
            }
            Move::NoDouble | Move::Begins(_) | Move::Generals(_) => {}
        }
    }
    cells
}
