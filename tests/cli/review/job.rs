//! The `analyse` job, and manners.

use serde_json::{Value, json};

use crate::support::{Peer, repository};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn match_games(peer: &mut Peer) -> Value {
    let text = std::fs::read_to_string(repository("tests/fixtures/puff-match.mat")).unwrap();
    peer.ask(json!({"cmd": "import", "text": text}))["games"].clone()
}

#[test]
fn each_verdict_is_streamed_and_threads_change_none() {
    let mut peer = Peer::start();
    let games = match_games(&mut peer);
    peer.send(json!({"cmd": "analyse", "games": games, "depth": 2, "options": {"threads": 2}}));
    let mut streamed = Vec::new();
    let result = loop {
        let mut line = peer.line().unwrap();
        match line["info"].take() {
            Value::Null => break line["result"].take(),
            info => streamed.extend(info.get("verdict").cloned()),
        }
    };
    let verdicts = result["games"].as_array().unwrap().iter().flat_map(|game| game["moves"].as_array().unwrap());
    assert!(verdicts.clone().count() > 10 && verdicts.clone().all(|verdict| streamed.contains(verdict)), "{result}");
    assert_eq!(peer.ask(json!({"cmd": "analyse", "games": games, "depth": 2}))["games"], result["games"]);
}

#[test]
fn a_stopped_job_gives_what_it_has_finished() {
    let mut peer = Peer::start();
    peer.ask(json!({"cmd": "newgame", "game": "checkers", "moves": ["11-15", "23-19"]}));
    peer.send(json!({"id": 1, "cmd": "analyse", "movetime": 3_600_000}));
    peer.send(json!({"cmd": "stop"}));
    let result = [peer.reply(), peer.reply()].into_iter().find(|reply| reply["id"] == 1).unwrap()["result"].clone();
    assert_eq!((&result["reason"], &result["games"][0]["moves"]), (&json!("stopped"), &json!([])));
    peer.refused(json!({"cmd": "analyse", "games": []}), "bad_request", "no game");
    peer.refused(json!({"cmd": "analyse", "games": [{}], "game": "duell"}), "bad_request", "not both");
}

#[test]
fn luck_and_errors_add_up_to_the_result() {
    // White needs a double of 3 or more, and throws one.
    let mut peer = Peer::start();
    for (score, adjusted, expected) in [("", "adjusted_points", -28.0 / 36.0), (":match=1,0,0", "match_adjusted", 0.0)]
    {
        let game =
            json!({"game": "backgammon", "position": format!("W:W6=2:B1=1{score}"), "moves": ["66", "6/off(2)"]});
        let review = &peer.ask(json!({"cmd": "analyse", "games": [game]}))["games"][0];
        assert!((number(&review["moves"][0]["luck"]) - 64.0 / 36.0).abs() < 1e-3, "{review}");
        assert!((number(&review["white"][adjusted]) - expected).abs() < 1e-3, "{review}");
        assert_eq!((&review["moves"][0]["throw"], &review["white"]["decisions"]), (&json!("66"), &json!(0)));
    }
}

#[test]
fn cube_errors_have_their_kinds() {
    let mut peer = Peer::start();
    for (position, moves, kind) in [
        ("W:W5=1,2=1:B1=1:cube=1", json!(["no_double"]), "missed_double"),
        ("W:W3=1,2=1:B1=1:cube=1", json!(["double", "drop"]), "wrong_drop"),
        ("W:W3=1,1=1:B1=1:cube=1", json!(["no_double"]), "missed_cash"),
        ("W:W3=1,1=1:B1=1:cube=1", json!(["double", "take"]), "wrong_take"),
        ("W:W6=2:B1=1:cube=1", json!(["double"]), "early_double"),
        ("W:W1=2:B12=15:cube=1", json!(["double"]), "too_good"),
        ("W:W6=2:B1=1:cube=2,B:double=beavered", json!(["raccoon"]), "wrong_beaver"),
        ("XGID=------B-----------------a-:0:0:1:00:0:0:2:0:10", json!(["double", "take"]), "missed_beaver"),
    ] {
        let review = peer.ask(json!({"cmd": "analyse", "game": "backgammon", "position": position, "moves": moves}));
        let last = review["games"][0]["moves"].as_array().unwrap().last().unwrap();
        assert_eq!(last["cube_error"], kind, "{review}");
        assert_eq!(review["games"][0][last["side"].as_str().unwrap()]["cube_errors"][kind]["count"], 1);
    }
    // 34 of 36 throws bear both stones off.
    let problem = peer.ask(json!({"cmd": "analyse", "game": "backgammon", "position": "W:W3=1,1=1:B1=1:cube=1"}));
    let table = &problem["games"][0]["problem"]["cube"];
    for (course, points) in [("no_double", 32.0 / 36.0), ("take", 64.0 / 36.0), ("drop", 1.0)] {
        assert!((number(&table[course]) - points).abs() < 1e-3, "{table}");
    }
}

