//! Duell's notation, errors, record and historical bot.

use serde_json::json;

use crate::support::{Peer, repository, run};

#[test]
fn studers_printed_example() {
    let mut peer = Peer::start();
    let mut score = |moves: &[&str]| {
        peer.ask(json!({"cmd": "eval", "game": "duell", "moves": moves, "bot": "classic"}))["score"].clone()
    };
    assert_eq!([score(&["i1-i5-h5"]), score(&["I1H5", "a8a7e7"])], [-71.0, 10.0]);

    let position =
        peer.ask(json!({"cmd": "position", "game": "duell", "moves": ["i1h5", "a8-a7-e7"]}))["position"].clone();
    let table =
        run(&["analyse", "duell", "--bot", "classic", "--depth", "1", "--position", position.as_str().unwrap()]).ok();
    let rows: Vec<String> = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for row in [
        "e7 0 0 0 2 0 2",
        "e8 0 0 0 3 0 1",
        "white 0 0 0 7 0 5 0 0 0 2 0 0 31 4 0 0 35",
        "black 0 0 0 9 0 6 0 0 0 3 0 1 39 -14 0 0 25",
        "Static score +10.00",
    ] {
        assert!(rows.iter().any(|line| line == row), "{row} in\n{table}");
    }
}

#[test]
fn the_steering_values_act_in_the_search_only() {
    let mut peer = Peer::start();
    let mut score = |position: &str, only: &str, options| {
        let request = json!({"cmd": "go", "game": "duell", "position": position, "bot": "classic", "depth": 1, "searchmoves": [only], "options": options});
        peer.ask(request)["score"].as_f64().unwrap()
    };
    let (capture, duel) = ("W:Wa1=13,e1=K:Ba2=64,e8=K", "W:Wa1=13,e1=K:Be3=24,e8=K");
    assert_eq!(score(capture, "a1xa2", json!({"capture_bias": 70})) - score(capture, "a1xa2", json!({})), 70.0);
    assert_eq!(score(duel, "a1-a2", json!({"duel_penalty": 0})) - score(duel, "a1-a2", json!({})), 1000.0);
    assert_eq!(score(duel, "e1-d1", json!({"duel_penalty": 0})), score(duel, "e1-d1", json!({})));
}

#[test]
fn bad_input_says_what_is_wrong() {
    let mut peer = Peer::start();
    let nine = ('a'..='i').map(|file| format!("{file}2=13")).collect::<Vec<_>>().join(",");
    for (white, words) in [
        ("a1=16", "opposite faces"),
        ("a1=33", "equal faces"),
        ("a1=73", "a face is 1 to 6"),
        ("a1=K", "White has two kings"),
        (&nine, "more than 8 dice"),
        ("j1=13", "square j1 is off the board"),
        ("a9=13", "square a9 is off the board"),
        ("e1=13", "square e1 is given twice"),
    ] {
        peer.refused(
            json!({"cmd": "position", "game": "duell", "position": format!("W:We1=K,{white}:Be8=K")}),
            "bad_position",
            words,
        );
    }
    peer.ask(json!({"cmd": "position", "game": "duell", "position": "W:We1=K,d4=31,c4=13:Be8=K"}));
    let error = peer.refused(json!({"cmd": "play", "moves": ["d4e6"]}), "ambiguous_move", "d4-d6-e6 or d4-e4-e6");
    assert_eq!(error["legal"], json!(["d4-d6-e6", "d4-e4-e6"]));
    for (text, words) in [
        ("d4-d6", "shows 3"),
        ("d4-a4", "blocked"),
        ("d4-d5-e6", "no corner"),
        ("e8-e7", "White has no piece"),
        ("c4-d4", "own piece"),
    ] {
        peer.refused(json!({"cmd": "play", "moves": [text]}), "illegal_move", words);
    }
}

#[test]
fn a_move_shows_the_face_that_it_leaves_up() {
    let mut peer = Peer::start();
    let listing = peer.ask(json!({"cmd": "moves", "game": "duell", "detail": true, "partial": "i1-i5"}));
    let turn = listing["moves"].as_array().unwrap().iter().find(|entry| entry["move"] == "i1-i5-h5").unwrap();
    assert_eq!((&turn["path"], &turn["top"], &turn["south"]), (&json!(["i1", "i5", "h5"]), &json!(6), &json!(3)));
    assert_eq!(
        (&listing["next"], &listing["complete"], &listing["board"][3][8]["top"]),
        (&json!(["i5-h5"]), &json!(false), &json!(5))
    );
}

#[test]
fn each_way_to_win_has_its_reason() {
    let mut peer = Peer::start();
    for (rules, position, text, reason) in [
        (json!({}), "W:We1=K,e7=13:Be8=K", "e7xe8", "king_captured"),
        (json!({"ranks": 9}), "W:We8=K:Bd9=K", "e8-e9", "king_home"),
        (json!({"goal": "any"}), "W:We1=K,e7=13:Bd8=K", "e7-e8", "die_home"),
    ] {
        let best = peer.ask(json!({"cmd": "go", "game": "duell", "rules": rules, "position": position}));
        assert_eq!(
            (&best["bestmove"], &best["mate_plies"], &best["reason"]),
            (&json!(text), &json!(1), &json!("proven"))
        );
        let state = peer
            .ask(json!({"cmd": "position", "game": "duell", "rules": rules, "position": position, "moves": [text]}));
        assert_eq!(state["outcome"], json!({"winner": "white", "points": 1, "reason": reason}));
    }
}

#[test]
fn the_first_record_format_still_reads_and_is_still_written() {
    let (mut peer, text) =
        (Peer::start(), std::fs::read_to_string(repository("tests/fixtures/duell-record-1.duell")).unwrap());
    let imported = peer.ask(json!({"cmd": "import", "text": text}));
    let game = &imported["games"][0];
    assert_eq!(game["rules"], json!({"ranks": 9, "king_captures": false, "goal": "any"}));
    assert_eq!((&game["moves"], &game["outcome"]["reason"]), (&json!(["i1-i5-h5", "a9-a8-e8"]), &json!("resignation")));
    assert_eq!(peer.ask(json!({"cmd": "export", "games": imported["games"]}))["text"], text);
    let future = peer.ask(json!({"cmd": "import", "text": text.replace("Duell,1", "Duell,2")}));
    assert_eq!(future["errors"][0]["message"], "game 1: tag GameType: this release reads `Duell,1`, not `Duell,2`");
}
