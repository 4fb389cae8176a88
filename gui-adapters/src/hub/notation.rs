//! Hub's lines, positions and moves, for both ends of the protocol.
//!
//! Hub lets White begin. English checkers therefore travels with its board turned round and its colours swapped, as
//! pydraughts has it, while moves keep their PDN numbers.

use serde_json::Value;
use spielwerk_protocol::Settings;

/// The `key=value` pairs after a line's first word. A value may be in double quotes, and a lone key has an empty one.
pub(super) fn fields(mut text: &str) -> Vec<(&str, &str)> {
    let mut fields = Vec::new();
    loop {
        text = text.trim_start();
        if text.is_empty() {
            return fields;
        }
        let (key, rest) = text.split_at(text.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(text.len()));
        let value;
        (value, text) = match (rest.strip_prefix("=\""), rest.strip_prefix('=')) {
            (Some(quoted), _) => quoted.split_once('"').unwrap_or((quoted, "")),
            (_, Some(bare)) => bare.split_once(char::is_whitespace).unwrap_or((bare, "")),
            _ => ("", rest),
        };
        fields.push((key, value));
    }
}

pub fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    fields(text).into_iter().find_map(|(name, value)| (name == key).then_some(value))
}

/// The position of a `board` as the daemon shows it.
pub fn write_position(board: &Value, black_moves: bool) -> String {
    let rows = board.as_array().into_iter().flatten().filter_map(Value::as_array).enumerate();
    let dark: Vec<&Value> = rows.flat_map(|(row, cells)| cells.iter().skip(1 - row % 2).step_by(2)).collect();
    let letters = dark.into_iter().rev().map(|cell| match cell.as_i64() {
        Some(1) => 'w',
        Some(2) => 'W',
        Some(-1) => 'b',
        Some(-2) => 'B',
        _ => 'e',
    });
    std::iter::once(if black_moves { 'W' } else { 'B' }).chain(letters).collect()
}

/// The board's order and the position as a PDN FEN.
pub(super) fn read_position(text: &str) -> Result<(usize, String), String> {
    let (side, squares) = match text.split_at_checked(1) {
        Some(("W", squares)) => ('B', squares),
        Some(("B", squares)) => ('W', squares),
        _ => return Err("a position begins with W or B".to_owned()),
    };
    if let Some(letter) = squares.chars().find(|letter| !"wbWBe".contains(*letter)) {
        return Err(format!("a square is one of w, b, W, B and e, not {letter}"));
    }
    let order = (squares.len() / 2).isqrt();
    if 2 * order * order != squares.len() {
        return Err(format!("no supported board has {} squares", squares.len()));
    }
    let pieces = |man: char| {
        let own = squares.chars().rev().zip(1..).filter(|(letter, _)| letter.eq_ignore_ascii_case(&man));
        let items = own.map(|(letter, square)| format!("{}{square}", if letter == man { "" } else { "K" }));
        items.collect::<Vec<_>>().join(",")
    };
    Ok((order, format!("{side}:W{}:B{}", pieces('b'), pieces('w'))))
}

/// From, to, and the victims in ascending order.
fn squares(detail: &Settings) -> Vec<u64> {
    let list =
        |key| Vec::from_iter(detail.get(key).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_u64));
    let (path, mut victims) = (list("path"), list("captures"));
    victims.sort_unstable();
    path.first().into_iter().chain(path.last()).copied().chain(victims).collect()
}

/// The move with that `detail`: `9-14`, or `15x31x19x27` for a capture.
pub fn write_move(detail: &Settings) -> String {
    let squares: Vec<String> = squares(detail).iter().map(u64::to_string).collect();
    squares.join(if squares.len() > 2 { "x" } else { "-" })
}

/// Which of the legal moves a text means. It may leave out the victims where that leaves no doubt.
pub fn find_move<'a>(text: &str, details: impl Iterator<Item = &'a Settings>) -> Option<usize> {
    let mut given: Vec<u64> = text.split(['-', 'x']).map(|square| square.parse().ok()).collect::<Option<_>>()?;
    given.get_mut(2..)?.sort_unstable();
    let fits = |(_, squares): &(usize, Vec<u64>)| *squares == given || given.len() == 2 && squares.starts_with(&given);
    let mut fitting = details.map(squares).enumerate().filter(fits);
    // The two ways round a ring take the same pieces, and Hub does not tell them apart.
    let (index, first) = fitting.next()?;
    fitting.all(|(_, other)| other == first).then_some(index)
}
