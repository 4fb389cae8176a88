//! A test suite's file.

use spielwerk_arena::suite::{self, Place};
use spielwerk_games::text;

pub fn read(bytes: &[u8]) {
    let text = text::normalise(&text::decode(bytes));
    suite::read(&text, "suite.pdn", None).into_iter().flatten().for_each(drop);

    // However bad the lines before it are, the last one is read.
    let (text, last) = (text + "\n{\"id\": \"last\", \"perft\": [7]}", Some("last".to_owned()));
    let entry =
        suite::read(&text, "suite.jsonl", Some("checkers")).ok().and_then(Iterator::last).expect("it has a line");
    assert_eq!((entry.place, entry.name), (Place::Line(text.lines().count()), last));
}
