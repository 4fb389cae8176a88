use serde_json::json;
use spielwerk_games::{Color, GameState, Outcome, puff::BACKGAMMON, record::Record};

use crate::{
    LAYOUT, assert_refused, backgammon, open, played,
    records::{MAT, OWN, read},
};

/// A game in which Black has doubled, after these answers.
fn after(answers: &[&str]) -> Box<dyn GameState> {
    let start = backgammon(json!({"cube": true, "beavers": true}), "start");
    played(played(start, &["W31", "8/5 6/5", "double"]), answers)
}

const COURSES: [&[&str]; 7] = [
    &["beaver"],
    &["beaver", "raccoon"],
    &["beaver", "drop"],
    &["beaver", "raccoon", "drop"],
    &["beaver", "take", "42", "8/4 6/4", "double", "beaver"],
    &["beaver", "take", "42", "8/4 6/4", "double", "beaver", "raccoon"],
    &["beaver", "raccoon", "take", "42", "8/4 6/4", "no_double", "65", "24/13"],
];

#[test]
fn the_first_taker_keeps_the_cube_and_the_doubler_throws() {
    for (answers, side, fields, moves) in [
        (&[][..], 'W', "cube=1:double=offered", 3),
        (&["beaver"], 'B', "cube=2,W:double=beavered", 3),
        (&["beaver", "take"], 'B', "cube=4,W", 21),
        (&["beaver", "raccoon"], 'W', "cube=4,W:double=raccooned", 2),
        (&["beaver", "raccoon", "take"], 'B', "cube=8,W", 21),
    ] {
        let state = after(answers);
        assert!(state.position().starts_with(side) && state.position().ends_with(fields), "{}", state.position());
        assert_eq!(state.move_count(), moves, "{answers:?}");
    }
    for (answers, winner, points) in [(COURSES[2], Color::White, 2), (COURSES[3], Color::Black, 4)] {
        assert_eq!(after(answers).outcome(), Some(&Outcome { points, ..Outcome::win(winner, "drop") }));
    }
}

#[test]
fn beavers_need_their_rule_and_room_on_the_cube() {
    let doubled = format!("W:{LAYOUT}:cube=1:double=offered");
    assert_refused(backgammon(json!({}), &doubled).find_move("beaver"), "the rule `beavers`");
    assert_refused(after(&[]).find_move("raccoon"), "or with beaver");
    assert_eq!(backgammon(json!({"beavers": true}), &doubled.replace("cube=1", "cube=2048,B")).move_count(), 2);
    assert_eq!(backgammon(json!({"beavers": true}), &format!("{doubled}:match=5,0,0")).move_count(), 2);
    assert_refused(open(&BACKGAMMON, json!({"beavers": true}), "start"), "needs `cube: true`");
    assert_refused(open(&BACKGAMMON, json!({"beavers": true, "cube": true, "match_length": 3}), "start"), "single");
    for fields in ["cube=1:double=beavered", "cube=2,W:double=beavered", "cube=4,B:double=raccooned"] {
        assert_refused(
            open(&BACKGAMMON, json!({}), &format!("W:{LAYOUT}:{fields}")),
            "needs a single game, and a cube",
        );
    }
}

#[test]
fn positions_and_records_keep_them() {
    for state in COURSES.map(after) {
        let ids = state.ids().into_iter().map(|(_, id)| id).filter(|_| state.outcome().is_none());
        for text in ids.chain([state.position()]) {
            assert_eq!(backgammon(json!({"beavers": true}), &text).position(), state.position(), "{text}");
        }
        for format in [MAT, OWN, &BACKGAMMON.formats[2]] {
            let text = (format.write)(&[Record::new(state.clone(), Vec::new())]).unwrap();
            let again = read(format, &text).remove(0).state;
            assert_eq!((again.rules(), again.history()), (state.rules(), state.history()), "{text}");
        }
    }
}

#[test]
fn they_are_read_as_gnu_backgammon_writes_them() {
    for (id, fields) in [("EREAAAAAAAAE", "cube=2,W:double=beavered"), ("EhkAAAAAAAAE", "cube=4,W:double=raccooned")] {
        let state = backgammon(json!({}), &format!("4HPiQSDgc/ABMA:{id}"));
        assert!(state.position().ends_with(fields) && state.ids()[1].1.ends_with(id), "{}", state.position());
    }
    let beaver = include_str!("../../../../tests/fixtures/records/mat-beaver.mat");
    assert_eq!(read(MAT, beaver)[0].state.history()[2..6], ["double", "beaver", "take", "42"]);
    // It leaves out the take of a raccoon.
    let raccoon = beaver.replace("Takes", "Beavers => 8");
    assert_eq!(read(MAT, &raccoon)[0].state.history()[2..7], ["double", "beaver", "raccoon", "take", "42"]);
}

#[test]
fn an_xgid_brings_the_rule() {
    let id = "XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:3:0:10";
    let state = backgammon(json!({}), id);
    assert_eq!((state.moves(), &*state.ids()[0].1), (["take", "drop", "beaver"].map(String::from).into(), id));
}
