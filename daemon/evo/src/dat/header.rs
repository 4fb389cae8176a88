//! The seven numbers and two switches that open a `.DAT` file.

use super::line::Line;
use crate::draft::{Draft, Placed};
use crate::error::quoted;
use crate::lineup::whole_number;
use crate::{Error, Place, Warning};

pub(super) const LINES: usize = 9;

const MODEL: &str = "\
The file must start with these nine lines, with your own values (a file of version 1.09 has fewer):
3      number of clubs
90     WP a club (0 = any)
28     sides of the keeper's die (United 28, Turnited 26)
30     sides of the sweeper's die
2      WP a level (United 2, Turnited 1)
10000  rounds
1000   rounds between two reports (0 = never)
J      show line-ups (J or N)
J      show goals (J or N)";

/// The header, and the lines after it.
pub(super) fn read<'a>(lines: &'a [Line<'a>]) -> Result<(Draft, &'a [Line<'a>]), Error> {
    let mut numbers = Vec::new();
    for (index, &line) in lines.iter().enumerate().take(7) {
        // "1860 Sturmlauf" starts like a header line, but a line-up follows it.
        let is_club = lines[index..].iter().take(2).any(|line| line.lineup().is_some());
        if is_club || !line.text.starts_with(|c: char| c.is_ascii_digit()) {
            break;
        }
        numbers.push(number(line)?);
    }
    let found = numbers.len();
    let mut guessed_level = None;
    if found == 6 {
        let place = numbers[4].place.clone();
        let message =
            "the header has six numbers, not seven, so a level costs 1 WP; for United, insert a line with 2 here";
        guessed_level = Some(Warning::new(&place, message));
        numbers.insert(4, Placed { value: 1, place });
    }
    let Ok([club_count, wp, keeper_sides, sweeper_sides, wp_per_level, rounds, report_every]) =
        <[_; 7]>::try_from(numbers)
    else {
        return Err(missing(lines, found, &format!("the header's number {} of 7", found + 1)));
    };
    let switch_at = |index: usize, what: &str| {
        lines.get(index).and_then(|line| switch(line.text)).ok_or_else(|| missing(lines, index, what))
    };
    let draft = Draft {
        wp,
        keeper_sides,
        sweeper_sides,
        wp_per_level,
        rounds,
        report_every,
        show_lineups: switch_at(found, "J or N for showing line-ups")?,
        show_goals: switch_at(found + 1, "J or N for showing goals")?,
        clubs: Vec::new(),
        club_count: Some(club_count),
        guessed_level,
    };
    Ok((draft, &lines[found + 2..]))
}

fn missing(lines: &[Line], index: usize, what: &str) -> Error {
    match lines.get(index) {
        Some(line) => line.place().bad(format!("{} stands where {what} belongs.\n{MODEL}", quoted(line.text))),
        None => Place::Line(lines.last().map_or(1, |line| line.number + 1))
            .bad(format!("the file ends where {what} belongs.\n{MODEL}")),
    }
}

/// Refuses `10.000`, `10 000` and `10k`, which would otherwise be read as 10 and a remark.
fn number(line: Line) -> Result<Placed<u64>, Error> {
    let remark = line.text.trim_start_matches(|c: char| c.is_ascii_digit());
    let mut rest = remark.chars();
    let (separator, digits) = (rest.next(), rest.take_while(char::is_ascii_digit).count());
    let ends_here = match separator {
        None | Some('\t') => true,
        Some(c) if c.is_whitespace() => digits != 3,
        Some(c) => !c.is_alphanumeric() && digits == 0,
    };
    let value = whole_number(&line.text[..line.text.len() - remark.len()]).filter(|_| ends_here);
    value.map(|value| line.placed(value)).ok_or_else(|| {
        let found = quoted(line.text);
        line.place()
            .bad(format!("{found} should start with a whole number in plain digits, such as 10000, and a space"))
    })
}

fn switch(text: &str) -> Option<bool> {
    match text.split(|c: char| !c.is_alphanumeric()).next()?.to_lowercase().as_str() {
        "j" | "ja" | "y" | "yes" => Some(true),
        "n" | "nein" | "no" => Some(false),
        _ => None,
    }
}
