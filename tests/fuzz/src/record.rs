//! A file of games: each that reads is written, and reads the same.

use std::fmt::Debug;

use spielwerk_games::{
    Outcome,
    options::Settings,
    record::{Fit, Format, Hints, Notes, Record, open_line, recognise},
    text::{decode, normalise, printable},
};

pub fn check(name: &str, bytes: &[u8]) {
    let mut formats = crate::FAMILIES.into_iter().flat_map(|family| family.formats);
    let format = formats.find(|format| format.name == name).expect("the target names a format");
    let text = normalise(&decode(bytes));
    let mut records = Vec::new();
    for record in (format.read)(&text) {
        match record {
            Ok(record) => records.push(record),
            Err(bad) => assert!((1..=text.lines().count()).contains(&bad.line), "{bad:?}"),
        }
    }
    for Outcome { winner, points, reason } in records.iter().filter_map(|record| record.state.outcome()) {
        Outcome::declared(*winner, *points, reason).expect("`export` takes what `import` gives");
    }
    if !records.is_empty() {
        check_round_trip(format, &records);
    }
}

/// Any text that is pasted, or typed into a list.
pub fn check_pasted(bytes: &[u8]) {
    let text = normalise(&decode(bytes));
    assert!(recognise(&crate::FAMILIES, &text, Hints::default()).err().is_none_or(|message| !message.is_empty()));
    for family in crate::FAMILIES {
        let _either_way = open_line(family, &Settings::new(), &text);
    }
}

fn check_round_trip(format: &Format, records: &[Record]) {
    let text = match (format.write)(records) {
        // Such a game is exported in the format that this names.
        Err(error) if error.to_string().ends_with("use the format `puff`") => return,
        written => normalise(&written.unwrap()),
    };
    assert_ne!((format.fit)(&text), Fit::No, "{text}");
    let again: Vec<Record> =
        (format.read)(&text).map(|record| record.unwrap_or_else(|bad| panic!("{bad:?}\n{text}"))).collect();
    assert_eq!(Vec::from_iter(again.iter().map(essence)), Vec::from_iter(records.iter().map(essence)), "{text}");
    if (format.drops)(records).is_empty() {
        let trees = |records: &[Record]| Vec::from_iter(records.iter().map(|record| tree(&record.notes)));
        assert_eq!(trees(&again), trees(records), "{text}");
    }
}

/// The marks and variations. A comment's text may change in its blanks and control characters.
fn tree(notes: &Notes) -> String {
    let marked =
        notes.by_ply.iter().filter(|(_, it)| it.mark.is_some() || !it.nags.is_empty() || !it.variations.is_empty());
    let described = marked.map(|(ply, note)| {
        let variations = Vec::from_iter(note.variations.iter().map(|it| (&it.moves, tree(&it.notes))));
        format!("{ply} {:?} {:?} {variations:?}", note.mark, note.nags)
    });
    described.collect()
}

/// Writing derives two tags from the outcome, may reorder the others, and makes their values printable.
fn essence(Record { state, tags, .. }: &Record) -> impl PartialEq + Debug + use<> {
    let is_derived = |name: &str| ["Result", "Termination"].iter().any(|derived| derived.eq_ignore_ascii_case(name));
    let kept = tags.iter().filter(|(name, _)| !is_derived(name));
    let mut tags: Vec<_> = kept.map(|(name, value)| (name.clone(), printable(value))).collect();
    tags.sort();
    let outcome = state.outcome().map(|outcome| (outcome.winner, outcome.points, printable(&outcome.reason)));
    (state.name(), state.rules(), state.start_position(), state.history(), outcome, tags)
}
