//! A suite's line of JSON.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde_json::Value;
use spielwerk_games::{
    Color, GameState,
    options::Settings,
    text::{excerpt, printable, suggest},
};
use spielwerk_resources::{lookup, settings::text_of};

use super::problem::{Entry, Goal, Place, Problem, Test};

#[rustfmt::skip]
const FIELDS: [&str; 14] = [
    "game", "rules", "position", "moves", "best", "avoid", "outcome", "perft", "depth", "id", "name", "note", "comment",
    "source",
];
const MAX_PERFT_DEPTH: usize = 100;

/// `game` stands in where the line names none.
pub(super) fn read(line: usize, text: &str, game: Option<&str>) -> Entry {
    let row = serde_json::from_str::<Settings>(text).map_err(|error| {
        // The place is the line's own, not "line 1".
        let cause = error.to_string();
        format!("column {}: no JSON object: {}", error.column(), cause.split(" at line ").next().unwrap_or_default())
    });
    let name = row.as_ref().ok().and_then(|row| ["id", "name", "note"].into_iter().find_map(|key| given(row, key)));
    let name = name.map(|name| printable(&text_of(name))).filter(|name| !name.trim().is_empty());
    Entry { place: Place::Line(line), name, problem: row.and_then(|row| problem(&row, game)) }
}

fn problem(row: &Settings, usual_game: Option<&str>) -> Result<Problem, String> {
    if let Some(name) = row.keys().find(|name| !FIELDS.contains(&name.as_str())) {
        return Err(format!("unknown field `{}`{}", excerpt(name), suggest(name, FIELDS)));
    }
    let game: Option<String> = field(row, "game", "a game's name")?;
    let game = game.as_deref().or(usual_game).ok_or("the line has no `game`, and none is given with --game")?;
    let rules: Settings = field(row, "rules", "an object")?.unwrap_or_default();
    let position: Option<String> = field(row, "position", "a string")?;
    let mut state = lookup::open(game, &rules, position.as_deref()).map_err(|error| error.to_string())?;
    for (index, text) in field::<Vec<String>>(row, "moves", "a list of moves")?.iter().flatten().enumerate() {
        state.replay(text).map_err(|error| format!("moves[{index}]: {error}"))?;
    }

    let (best, avoid) = (moves(row, "best", &*state)?, moves(row, "avoid", &*state)?);
    let outcome = given(row, "outcome").map(|outcome| winner(outcome, state.side())).transpose()?;
    match counts(row)? {
        Some(counts) if best.is_empty() && avoid.is_empty() && outcome.is_none() => {
            Ok(Problem { state, test: Test::Perft(counts) })
        }
        Some(_) => Err("`perft` needs a line of its own, without `best`, `avoid` and `outcome`".to_owned()),
        None => Problem::search(state, Goal { best, avoid, outcome, any_proven_win: false }),
    }
}

fn given<'a>(row: &'a Settings, name: &str) -> Option<&'a Value> {
    row.get(name).filter(|value| !value.is_null())
}

fn field<T: DeserializeOwned>(row: &Settings, name: &str, kind: &str) -> Result<Option<T>, String> {
    let read = |value: &Value| {
        T::deserialize(value).map_err(|_| format!("`{name}` must be {kind}, not {}", excerpt(&value.to_string())))
    };
    given(row, name).map(read).transpose()
}

/// One move or a list of them, each in its usual notation.
fn moves(row: &Settings, name: &str, state: &dyn GameState) -> Result<Vec<String>, String> {
    let texts: BTreeSet<String> = match given(row, name) {
        Some(Value::String(text)) => [text.clone()].into(),
        _ => field(row, name, "a move or a list of moves")?.unwrap_or_default(),
    };
    let find = |text: &String| state.find_move(text.trim_end_matches(['!', '?']));
    let indices = texts.iter().map(find).collect::<Result<BTreeSet<usize>, _>>();
    Ok(indices.map_err(|error| format!("{name}: {error}"))?.into_iter().map(|index| state.move_text(index)).collect())
}

/// A word, or the protocol's `{winner}`.
fn winner(outcome: &Value, side: Option<Color>) -> Result<Option<Color>, String> {
    let word =
        outcome.get("winner").map_or(outcome.as_str(), |winner| winner.as_str().or(winner.as_null().map(|()| "draw")));
    let mover = || side.ok_or("nobody is to move, so `outcome` must be white, black or draw".to_owned());
    match word.unwrap_or_default().to_ascii_lowercase().as_str() {
        "draw" => Ok(None),
        "white" => Ok(Some(Color::White)),
        "black" => Ok(Some(Color::Black)),
        "win" => mover().map(Some),
        "loss" => mover().map(|side| Some(!side)),
        _ => Err(format!("`outcome` is win, loss, draw, white or black, not {}", excerpt(&outcome.to_string()))),
    }
}

/// A list from depth 1 on, or one count with its `depth`.
fn counts(row: &Settings) -> Result<Option<Vec<(u32, u64)>>, String> {
    let kind = "a list of counts from depth 1 on, or one count beside `depth`";
    let counts = match field::<u32>(row, "depth", "a number of plies")? {
        Some(depth) => match field::<u64>(row, "perft", kind)? {
            Some(count) => vec![(depth, count)],
            None => return Err("`depth` goes with `perft`; a search takes its limits from the command line".to_owned()),
        },
        None => match field::<Vec<u64>>(row, "perft", kind)? {
            Some(counts) => (1..).zip(counts).collect(),
            None => return Ok(None),
        },
    };
    match counts.last() {
        Some(&(depth, _)) if (1..=MAX_PERFT_DEPTH).contains(&(depth as usize)) => Ok(Some(counts)),
        _ => Err(format!("`perft` goes to a depth of 1 to {MAX_PERFT_DEPTH}")),
    }
}
