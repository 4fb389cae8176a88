//! Portable Draughts Notation.

use crate::{
    Color, Table,
    options::settings,
    portable::{BadTag, Dialect, looks_portable},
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
};

static DIALECT: Dialect = Dialect { first: Color::Black, own_tags: &["GameType", "SetUp", "FEN"], open, describe };

fn open(tags: &Tags) -> Result<Box<dyn Table>, BadTag> {
    let order =
        order(tag(tags, "GameType").unwrap_or(ENGLISH)).map_err(|message| BadTag { name: "GameType", message })?;
    let position = tag(tags, "FEN").filter(|fen| !fen.trim().is_empty());
    super::open(&settings([("order", order.into())]), position)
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

fn describe(table: &dyn Table) -> Tags {
    let game_type = match super::order(&table.rules()) {
        Ok(order) if order != 4 => format!("{ENGLISH},B,{0},{0},N1,0", 2 * order),
        _ => ENGLISH.to_owned(),
    };
    vec![("GameType".to_owned(), game_type)]
}
