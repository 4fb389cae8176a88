//! Portable Draughts Notation.

use crate::{
    Color, GameState,
    options::settings,
    portable::{BadTag, Dialect, drops, looks_portable},
    record::{Fit, Format},
    tags::{Tags, tag},
    text::excerpt,
};

const ENGLISH: &str = "21";

pub(super) const FORMAT: Format = Format {
    name: "pdn",
    extension: "pdn",
    holds_many: true,
    fit: |text| if looks_portable(text) { Fit::Possible } else { Fit::No },
    read: |text| DIALECT.read(text),
    write: |records| DIALECT.write(records),
    drops,
};

static DIALECT: Dialect =
    Dialect { first: Color::Black, own_tags: &["GameType", "SetUp", "FEN"], open, other_rules, describe };

fn open(tags: &Tags, warnings: &mut Vec<String>) -> Result<Box<dyn GameState>, BadTag> {
    let order =
        order(tag(tags, "GameType").unwrap_or(ENGLISH)).map_err(|message| BadTag { name: "GameType", message })?;
    let position = tag(tags, "FEN").filter(|fen| !fen.trim().is_empty());
    super::open(&settings([("order", order.into())]), position, Some(warnings))
        .map_err(|error| BadTag { name: "FEN", message: error.to_string() })
}

/// The tag is `21`, or in full `21,B,8,8,N1,0` with the board's width and height third and fourth.
fn order(game_type: &str) -> Result<u32, String> {
    match game_type.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [ENGLISH | ""] => Ok(4),
        [ENGLISH, _, width, height, ..] => match width.parse::<u32>() {
            Ok(size @ 4..=26) if size % 2 == 0 && width == height => Ok(size / 2),
            _ => Err(format!("the board of `{}` is not square with an even side from 4 to 26", excerpt(game_type))),
        },
        ["20", ..] => Err("international draughts (20) is not supported, only English (21)".to_owned()),
        _ => Err(format!("`{}` is not supported, only English draughts (21)", excerpt(game_type))),
    }
}

/// Few files say which draughts they hold, but the other kinds show in their first move or their squares.
fn other_rules(tags: &Tags, first_move: Option<&str>) -> Option<String> {
    if tag(tags, "GameType").is_some_and(|game_type| !game_type.trim().is_empty()) {
        return None;
    }
    let numbers = |text: &str| Vec::from_iter(text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u32>));
    let (fen, first_move) = (tag(tags, "FEN").unwrap_or_default().trim(), first_move.unwrap_or_default());
    let squares = numbers(fen.split(":H").next().and_then(|it| it.split(' ').next()).unwrap_or_default());
    let white_opens = fen.is_empty() || fen.starts_with('W') && squares.len() == 24;
    let is_algebraic = first_move.starts_with(|c: char| c.is_ascii_alphabetic());
    let kind = match numbers(first_move)[..] {
        _ if squares.iter().max().is_some_and(|highest| (34..=50).contains(highest)) => {
            "international draughts (10x10)"
        }
        [31..=35, 26..=30] if fen.is_empty() => "international draughts (10x10)",
        [3, 4] if white_opens && is_algebraic => "Russian, Czech or Brazilian draughts, where White begins",
        [21..=24, 17..=20] if fen.is_empty() => "Italian or Spanish draughts, where White begins",
        _ => return None,
    };
    Some(format!("this looks like {kind}, but only the rules of English draughts are played"))
}

fn describe(state: &dyn GameState) -> Tags {
    let game_type = match super::order(&state.rules()) {
        Ok(order) if order != 4 => format!("{ENGLISH},B,{0},{0},N1,0", 2 * order),
        _ => ENGLISH.to_owned(),
    };
    vec![("GameType".to_owned(), game_type)]
}
