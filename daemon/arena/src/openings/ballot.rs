//! The three-move ballot: the 157 openings from which tournaments of English checkers draw. It has each position after
//! three plies once, but for those that are known to lose.

use spielwerk_games::{GameState, options::Settings};
use spielwerk_protocol::{Error, Opening, make};
use spielwerk_resources::{lookup, wire::bad_request};

/// The first two plies, and the third ones that may follow.
const BALLOT: &[(&str, &str)] = &[
    ("9-13 21-17", "5-9 6-9"),
    ("9-13 22-17", "13x22"),
    ("9-13 22-18", "6-9 10-14 10-15 11-15 11-16 12-16"),
    ("9-13 23-18", "5-9 6-9 10-15 11-15 11-16 12-16"),
    ("9-13 23-19", "5-9 6-9 10-14 10-15 11-16"),
    ("9-13 24-19", "5-9 6-9 10-14 10-15 11-15 11-16"),
    ("9-13 24-20", "5-9 6-9 10-14 10-15 11-15 11-16"),
    ("9-14 22-17", "5-9 6-9 11-15 11-16"),
    ("9-14 22-18", "5-9 10-15 11-15 11-16"),
    ("9-14 23-18", "14x23"),
    ("9-14 23-19", "5-9 11-16 14-18"),
    ("9-14 24-19", "5-9 11-15 11-16"),
    ("9-14 24-20", "5-9 10-15 11-15 11-16"),
    ("10-14 22-17", "7-10 9-13 11-15 11-16 14-18"),
    ("10-14 22-18", "6-10 7-10 11-15 11-16 12-16"),
    ("10-14 23-18", "14x23"),
    ("10-14 23-19", "6-10 7-10 11-15 11-16 14-18"),
    ("10-14 24-19", "6-10 7-10 11-16 14-18"),
    ("10-14 24-20", "6-10 7-10 11-15 11-16 14-18"),
    ("10-15 21-17", "6-10 7-10 9-13 11-16 15-18"),
    ("10-15 22-17", "6-10 7-10 9-13 11-16 15-19"),
    ("10-15 22-18", "15x22"),
    ("10-15 23-18", "6-10 7-10 9-14 11-16 12-16"),
    ("10-15 23-19", "6-10 7-10 11-16"),
    ("10-15 24-19", "15x24"),
    ("10-15 24-20", "6-10 7-10 15-19"),
    ("11-15 21-17", "8-11 9-13 9-14 15-19"),
    ("11-15 22-17", "8-11 9-13 15-18 15-19"),
    ("11-15 22-18", "15x22"),
    ("11-15 23-18", "8-11 9-14 10-14 12-16 15-19"),
    ("11-15 23-19", "8-11 9-13 9-14"),
    ("11-15 24-19", "15x24"),
    ("11-15 24-20", "8-11 12-16 15-18"),
    ("11-16 21-17", "7-11 8-11 9-13 9-14 16-20"),
    ("11-16 22-17", "7-11 8-11 9-13 16-20"),
    ("11-16 22-18", "7-11 8-11 16-19 16-20"),
    ("11-16 23-18", "7-11 8-11 9-14 10-14 16-20"),
    ("11-16 23-19", "16x23"),
    ("11-16 24-19", "7-11 8-11 16-20"),
    ("11-16 24-20", "7-11 16-19"),
    ("12-16 21-17", "9-13 9-14 16-19 16-20"),
    ("12-16 22-17", "16-19 16-20"),
    ("12-16 22-18", "16-19 16-20"),
    ("12-16 23-18", "16-19 16-20"),
    ("12-16 24-19", "16-20"),
    ("12-16 24-20", "8-12 10-15"),
];

pub(crate) fn three_move_ballot(start: &dyn GameState) -> Result<Vec<Opening>, Error> {
    let english = lookup::open("checkers", &Settings::new(), None)?;
    if (start.name(), start.rules()) != (english.name(), english.rules()) {
        return Err(bad_request("book", "the three-move ballot is for checkers under its default rules"));
    }
    let lines = BALLOT.iter().flat_map(|(two, thirds)| thirds.split(' ').map(|third| two.split(' ').chain([third])));
    Ok(lines.map(|moves| make!(Opening { moves: Some(moves.map(str::to_owned).collect()) })).collect())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::openings::open;

    #[test]
    fn the_ballot_has_157_different_legal_openings() {
        let rules = Settings::new();
        let ballot = three_move_ballot(&*lookup::open("checkers", &rules, None).unwrap()).unwrap();
        let positions: HashSet<String> =
            ballot.iter().map(|line| open("checkers", &rules, line).unwrap().position()).collect();
        assert_eq!((ballot.len(), positions.len()), (157, 157));
        assert!(three_move_ballot(&*lookup::open("duell", &rules, None).unwrap()).is_err());
    }
}
