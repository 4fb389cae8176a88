use std::time::Duration;

use crate::records::{MAT, OWN, essence, read};

pub(crate) const ANNOTATED: &str = include_str!("../../../../tests/fixtures/puff-record-2.puff");

#[test]
fn version_2_of_the_record_opens_whole() {
    let records = read(OWN, ANNOTATED);
    let (notes, note) = (&records[0].notes, &records[0].notes.by_ply[&2]);
    assert_eq!((&*notes.comment, &*note.comment), ("Club night {first} round\nTable 2", "Too shy; make the point"));
    assert_eq!((note.clock, note.elapsed), (Some(Duration::from_secs(271)), Some(Duration::from_millis(2500))));
    assert_eq!(note.variations[0].notes.by_ply[&3].variations[0].moves, ["61"]);
    assert_eq!((OWN.write)(&records).unwrap(), ANNOTATED);
}

#[test]
fn a_match_file_has_room_for_every_note() {
    let records = read(OWN, ANNOTATED);
    let text = (MAT.write)(&records).unwrap();
    assert_eq!(essence(&read(MAT, &text)), essence(&records), "{text}");
    let edited = read(MAT, &text.replace("Ply 2 ", "Ply 3 ")).remove(0);
    assert!(edited.notes.comment.contains("Too shy") && edited.warnings[0].message.contains("does not fit ply 3"));
}

#[test]
fn remarks_and_counts_may_be_typed() {
    let text = ANNOTATED.replace("24/20 24/20 13/9 13/9", "24/20(2) 13/9(2) # safe\n{and\n\nsound}");
    assert_eq!(read(OWN, &text)[0].notes.by_ply[&5].comment, "safe and\n\nsound");
}
