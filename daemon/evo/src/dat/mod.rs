//! The file `NAME.DAT`: a header, then two lines for each club.

mod encoding;
mod header;
mod line;

use self::line::Line;
use crate::draft::{Draft, DraftClub};
use crate::error::quoted;
use crate::{Error, Lineup, Place, limits};

/// Reading ends with the first club too many, for which the tournament is refused.
const MOST_CLUBS_READ: usize = limits::CLUBS as usize + 1;

pub(crate) fn read(bytes: &[u8]) -> Result<Draft, Error> {
    Place::field("dat").within("the file's size in bytes", bytes.len() as u64, 0..=limits::FILE_BYTES)?;
    let text = encoding::decode(bytes)?;
    let lines = active_lines(&text)?;
    let (header, rest) = header::read(&lines)?;
    Ok(Draft { clubs: rest.chunks(2).take(MOST_CLUBS_READ).map(club).collect::<Result<_, _>>()?, ..header })
}

fn active_lines(text: &str) -> Result<Vec<Line<'_>>, Error> {
    let mut lines = Vec::new();
    let (mut lineup_off, mut after_split_clubs) = (false, false);
    for (number, raw) in (1..).zip(text.split('\n')) {
        if lines.len() == header::LINES + 2 * MOST_CLUBS_READ {
            break;
        }
        let text = raw.trim();
        if let Some(off) = raw.strip_prefix('*') {
            let is_lineup = Lineup::parse(off.trim_start_matches('*')).is_some();
            after_split_clubs = lineup_off && !is_lineup;
            lineup_off |= is_lineup;
        } else if let Some(control) = text.chars().find(|&c| c.is_control() && c != '\t') {
            let message =
                format!("{} is not plain text: it holds the character U+{:04X}", quoted(text), control as u32);
            return Err(Place::Line(number).bad(message));
        } else if !text.is_empty() {
            lines.push(Line { number, text, after_split_clubs });
            (lineup_off, after_split_clubs) = (false, false);
        }
    }
    Ok(lines)
}

fn club(lines: &[Line]) -> Result<DraftClub, Error> {
    const BOTH: &str = "to switch a club off, put a * in column 1 of both its lines";
    let name = lines[0];
    let club = quoted(name.text);
    if name.lineup().is_some() {
        return Err(name.place().bad(format!("{club} is a line-up with no club's name before it; {BOTH}")));
    }
    let Some(&second) = lines.get(1) else {
        return Err(name.place().bad(format!("the file ends without a line-up for {club}; {BOTH}")));
    };
    let (found, above) = (quoted(second.text), name.number);
    match second.lineup() {
        Some(_) if second.after_split_clubs => Err(second.place().bad(format!(
            "{found} may not belong to {club} (line {above}): a line-up and a name are switched off between them; {BOTH}"
        ))),
        Some(lineup) => Ok(DraftClub { name: name.placed(name.text.to_owned()), lineup: second.placed(lineup) }),
        None => Err(second.place().bad(format!(
            "{found} should be the line-up of {club} (line {above}), five whole numbers such as 10 10 30 10 10; {BOTH}"
        ))),
    }
}
