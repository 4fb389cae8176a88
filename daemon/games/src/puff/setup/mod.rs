//! Positions as text. Every format is read into an unchecked [`Setup`], which the rules then check in one place.

mod fibs;
pub(super) mod gnubg;
pub(super) mod native;
mod unchecked;
pub(super) mod xgid;

use self::unchecked::Setup;
use super::{Position, Puff, rules::Variant};
use crate::{Color, Error};

/// The longest text that is searched for a position: an ID with a diagram and an analysis below it.
const MAX_BYTES: usize = 65_536;

impl Puff {
    /// Reads a position under these rules, which it does not change.
    pub fn read_position(&self, text: &str) -> Result<Position, Error> {
        read(self.variant(), text).and_then(|setup| setup.check(self)).map_err(Error::BadPosition)
    }

    /// The position with other stones: White's and Black's counts, each by its own numbering of the points.
    pub fn with_stones(&self, position: &Position, stones: [[u32; 26]; 2]) -> Result<Position, Error> {
        let board = Setup { stones, ..Setup::default() }.board().map_err(Error::BadPosition)?;
        Ok(Position { board, ..position.facing(Color::White) }.facing(position.side))
    }
}

pub(super) fn read(variant: Variant, text: &str) -> Result<Setup, String> {
    if text.len() > MAX_BYTES {
        return Err(format!("a position has at most {MAX_BYTES} bytes"));
    }
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let foreign = xgid::read(text).or_else(|| fibs::read(text)).or_else(|| gnubg::read(text));
    match foreign {
        Some(Ok(_)) if variant == Variant::Puff => {
            Err("an XGID, a GNU Backgammon ID or a FIBS board needs the game `backgammon`".to_owned())
        }
        Some(setup) => setup,
        None => native::read(text),
    }
}

/// Whether the text is meant as a position in one of these formats, valid or not.
pub(super) fn is_meant(text: &str) -> bool {
    let is_native =
        (crate::fen::has_frame(text) || text.starts_with("-:")) && text.contains('=') && !text.contains("=K");
    let is_gnubg = gnubg::read(text).is_some() && (text.contains(':') || text.len() == 14);
    is_native || is_gnubg && !crate::fen::has_frame(text) || xgid::read(text).or_else(|| fibs::read(text)).is_some()
}
