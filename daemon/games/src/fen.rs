//! The frame of a position in the manner of PDN: the side to move, and then each colour's list, as in `B:W21,22:B1,2`.

use crate::{Color, text::excerpt};

pub(crate) fn write<I: Iterator<Item = String>>(side: Color, items: impl Fn(Color) -> I) -> String {
    let [white, black] = Color::BOTH.map(|color| items(color).collect::<Vec<_>>().join(","));
    format!("{}:W{white}:B{black}", side.letter())
}

pub(crate) struct Fields {
    pub(crate) side: Color,
    lists: [(Color, String); 2],
}

impl Fields {
    /// Takes either colour first, small letters, spaces, a final dot, the tag around it and move counters after it.
    pub(crate) fn read(text: &str, example: &str) -> Result<Self, String> {
        let compact: String = bare(text).chars().filter(|c| !c.is_whitespace()).collect();
        let colored = |field: &str| Some((Color::from_letter(field.chars().next()?)?, field[1..].to_owned()));
        let fields: Option<Vec<_>> = compact.trim_end_matches('.').splitn(4, ':').map(colored).collect();
        match fields.map(<[_; 3]>::try_from) {
            Some(Ok([_, (first, _), (second, _)])) if first == second => {
                Err(format!("{first}'s pieces are listed twice"))
            }
            Some(Ok([(side, rest), first, second])) if rest.is_empty() => Ok(Self { side, lists: [first, second] }),
            _ => Err(format!("`{}` is not a position like {example}", excerpt(text))),
        }
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = (Color, &str)> {
        let items = self.lists.iter().flat_map(|(color, list)| list.split(',').map(|item| (*color, item)));
        items.filter(|(_, item)| !item.is_empty())
    }
}

/// Whether the text begins as these positions do.
pub(crate) fn has_frame(text: &str) -> bool {
    matches!(bare(text).to_ascii_uppercase().as_bytes(), [b'W' | b'B', b':', b'W' | b'B', ..])
}

/// The position without `[FEN "..."]` around it, and without counters after it as in `:H0:F1` or ` 0 1`.
fn bare(text: &str) -> &str {
    let mut text = text.trim().trim_start_matches('[').trim_end_matches(']').trim();
    if text.get(..3).is_some_and(|name| name.eq_ignore_ascii_case("FEN")) {
        text = text[3..].trim_start_matches([':', '=', ' ']);
    }
    text = text.trim_matches(['"', '\'', '“', '”']);
    if let Some((position, counters)) = text.split_once(":H").or(text.split_once(":F"))
        && counters.chars().all(|c| c.is_ascii_digit() || ":F".contains(c))
    {
        return position;
    }
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    match text.rsplitn(3, ' ').collect::<Vec<_>>()[..] {
        [moves, plies, position] if is_number(moves) && is_number(plies) && !position.ends_with(',') => position,
        _ => text,
    }
}
