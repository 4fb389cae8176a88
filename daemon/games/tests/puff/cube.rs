use serde_json::json;
use spielwerk_games::{Color, GameState, Outcome};

use crate::{LAYOUT, assert_refused, backgammon, played, puff};

#[test]
fn a_game_is_worth_its_degree_times_the_cube() {
    for (rules, loser, cube, points, reason) in [
        (json!({}), "B6=14", "", 1, "borne_off"),
        (json!({}), "B18=1,6=14", "", 2, "gammon"),
        (json!({}), "B19=1,6=14", "", 3, "backgammon"),
        (json!({}), "Bbar=1,6=14", ":cube=4,B", 12, "backgammon"),
        (json!({"gammons": false}), "Bbar=15", ":cube=2,W", 2, "borne_off"),
        (json!({"jacoby": true}), "B6=15", ":cube=1", 1, "borne_off"),
        (json!({"jacoby": true}), "B6=15", ":cube=2,B", 4, "gammon"),
    ] {
        let state = played(backgammon(rules, &format!("W:W1=1:{loser}:dice=21{cube}")), &["1/off"]);
        assert_eq!(state.outcome(), Some(&Outcome { points, ..Outcome::win(Color::White, reason) }));
    }
}

#[test]
fn the_taker_owns_the_cube_and_a_drop_costs_its_previous_value() {
    let taken = played(backgammon(json!({"cube": true}), "start"), &["W31", "8/5 6/5", "double", "take"]);
    assert!(taken.position().starts_with("B:") && taken.position().ends_with(":cube=2,W"));
    let dropped = played(taken, &["65", "24/13", "double", "drop"]);
    assert_eq!(dropped.outcome(), Some(&Outcome { points: 2, ..Outcome::win(Color::White, "drop") }));
    assert_eq!(backgammon(json!({}), &format!("W:{LAYOUT}:cube=4096,W")).move_count(), 21);
}

#[test]
fn an_extra_throw_is_no_chance_to_double() {
    let state = puff(json!({"cube": true, "start": "white"}), "start");
    let state = played(state, &["no_double", "11", "bar/24(2)", "pass"]);
    assert_eq!(state.position(), "W:Wbar=13,24=2:Bbar=15:pasch=W:cube=1:double=no");
}

#[test]
fn the_crawford_game_comes_once() {
    let mut state = backgammon(json!({"cube": true, "match_length": 4}), "start");
    let win = |state: &mut Box<dyn GameState>, winner, points| {
        state.end(Outcome { points, ..Outcome::win(winner, "resignation") }).unwrap();
        state.next_game()
    };
    for (winner, points, score, choices) in [
        (Color::White, 1, "4,1,0", 2),
        (Color::White, 2, "4,3,0:crawford=1", 21),
        (Color::Black, 1, "4,3,1", 2),
        (Color::Black, 2, "4,3,3", 2),
    ] {
        state = win(&mut state, winner, points).unwrap();
        assert_eq!(state.position(), format!("-:{LAYOUT}:cube=1:match={score}"));
        assert_eq!(played(state.clone(), &["B31", "8/4"]).move_count(), choices);
    }
    assert_refused(win(&mut state, Color::Black, 2), "the match is over");
    assert_eq!(state.stakes().score.map(|score| (score.white, score.black)), Some((3, 5)));
}
