//! Replaying the two columns of a game in a match file.

use crate::{
    Color, Outcome, Table,
    puff::{Dice, Phase, Puff, reading},
    record::BadRecord,
    text::excerpt,
};

/// A cell that begins further right than this is the second player's. Programs begin that column at 30 to 45.
const LEFT_COLUMN_END: usize = 15;
const TAB_WIDTH: usize = 8;
const KEYWORDS: [&str; 11] =
    ["doubles", "takes", "accepts", "drops", "passes", "rejects", "beavers", "raccoons", "wins", "losses", "resigns"];

/// What one player does: a throw with its play, a cube action or a result.
struct Cell<'a> {
    side: Color,
    /// In lower case.
    head: String,
    rest: Vec<&'a str>,
}

/// Whether the line begins like `12)`.
pub(super) fn is_numbered(line: &str) -> bool {
    number_width(line) > 0
}

fn number_width(line: &str) -> usize {
    let digits = line.trim_start();
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    if after.len() < digits.len() && after.starts_with(')') { line.len() - after.len() + 1 } else { 0 }
}

fn cells(line: &str) -> Result<Vec<Cell<'_>>, String> {
    let mut cells: Vec<Cell<'_>> = Vec::new();
    let mut column = number_width(line);
    for piece in line[column..].split_inclusive(char::is_whitespace) {
        let (word, side) = (piece.trim_end(), if column > LEFT_COLUMN_END { Color::Black } else { Color::White });
        column += piece.chars().count();
        column = if piece.ends_with('\t') { column.next_multiple_of(TAB_WIDTH) } else { column };
        let is_head = word.contains(':') || KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word));
        match &mut cells[..] {
            _ if word.is_empty() => {}
            [] | [Cell { side: Color::White, .. }] if is_head => {
                let (head, glued) = word.split_once(':').unwrap_or((word, ""));
                let side = if cells.is_empty() { side } else { Color::Black };
                cells.push(Cell {
                    side,
                    head: head.to_lowercase(),
                    rest: Vec::from_iter((!glued.is_empty()).then_some(glued)),
                });
            }
            [.., last] if !is_head && last.rest.len() < 16 => last.rest.push(word),
            _ => {
                return Err(format!(
                    "expected a throw, a cube action or a result in each column, not {}",
                    excerpt(word)
                ));
            }
        }
    }
    Ok(cells)
}

pub(super) fn replay(table: &mut dyn Table, lines: &[(usize, &str)]) -> Result<(), BadRecord> {
    for &(line, text) in lines {
        let is_result = |cells: &[Cell<'_>]| cells.first().is_some_and(|cell| cell.head == "wins");
        let cells = cells(text);
        // A remark may follow a finished game.
        if table.outcome().is_some() && !is_numbered(text) && !cells.as_deref().is_ok_and(is_result) {
            continue;
        }
        let played = cells.and_then(|cells| cells.iter().try_for_each(|cell| act(table, cell)));
        played.map_err(|message| BadRecord { line, message })?;
    }
    Ok(())
}

fn phase(table: &dyn Table) -> Phase {
    table.typed::<Puff>().current().phase()
}

fn act(table: &mut dyn Table, Cell { side, head, rest }: &Cell<'_>) -> Result<(), String> {
    let (side, play) = (*side, |table: &mut dyn Table, text: &str| table.play_text(text).map_err(|e| e.to_string()));
    match head.as_str() {
        "wins" => return conclude(table, side, rest),
        "losses" => return conclude(table, !side, rest),
        "resigns" => return Ok(()),
        "beavers" | "raccoons" => return Err("beavers and raccoons are not played".to_owned()),
        _ => {}
    }
    // A throw with nothing after it is a pass only once the game goes on: before a resignation it was never played.
    if let Phase::Play(dice) = phase(table) {
        play(table, "pass").map_err(|fault| format!("the {dice} before this has no play, and {fault}"))?;
    }
    if let Some(due) = table.side().filter(|&due| due != side) {
        return Err(format!("it is {due}'s turn, but this stands in {side}'s column"));
    }
    match head.as_str() {
        "doubles" => {
            let offered = 2 * table.typed::<Puff>().current().cube().value;
            match rest.last().and_then(|value| value.trim_start_matches("=>").parse::<u32>().ok()) {
                Some(value) if value != offered => Err(format!("this double is to {offered}, not to {value}")),
                _ => play(table, "double"),
            }
        }
        "takes" | "accepts" => play(table, "take"),
        "drops" | "passes" | "rejects" => play(table, "drop"),
        throw => {
            let dice = Dice::read(throw)?;
            if phase(table) == Phase::MayDouble {
                play(table, "no_double")?;
            }
            let opener = if phase(table) == Phase::Start { side.letter().to_string() } else { String::new() };
            play(table, &format!("{opener}{dice}"))?;
            match rest.join(" ").to_lowercase().as_str() {
                "" => Ok(()),
                "cannot move" | "can't move" | "no move" => play(table, "pass"),
                unknown if unknown.starts_with('?') => {
                    Err(format!("{side}'s play of {dice} is not recorded: {unknown}"))
                }
                steps => play(table, steps).or_else(|fault| play_from_the_rear(table, steps).ok_or(fault)),
            }
        }
    }
}

/// Some programs list a play's steps in an order in which they cannot be made.
fn play_from_the_rear(table: &mut dyn Table, steps: &str) -> Option<()> {
    let mut legs = reading::legs(steps).ok()?;
    legs.sort_by_key(|leg| std::cmp::Reverse(leg.from));
    let history = table.typed::<Puff>();

    let index = reading::Reader::new(history.game(), history.current(), history.legal())?.find(&legs).ok()?;
    table.play(index).ok()
}

/// A result that the board has not reached is a resignation.
fn conclude(table: &mut dyn Table, winner: Color, words: &[&str]) -> Result<(), String> {
    let points = words.first().and_then(|points| points.parse().ok()).filter(|&points| points > 0);
    let points: u32 = points.ok_or("a result is written like `Wins 2 points`")?;
    let Some(known) = table.outcome() else {
        table.conclude(Outcome::declared(Some(winner), points, "resignation").map_err(|error| error.to_string())?);
        return Ok(());
    };
    // Some programs count only the points that the match still needed, and others all of them.
    let history = table.typed::<Puff>();
    let (length, before) = (history.game().options().match_length, history.current().score[winner as usize]);
    let counted = |points: u32| if length > 0 { points.min(length - u32::from(before)) } else { points };
    match known.winner {
        Some(known_winner) if known_winner != winner || counted(known.points) != counted(points) => {
            Err(format!("this gives {winner} {points}, but the game gives {known_winner} {}", known.points))
        }
        _ => Ok(()),
    }
}
