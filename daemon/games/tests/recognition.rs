//! Telling what a text is, and reading typed lines.

use serde_json::json;
use spielwerk_games::{
    Family, checkers, duell, puff,
    record::{Hints, Recognised, open_line, recognise},
};

const FAMILIES: [&Family; 4] = [&checkers::FAMILY, &duell::FAMILY, &puff::PUFF, &puff::BACKGAMMON];

fn kind(text: &str, hints: Hints<'_>) -> String {
    match recognise(&FAMILIES, text, hints) {
        Ok(Recognised::Record(format)) => format.name.to_owned(),
        Ok(Recognised::Position(state)) => format!("a position of {}", state.name()),
        Err(message) => message,
    }
}

#[test]
fn a_text_is_told_by_its_content() {
    for (text, expected) in [
        ("11-15 23-19 8-11", "pdn"),
        ("My games\n\n1. 11-15 *", "pdn"),
        ("[Event \"\"]\n1. 11-15 11-15 *", "pdn"),
        ("[White \"Ann\"]\n\n1. i1-i5-h5 a8-a7-e7 *", "duell"),
        ("[FEN \"W:We1=K:Be8=K\"]\n*", "duell"),
        (include_str!("../../../tests/fixtures/records/mat-beaver.mat"), "mat"),
        (include_str!("../../../tests/fixtures/records/gnubg-match.sgf"), "sgf"),
        ("[FEN \"B:W21-32:B1-12\"]", "a position of checkers"),
        ("W:We1=K,h5=63:Be7=35,e8=K", "a position of duell"),
        ("W:W6=5:B6=5:pasch=W", "a position of puff"),
        ("W:W6=5:B6=5", "a position of backgammon"),
        ("Position ID: 4HPwATDgc/ABMA\nMatch ID: MIHlAAAAAAAE\n", "a position of backgammon"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10\n 1. 8/5 6/5", "a position of backgammon"),
        ("B:W21:B40", "this is no valid position of checkers: square 40 is off the board"),
        ("XGID=-b--:0:0:1:31:0:0:0:0:10", "this is no valid position of backgammon: XGID"),
        (include_str!("../../../tests/fixtures/records/gnubg-text-export.txt"), "this is GNU Backgammon's text export"),
        ("11ccccchhhjjjjj:66666888dddddoo:N0N:65:W:IW:0:0:7:0", "this is an OGID"),
        ("[Event \"\"]\n1. e4 e5 2. Nf3 *", "this is a game of chess"),
        ("1. Buy milk\n2. Call Ann", "this is neither a record nor a position. Records are read in the formats pdn,"),
    ] {
        let found = kind(text, Hints::default());
        assert!(found.starts_with(expected), "{text}: {found}");
    }
}

#[test]
fn hints_decide_what_the_content_leaves_open() {
    assert_eq!(kind("[White \"Ann\"] *", Hints { file_name: Some("a.DUELL"), ..Hints::default() }), "duell");
    assert_eq!(kind("W:W6=5:B6=5", Hints { preferred_game: Some("puff"), ..Hints::default() }), "a position of puff");
}

#[test]
fn a_typed_line_may_have_numbers_and_remarks() {
    let open = |family, rules: serde_json::Value, line| {
        let state = open_line(family, rules.as_object().unwrap(), line).map_err(|error| error.to_string())?;
        Ok::<_, String>(state.history().join(", "))
    };
    for line in [
        "11-15 22-18  # an exchange follows",
        "17. 11-15 22-18",
        "001: 11-15 22-18",
        "1 - 11-15 22-18",
        "#1 11-15 22-18 # the first",
        "7\t11-15 22-18",
        "11 - 15 22 - 18",
        "3) 1.11-15! {best} 1...22 - 18 (23-19) *",
        "- 11-15, 22-18 Single Corner",
        "11-15 22-18 ; the 2nd choice",
        "11-15 22-18 // note",
    ] {
        assert_eq!(open(&checkers::FAMILY, json!({}), line).as_deref(), Ok("11-15, 22-18"), "{line}");
    }
    assert_eq!(open(&checkers::FAMILY, json!({}), "2. B:W21-32:B1-12  # the start").as_deref(), Ok(""));
    assert!(open(&checkers::FAMILY, json!({}), "11-15 11-16").unwrap_err().starts_with("11-16 is not legal"));
    assert!(open(&checkers::FAMILY, json!({}), "B:W21:B40").unwrap_err().contains("off the board"));
    assert!(open(&checkers::FAMILY, json!({}), "My openings").is_err());
    for line in ["W31, 8/5 6/5, no_double, 44, 8/4(2) 6/2(2)", "1. W31: 8/5 6/5 44: 8/4(2) 6/2(2) (a joker)"] {
        let moves = open(&puff::BACKGAMMON, json!({"cube": true}), line);
        assert_eq!(moves.as_deref(), Ok("W31, 8/5 6/5, no_double, 44, 8/4 8/4 6/2 6/2"), "{line}");
    }
}
