use serde_json::json;
use spielwerk_games::{Error, GameState};

use crate::{LAYOUT, assert_refused, backgammon, puff};

fn standard(position: &str) -> Box<dyn GameState> {
    backgammon(json!({}), &position.replace("LAYOUT", LAYOUT))
}

#[test]
fn every_spelling_of_a_play_is_read() {
    for (position, written, meant) in [
        ("W:LAYOUT:dice=65", "24/13", "24/18 18/13"),
        ("W:LAYOUT:dice=65", "24/18/13", "24/18 18/13"),
        ("W:LAYOUT:dice=31", "6-5, 8-5", "8/5 6/5"),
        ("W:LAYOUT:dice=33", "8/5(2) 6/3(2)", "8/5 8/5 6/3 6/3"),
        ("W:Wbar=1,6=1:B3=1:dice=31", "25/22 6/5", "bar/22* 6/5"),
        ("W:W8=2:B1=2:dice=44", "8/0(2)", "8/4 8/4 4/off 4/off"),
        ("W:W24=1,6=2:B24=1,6=2:dice=55", "6/1*(2)", "6/1* 6/1"),
        ("W:W13=1:B15=1:dice=31", "13/9", "13/12 12/9"),
        ("W:W13=1:B15=1:dice=31", "13/10*/9", "13/10* 10/9"),
        ("W:W13=1:B15=1,13=2:dice=31", "13/9", "13/10* 10/9"),
        ("W:W4=1:B1=1:dice=62", "4/off", "4/2 2/off"),
        ("W:Wbar=1:B6=2:dice=66", "PASS", "pass"),
    ] {
        let state = standard(position);
        assert_eq!(state.move_text(state.find_move(written).unwrap()), meant, "{written}");
    }
}

#[test]
fn a_merged_step_between_two_hits_is_ambiguous() {
    let Err(Error::AmbiguousMove { candidates, .. }) = standard("W:W13=1:B15=1,13=1:dice=31").find_move("13/9") else {
        panic!("it was not ambiguous")
    };
    assert_eq!(candidates, ["13/10* 10/9", "13/12* 12/9"]);
}

#[test]
fn an_illegal_move_is_told_which_rule_it_breaks() {
    for (position, written, rule) in [
        ("W:LAYOUT:dice=31", "8/5", "the 1 can still be played"),
        ("W:LAYOUT:dice=31", "pass", "the 3 can still be played"),
        ("W:LAYOUT:dice=31", "9/6 6/5", "White has no stone on 9"),
        ("W:LAYOUT:dice=31", "13/12 8/5", "Black blocks 12"),
        ("W:LAYOUT:dice=55", "24/14 13/3", "Black blocks 19"),
        ("W:LAYOUT:dice=31", "13/8", "no die that is left (3, 1) leads from 13 to 8"),
        ("W:LAYOUT:dice=31", "8/5 6/5 6/5", "further than 2 dice allow"),
        ("W:LAYOUT:dice=61", "6/off 6/5", "only with every stone on points 1 to 6"),
        ("W:LAYOUT:dice=31", "8/5* 6/5", "no stone to hit on 5"),
        ("W:LAYOUT:dice=31", "1/4 1/2", "in the mover's own numbering"),
        ("W:LAYOUT:dice=31", "26/23", "not 26"),
        ("W:LAYOUT:dice=31", "8/5(9)", "a play is written like"),
        ("W:LAYOUT:dice=31", "", "is written pass"),
        ("W:Wbar=1,8=1:B1=2:dice=32", "8/5 bar/23", "must enter every stone from the bar first"),
        ("W:W5=2,2=1:B1=2:dice=64", "2/off 5/1", "only the rearmost stone"),
        ("W:W24=1:B12=2:dice=65", "24/19", "the higher one, the 6"),
        ("W:W24=1,8=1:B7=2,12=2:dice=64", "8/4", "as many as possible"),
        ("W:LAYOUT", "71", "a die shows 1 to 6, not 7"),
        ("W:LAYOUT", "8/5", "White throws first"),
        ("W:LAYOUT", "double", "no cube"),
        ("W:LAYOUT:cube=2,B", "double", "Black owns the cube"),
        ("W:LAYOUT:cube=1", "31", "double and no_double"),
        ("W:LAYOUT:dice=31:cube=1", "double", "only before a turn's first throw"),
        ("-:LAYOUT", "W33", "tied"),
        ("-:LAYOUT", "31", "W31 or B31"),
    ] {
        assert_refused(standard(position).find_move(written), rule);
    }
    assert_refused(puff(json!({}), "W:Wbar=2:B9=2:dice=52").find_move("bar/20 bar/23"), "the lower die, the 2");
    assert_refused(puff(json!({}), "W:Wbar=1:B1=2:dice=61").find_move("bar/19"), "the higher is lost");
}

#[test]
fn a_play_is_shown_step_by_step() {
    let state = standard("W:W24=1,8=1:B7=2,12=2,5=1:dice=64");
    assert_eq!(state.partial("").unwrap().next, ["8/2", "24/20*"]);
    let halfway = state.partial("24/20").unwrap();
    assert_eq!((halfway.complete, halfway.next), (false, vec!["20/14".to_owned(), "8/2".to_owned()]));
    assert_eq!(
        json!([halfway.board["dice"], halfway.board["bar"], halfway.board["points"][19]]),
        json!([[6], {"white": 0, "black": 1}, 1])
    );
    assert_eq!(
        state.move_detail(state.find_move("24/14").unwrap())["steps"],
        json!([{"from": 24, "to": 20, "die": 4, "hit": true}, {"from": 20, "to": 14, "die": 6, "hit": false}])
    );
}

#[test]
fn the_diagram_shows_stacks_and_what_is_next() {
    let expected = " \
12 11 10  9  8  7   6  5  4  3  2  1
+------------------+------------------+  Black: bar 2, off 10, pips 53
| .  .  .  .  .  . | .  .  .  .  .  B |
|                  |                B |
|                  |                B |
|                  |                  |
|                  |                  |
|                  |                  |
|                  | 7                |
|                  | W                |
|                  | W                |
|                  | W                |
| W  .  .  .  .  . | W  .  .  .  .  . |
+------------------+------------------+  White: bar 0, off 7, pips 54
 13 14 15 16 17 18  19 20 21 22 23 24
Black to play the underside, 5-5
";
    assert_eq!(puff(json!({}), "B:W12=1,6=7:Bbar=2,1=3:dice=22:part=2").diagram(), expected);
}