#[test]
fn an_obvious_no_double_is_not_listed() {
    let request = json!({"cmd": "analyse", "game": "backgammon", "rules": {"cube": true}, "depth": 2,
                         "moves": ["W31", "8/5 6/5", "no_double", "42", "8/4 6/4"]});
    let review = Peer::start().ask(request);
    let plies: Vec<&Value> = review["games"][0]["moves"].as_array().unwrap().iter().map(|it| &it["ply"]).collect();
    assert_eq!(plies, [2, 5]);
}

#[test]
fn a_second_annotation_replaces_the_first_and_keeps_the_authors() {
    let mut peer = Peer::start();
    let game =
        json!({"game": "backgammon", "moves": ["W31", "6/2"], "notes": [{"ply": 2, "comment": "Mine", "mark": "!?"}]});
    let mut annotated = |game: &Value| {
        peer.ask(json!({"cmd": "analyse", "games": [game], "depth": 1, "annotate": true}))["games"][0]["record"].clone()
    };
    let first = annotated(&game);
    let note = &first["notes"][0];
    assert!(note["comment"].as_str().unwrap().starts_with("Mine [Spielwerk: blunder"), "{note}");
    assert_eq!((&note["mark"], &note["variations"]), (&json!("!?"), &json!([{"moves": ["8/5 6/5"]}])));
    assert_eq!(annotated(&first), first);

    // A move that is now found good loses its mark and its line, unless they were the author's.
    let mut again = |comment: &str| {
        let note = json!({"ply": 2, "comment": comment, "mark": "??", "variations": [{"moves": ["24/20"]}]});
        let note =
            annotated(&json!({"game": "backgammon", "moves": ["W31", "8/5 6/5"], "notes": [note]}))["notes"][0].take();
        assert_eq!(note["comment"].as_str().unwrap().matches("[Spielwerk").count(), 1, "{note}");
        (note["mark"].is_string(), note["variations"].is_array())
    };
    assert_eq!(again("[Spielwerk: White +0.1] [Spielwerk: blunder: -0.2, best 24/21 21/20 +0.1]"), (false, false));
    assert_eq!(again("[Spielwerk: mistake: -0.2, best 24/21 24/23 +0.1]"), (true, true));
    assert_eq!(
        again("[Spielwerk: blunder: -0.2, best 24/21 21/20 +0.1; as marked; as in the variation]"),
        (true, true)
    );
}

#[test]
fn a_bot_knows_its_manners() {
    let mut peer = Peer::start();
    let mut manners = |game: &str, position: &str| {
        peer.ask(json!({"cmd": "go", "game": game, "position": position, "depth": 2, "manners": true}))["manners"]
            .clone()
    };
    let plays_on = json!({"offer_draw": false, "accept_draw": false, "accept_resignation": 1});
    assert_eq!(manners("checkers", "start"), json!({"white": plays_on, "black": plays_on}));
    let lost = manners("checkers", "B:WK1,K2,K3:BK32");
    assert_eq!((&lost["white"], &lost["black"]["resign"]), (&plays_on, &json!(1)));
    let drawn = manners("checkers", "B:WK1:BK32");
    assert_eq!((&drawn["white"]["offer_draw"], &drawn["black"]["accept_draw"]), (&json!(true), &json!(true)));

    for (position, resign, accept) in [
        ("W:W1=2:B12=15:cube=2,B", json!(4), 4),
        ("W:W1=2:B6=14:dice=21", json!(1), 1),
        ("W:W1=2:B12=15:cube=1:match=3,2,0:crawford=1", json!(1), 1),
        ("W:W1=3:B7=1,6=14", Value::Null, 2),
    ] {
        let found = manners("backgammon", position);
        assert_eq!(
            (&found["black"]["resign"], &found["white"]["accept_resignation"]),
            (&resign, &json!(accept)),
            "{position}"
        );
    }
}

#[test]
fn a_delay_is_time_to_think() {
    let mut peer = Peer::start();
    let request = json!({"cmd": "go", "game": "checkers", "depth": 6, "clock": {"time": 0, "delay": 3_600_000}});
    assert_eq!(peer.ask(request)["depth"], 6);
    peer.refused(
        json!({"cmd": "go", "game": "checkers", "clock": {"time": 1, "delay": -1}}),
        "bad_request",
        "negative",
    );
}
