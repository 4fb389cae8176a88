//! What a text is: a record in some format, or a position of some game.

use super::{Fit, Format};
use crate::{Error, Family, GameState, options::Settings};

/// What is known of a text besides its content.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints<'a> {
    /// The name of its file.
    pub file_name: Option<&'a str>,
    /// The game to take where the text fits several.
    pub preferred_game: Option<&'a str>,
}

pub enum Recognised {
    Record(&'static Format),
    /// A state at the position, under the game's default rules and those that the position brings.
    Position(Box<dyn GameState>),
}

/// Tells which of these games a [normalised](crate::text::normalise) text is of. An error says what the text seems to
/// be, and what would have been read.
pub fn recognise(families: &[&'static Family], text: &str, hints: Hints<'_>) -> Result<Recognised, String> {
    let mut formats: Vec<&'static Format> = Vec::new();
    for format in families.iter().flat_map(|family| family.formats) {
        formats.extend(formats.iter().all(|known| known.name != format.name).then_some(format));
    }
    let fits: Vec<(Fit, &'static Format)> = formats.iter().map(|&format| ((format.fit)(text), format)).collect();
    let fitting = |wanted: Fit| fits.iter().filter(move |(fit, _)| *fit == wanted).map(|(_, format)| *format);
    if let Some(format) = fitting(Fit::Certain).next() {
        return Ok(Recognised::Record(format));
    }
    let names = formats.iter().map(|format| format.name).collect::<Vec<_>>().join(", ");
    let readable = format!("Records are read in the formats {names}, and positions as each game writes them");
    if let Some(what) = foreign(text) {
        return Err(format!("this is {what}. {readable}"));
    }

    // Where variants share a notation, the later one is the more widely played.
    let mut by_likelihood: Vec<&Family> = families.iter().rev().copied().collect();
    by_likelihood.sort_by_key(|family| Some(family.name) != hints.preferred_game);
    let mut refusal = None;
    for family in by_likelihood.into_iter().filter(|_| text.len() <= MAX_POSITION_BYTES) {
        match (family.open)(&Settings::new(), Some(text.trim())) {
            Ok(state) => return Ok(Recognised::Position(state)),
            Err(Error::BadPosition(fault)) if (family.claims_position)(text.trim()) => {
                refusal.get_or_insert(format!("this is no valid position of {}: {fault}", family.name));
            }
            Err(_) => {}
        }
    }

    let ending = hints.file_name.and_then(|name| name.rsplit_once('.')).map_or("", |(_, ending)| ending);
    let named = formats.iter().copied().find(|format| format.extension.eq_ignore_ascii_case(ending));
    let possible = || named.into_iter().filter(|format| (format.fit)(text) != Fit::No).chain(fitting(Fit::Possible));
    let head = &text[..text.floor_char_boundary(TRIED_BYTES)];
    let has_moves = |format: &&Format| (format.read)(head).take(TRIED_GAMES).flatten().any(|it| it.state.ply() > 0);
    let has_game = |format: &&Format| (format.read)(head).take(TRIED_GAMES).any(|game| game.is_ok());
    let format = possible().find(has_moves).or_else(|| possible().find(has_game)).or_else(|| possible().next());
    match (format, refusal, named) {
        (Some(format), ..) | (None, None, Some(format)) => Ok(Recognised::Record(format)),
        (None, Some(refusal), _) => Err(refusal),
        (None, None, None) => Err(format!("this is neither a record nor a position. {readable}")),
    }
}

/// An ID with a diagram and an analysis below it is far shorter.
const MAX_POSITION_BYTES: usize = 65_536;
/// So many games within so many bytes decide between formats that look alike.
const TRIED_GAMES: usize = 3;
const TRIED_BYTES: usize = 65_536;

/// Names what other programs write and we do not read, where it could be mistaken for something that we do.
fn foreign(text: &str) -> Option<&'static str> {
    let head = text[..text.floor_char_boundary(4096)].trim_start();
    let has = |part: &str| head.contains(part);
    Some(match () {
        () if has("The score (after ") && has("Move number ") => {
            "GNU Backgammon's text export, which is not read: save the match as .sgf or export it as .mat"
        }
        () if head.starts_with("RGMH") => "a file of eXtreme Gammon, which is not read: export the match as text",
        () if head.starts_with("(;") && has("GM[") => "an SGF file, which is read only for backgammon",
        () if head.starts_with('<') && has("</") => "a web page or XML, not a game's own file",
        () if head.starts_with("PK\u{3}\u{4}") => "an archive, which must be unpacked first",
        () if head.starts_with("%PDF") => "a PDF document",
        () if is_ogid(head.trim_end()) => {
            "an OGID of OpenGammon, which is not read: use the XGID or the GNU Backgammon ID"
        }
        () if [" Nf3 ", " Nf6 ", " O-O ", "1. e4 ", "1. d4 "].into_iter().any(has) => "a game of chess",
        () => return None,
    })
}

/// An OGID has each side's stones as digits and small letters, and then the cube as in `N0N`.
fn is_ogid(text: &str) -> bool {
    let is_stones = |field: &str| field.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'p'));
    let is_cube = |field: &str| matches!(field.as_bytes(), [b'N' | b'W' | b'B' | b'D', b'0'..=b'9', b'A'..=b'Z']);
    let fields: Vec<&str> = text.trim_start_matches("OGID=").splitn(4, ':').collect();
    matches!(fields[..], [white, black, cube, ..] if is_stones(white) && is_stones(black) && is_cube(cube))
}
