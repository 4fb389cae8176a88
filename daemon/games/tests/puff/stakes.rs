//! What a game can still be worth, and what other programs' IDs say of it.

use serde_json::json;
use spielwerk_games::{Color, Outcome};

use crate::{LAYOUT, backgammon, puff};

#[test]
fn a_loss_is_bounded_by_the_cube_and_the_stones() {
    for (rules, position, most) in [
        (json!({}), "start", 3),
        (json!({"gammons": false}), "start", 1),
        (json!({"cube": true, "jacoby": true}), "start", 1),
        (json!({"cube": true, "jacoby": true}), &format!("W:{LAYOUT}:cube=2,W"), 6),
        (json!({}), "W:W6=15:B6=2", 2),
        (json!({}), "W:W24=1,6=14:B2=2", 3),
        (json!({}), "W:W6=15:B24=2", 3),
        (json!({}), "W:W24=1,6=13:B6=2:cube=4,B", 4),
    ] {
        assert_eq!(backgammon(rules, position).most_points_lost(Color::White), most, "{position}");
    }
    assert_eq!(puff(json!({}), "start").most_points_lost(Color::Black), 1);
}

#[test]
fn only_points_that_the_game_can_give_are_declared() {
    let check = |position: &str, points, reason| {
        let outcome = Outcome::declared(Some(Color::Black), points, reason).unwrap();
        backgammon(json!({}), position).check_points(&outcome).map_err(|error| error.to_string())
    };
    assert_eq!(check("start", 7, "time").unwrap_err(), "Black can win 1 or 2 or 3 in this game, not 7");
    assert!(check("W:W6=14:B6=2", 3, "resignation").is_err());
    assert!(check("W:W6=15:B6=2:cube=2,W", 3, "resignation").is_err());
    assert!(check("W:W6=15:B6=2:cube=2,W:match=7,0,4", 3, "resignation").is_ok());
    assert!(check("W:W6=15:B6=2:match=7,0,0", 7, "resignation").is_err());
    assert!(check("W:W6=15:B6=2:match=7,0,0", 7, "time").is_ok());
}

#[test]
fn ids_are_read_as_their_programs_mean_them() {
    let position = |id| backgammon(json!({}), id).position();
    assert!(position("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:6:6:1:7:10").ends_with(":match=7,6,6"));
    assert_eq!(position("4HPwATDgc/ABMA:MIDlAAAAAAAE"), format!("B:{LAYOUT}:dice=31:cube=1:match=7,0,0"));
}

#[test]
fn a_diagram_is_numbered_for_the_side_to_play() {
    let top_row = |side| backgammon(json!({}), &format!("{side}:{LAYOUT}:dice=31")).diagram()[..10].to_owned();
    assert_eq!([top_row('W'), top_row('B')], [" 13 14 15 ", " 12 11 10 "]);
}
