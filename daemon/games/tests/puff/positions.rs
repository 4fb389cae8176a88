use serde_json::json;
use spielwerk_games::puff::{BACKGAMMON, PUFF};

use crate::{LAYOUT, assert_refused, backgammon, open, puff};

const XGID: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10";

#[test]
fn a_bad_position_is_told_which_rule_it_breaks() {
    for (position, rule) in [
        ("W:W6=10,5=6:B1=1", "15 stones, but White has 16"),
        ("W:W6=1:B1=4294967295,2=4294967295", "but Black has 8589934590"),
        ("W:W6=1:B19=1", "White's 6 is Black's 19"),
        ("W:W6=1:B1=1:dice=71", "1 to 6, not 7"),
        ("W:W6=1,6=2:B1=1", "point 6 is given twice"),
        ("W:W26=1:B1=1", "not 26"),
        ("W:W6=1:B1=1:dise=31", "did you mean `dice`"),
        ("W:W6=1:B1=1:dice=33:part=2", "needs a double with an underside"),
        ("W:W6=1:B1=1:pasch=W", "`doubles: growing`"),
        ("W:W6=1:B1=1:general=42,61", "`general_pasch: true`"),
        ("W:W6=1:B1=1:cube=3", "power of 2"),
        ("W:W6=1:B1=1:cube=2,W:double=offered", "Black may not double"),
        ("W:W6=1:B1=1:match=5,5,0", "is over at 5 to 0"),
        ("W:W6=1:B1=1:match=5,1,0:crawford=1", "one side has 4"),
        ("W:W:B1=1", "White has borne off"),
        ("-:W6=1:B1=1:dice=31", "before the starting throw"),
        ("W:Wbar=1,6=2,5=2,4=2,3=2,2=2,1=2:Bbar=1,6=2,5=2,4=2,3=2,2=2,1=2", "never go on"),
        ("XGID=-b----F-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10", "White has 16"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:37:0:0:0:0:10", "not 7"),
        ("XGID=-b----E-C---eE---c-e----B-:40:0:1:31:0:0:0:0:10", "goes up to 4096"),
        ("XGID=-b----E-C---eE---c-e----B:0:0:1:31:0:0:0:0:10", "26 characters"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1", "10 fields"),
        ("4HPwATDgc/ABM", "14 characters"),
        ("/////////////w", "Black has 80"),
        ("4HPwATDgc/ABMA:cIkF", "12 characters"),
        ("board:a:b:1", "53 fields"),
        ("", "is written like"),
    ] {
        assert_refused(open(&BACKGAMMON, json!({}), position), rule);
    }
    assert_refused(open(&PUFF, json!({}), XGID), "the game `backgammon`");
}

#[test]
fn senseless_rules_are_refused_by_name() {
    for (rules, cause) in [
        (json!({"general_pasch": true, "start": "white"}), "`general_pasch` needs `start: throw`"),
        (json!({"jacoby": true}), "`jacoby` needs `cube: true`"),
        (json!({"jacoby": true, "cube": true, "gammons": true, "match_length": 3}), "`match_length: 0`"),
        (json!({"loaded": {"white": {"doubles": 1}}}), "`roll_again: never`"),
        (json!({"loaded": {"white": {"high": 7}}}), "in `loaded.white`: `high` must be a whole number from 1 to 6"),
        (json!({"loaded": {"blak": {}}}), "did you mean `black`"),
        (json!({"preset": "tavla"}), "atari_backgammon"),
    ] {
        assert_refused(open(&PUFF, rules, "start"), cause);
    }
}

#[test]
fn the_preset_changes_defaults_only() {
    let rules = puff(json!({"preset": "atari_backgammon", "order": "free"}), "start").rules();
    assert_eq!(rules, puff(json!({"setup": "standard", "hit": "first_point", "order": "free"}), "start").rules());
}

#[test]
fn loaded_dice_change_one_sides_probabilities() {
    let probability = |doubles: u32, position: &str, throw: &str| {
        let state =
            puff(json!({"roll_again": "never", "loaded": {"black": {"doubles": doubles, "high": 2}}}), position);
        state.find_move(throw).map(|index| state.probability(index))
    };
    assert_eq!(probability(3, "W:W6=1:B6=1", "66"), Ok(1.0 / 36.0));
    // The higher of two dice is a 6 in 11 ways of 36 and a 5 in 9, and two such faces differ in 1,010 ways of 1,296.
    assert_eq!(probability(3, "B:W6=1:B6=1", "66"), Ok(11.0 / 108.0));
    assert_eq!(probability(3, "B:W6=1:B6=1", "56"), Ok(2.0 * 2.0 * 99.0 / 3030.0));
    assert_refused(probability(1, "B:W6=1:B6=1", "65"), "never show it");
}

#[test]
fn ids_are_read_as_they_are_pasted() {
    let with_dice = format!("W:{LAYOUT}:dice=31:cube=1");
    for text in [
        &format!("\u{feff} {XGID}\r\n\r\nX:Player 1   O:Player 2\r\n +13-14-15-16-17-18--"),
        &XGID[5..],
        "4HPwATDgc/ABMA:cIkFAAAAAAAE",
        "cIkFAAAAAAAE 4HPwATDgc/ABMA",
        " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n    Match ID   : cIkFAAAAAAAE\n +13-14-15-16-17-18--",
    ] {
        assert_eq!(backgammon(json!({}), text).position(), with_dice, "{text}");
    }
    assert_eq!(backgammon(json!({}), &with_dice).ids()[0].1, XGID);
    let bare = backgammon(json!({}), "MwwGQCAAAAAAAA");
    assert_eq!(bare.position(), "W:W4=1:B23=1,12=2,7=2,3=2,1=2");
}

#[test]
fn an_xgid_brings_its_stakes() {
    let state = backgammon(json!({}), "XGID=a-a---EBB---dDa--c-e----AA:2:-1:-1:D:2:5:0:7:10");
    let stones = "Wbar=1,24=1,13=4,8=2,7=2,6=5:Bbar=1,23=1,13=4,11=1,8=3,6=5";
    assert_eq!(state.position(), format!("W:{stones}:cube=4,B:double=offered:match=7,2,5"));
    assert_eq!(json!([state.rules()["cube"], state.rules()["match_length"]]), json!([true, 7]));
}

#[test]
fn fibs_boards_are_read_in_both_dialects() {
    let points = "-1:0:0:0:0:0:5:0:0:0:0:0:0:0:0:0:0:0:0:-4:0:0:0:0:1:2";
    let stones = "Wbar=2,24=1,6=5:Bbar=1,6=4";
    for (head, tail, expected) in [
        ("a:b:5:1:2", "-1:2:6:2:6:2:0:1:0:1:-1:0:25:7:10:0:0:0:0:0:1", "B:_:dice=62:cube=2,B:match=5,2,1"),
        ("b:a:5:2:1", "1:0:0:0:0:1:1:1:1:1:-1:0:25:7:10:0:0:0:0:0:1", "B:_:cube=1:double=offered:match=5,2,1"),
        ("a:b:5:4:2", "1:0:0:0:0:1:1:1:0:1:-1:0:25:7:10:0:0:0:0:0:0", "W:_:cube=1:match=5,2,4:crawford=1"),
        ("a:b:5:4:2", "1:0:0:0:0:1:1:1:0:1:-1:0:25:7:10:0:0:0:0:1:1", "W:_:cube=1:match=5,2,4"),
        ("You:b:5:1:2", "-1:0:0:3:1:1:1:1:0:1:-1:0:25:7:10:2:1:2:0:0:0", "B:_:dice=31:cube=1:match=5,1,2"),
        ("You:b:9999:1:2", "1:3:1:0:0:1:1:1:0:1:-1:0:25:7:10:2:1:2:0:0:0", "W:_:dice=31:cube=1"),
    ] {
        let state = backgammon(json!({}), &format!("board:{head}:{points}:{tail}\n\0"));
        assert_eq!(state.position(), expected.replace('_', stones));
    }
    let other_seat = format!("board:You:b:3:0:1:{points}:-1:3:1:0:0:1:1:1:0:-1:1:25:0:10:7:1:2:2:0:0:0");
    assert_eq!(
        backgammon(json!({}), &other_seat).position(),
        "W:Wbar=1,6=4:Bbar=2,24=1,6=5:dice=31:cube=1:match=3,0,1"
    );
}

#[test]
fn nackgammon_has_two_more_back_stones() {
    let start = backgammon(json!({"setup": "nackgammon"}), "start").position();
    assert_eq!(start, "-:W24=2,23=2,13=4,8=3,6=4:B24=2,23=2,13=4,8=3,6=4");
}
