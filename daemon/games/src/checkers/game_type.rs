//! PDN's tag `GameType`: a number, or in full as in `20,W,10,10,N2,0` with the colour that starts, the board's width and
//! height, the notation and whether the board is mirrored.

use super::{CaptureChoice, Rules, Traits, Variant};
use crate::{Color, text::excerpt};

const CANADIAN: Rules = Rules { order: 6, ..Variant::International.rules() };
const CZECH: Rules = Rules {
    first: Color::White,
    algebraic: true,
    traits: Traits { flying_kings: true, capture_choice: CaptureChoice::King, ..Variant::English.rules().traits },
    ..Variant::English.rules()
};

/// Each type's number and rules. A variant's own type comes before the others that are built on it.
const TYPES: [(&str, Rules); 8] = [
    ("20", Variant::International.rules()),
    ("21", Variant::English.rules()),
    ("22", Variant::Italian.rules()),
    ("23", Variant::Pool.rules()),
    ("25", Variant::Russian.rules()),
    ("26", Variant::Brazilian.rules()),
    ("27", CANADIAN),
    ("29", CZECH),
];

const UNPLAYED: [(&str, &str); 6] = [
    ("24", "Spanish"),
    ("28", "Portuguese"),
    ("30", "Turkish"),
    ("31", "Thai"),
    ("40", "Frisian"),
    ("41", "Spantsiretti"),
];

pub(super) fn read(text: &str) -> Result<Rules, String> {
    let fields = Vec::from_iter(text.split(',').map(|field| field.trim().to_ascii_uppercase()));
    let (field, quoted) = (|index: usize| fields.get(index).map_or("", String::as_str), excerpt(text));
    let Some(&(_, mut rules)) = TYPES.iter().find(|(number, _)| *number == field(0)) else {
        let name = UNPLAYED.iter().find(|(number, _)| *number == field(0));
        let what = name.map_or(format!("`{quoted}`"), |(number, name)| format!("{name} draughts ({number})"));
        return Err(format!("{what} is not supported, only the types {}", TYPES.map(|(number, _)| number).join(", ")));
    };
    if fields.len() == 1 {
        return Ok(rules);
    }
    rules.order = match field(2).parse::<u32>() {
        Ok(size @ 4..=26) if size % 2 == 0 && field(2) == field(3) => size / 2,
        _ => return Err(format!("the board of `{quoted}` is not square with an even side from 4 to 26")),
    };
    let named = field(1).chars().next().and_then(Color::from_letter).filter(|_| field(1).len() == 1);
    let named = named.ok_or_else(|| format!("the colour that starts in `{quoted}` is neither W nor B"))?;
    let is_mirrored = field(5) == "1";
    (rules.first, rules.algebraic) = match field(4) {
        "" => (named, rules.algebraic),
        notation if notation == self::notation(named, false) => (named, false),
        // Programs mix up the corners, but all number a variant's squares as its books do.
        "N0" | "N1" | "N2" | "N3" => (rules.first, false),
        "A0" | "A3" if is_mirrored == rules.is_mirrored() => (named, true),
        _ => return Err(format!("the notation of `{quoted}` is not supported, only numbers, or a1 at White's left")),
    };
    Ok(rules)
}

/// The tag that comes nearest to these rules. It cannot name other traits than a type's own.
pub(super) fn write(rules: &Rules) -> String {
    let alike = TYPES.iter().find(|(_, usual)| usual.plays_like(rules));
    let (number, usual) = (alike.or_else(|| TYPES.iter().find(|(_, usual)| usual.variant == rules.variant)))
        .expect("each variant has a type");
    if (rules.order, rules.first, rules.algebraic) == (usual.order, usual.first, usual.algebraic) {
        return (*number).to_owned();
    }
    let (first, size, notation) = (rules.first.letter(), 2 * rules.order, notation(rules.first, rules.algebraic));
    format!("{number},{first},{size},{size},{notation},{}", u8::from(rules.is_mirrored()))
}

/// The kind of names, and the corner of square 1 or a1 as the first mover sees it.
fn notation(first: Color, algebraic: bool) -> &'static str {
    [["N2", "A0"], ["N1", "A3"]][first as usize][usize::from(algebraic)]
}
