//! The quick commands and their errors.

use serde_json::{Value, json};

use crate::support::{Peer, move_texts, run};

#[test]
fn bad_lines_get_their_errors_and_change_nothing() {
    let mut peer = Peer::start();
    let before = peer.ask(json!({"cmd": "position", "game": "checkers", "moves": ["11-15"]}));
    let overlong = [vec![b' '; 16 << 20], b"{\"cmd\":\"undo\"}\n".to_vec()].concat();
    let nested = format!("{{\"cmd\":\"moves\",\"rules\":{{\"order\":{}{}}}}}\n", "[".repeat(9999), "]".repeat(9999));
    for (line, code) in [
        (&b"{\"cmd\":\n"[..], "bad_json"),
        (b"{\"cmd\":\"\xff\"}\n", "bad_json"),
        (b"7\n", "bad_request"),
        (&overlong, "too_large"),
        (nested.as_bytes(), "bad_request"),
    ] {
        peer.write(line);
        let reply = peer.reply();
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&Value::Null, &json!(code)));
    }
    let position = |text: &str| json!({"cmd": "position", "position": text});
    for (request, code, field, words) in [
        (json!({"cmd": "undo", "cuont": 1}), "bad_request", "cuont", "did you mean `count`?"),
        (json!({"cmd": "newgame", "game": "chekers"}), "unknown_game", "game", "did you mean `checkers`?"),
        (json!({"cmd": "newgame", "rules": {"order": 14}}), "bad_request", "rules.order", "from 2 to 13"),
        (json!({"cmd": "newgame", "continue": true}), "bad_request", "continue", "not part of a match"),
        (json!({"cmd": "setoption", "bot": "clasic"}), "unknown_bot", "bot", "did you mean `classic`?"),
        (json!({"cmd": "go", "options": {"level": 11}}), "bad_request", "options.level", "from 1 to 10"),
        (json!({"cmd": "go", "movetime": -1}), "bad_request", "movetime", "negative"),
        (json!({"cmd": "go", "searchmoves": ["9-13"]}), "illegal_move", "searchmoves[0]", "White has no piece on 9"),
        (json!({"cmd": "perft", "depth": 101}), "too_large", "depth", "100 at most"),
        (position("B:W21,21:B1"), "bad_position", "position", "square 21 is given twice"),
        (position("B:W33:B1"), "bad_position", "position", "square 33 is off the board"),
        (position("B:W21:B30"), "bad_position", "position", "crowning row"),
        (position("B:W32:B1-13"), "bad_position", "position", "Black has 13 pieces"),
        (
            json!({"cmd": "play", "moves": ["22-18", "8-11"]}),
            "illegal_move",
            "moves[1]",
            "8-11 is not legal: Black must capture",
        ),
        (
            json!({"cmd": "position", "position": "B:W6,7,14,15:B2", "moves": ["2x18"]}),
            "ambiguous_move",
            "moves[0]",
            "2x9x18 or 2x11x18",
        ),
        (json!({"cmd": "play", "moves": vec!["22-18"; 100_000]}), "too_large", "moves", "100000 plies"),
        (json!({"cmd": "end", "reason": ""}), "bad_request", "reason", "1 to 200 characters"),
        (json!({"cmd": "undo", "count": 2}), "bad_request", "count", "cannot take back 2 of 1"),
        (json!({"cmd": "roll"}), "bad_request", "cmd", "White is to move"),
        (json!({"cmd": "end", "points": 2}), "bad_request", "points", "a draw has no points"),
        (json!({"cmd": "import", "base64": "*"}), "bad_request", "base64", "not Base64"),
    ] {
        assert_eq!(peer.refused(request, code, words)["field"], field);
    }
    peer.refused(json!({"cmd": "import", "text": "Dear Sir"}), "bad_file", "neither a record nor a position");
    assert_eq!(peer.ask(json!({"cmd": "play", "moves": []})), before);
}

#[test]
fn a_position_with_too_many_moves_is_refused_wherever_it_arises() {
    let men = (1..25u32).step_by(2).flat_map(|row| (0..8).map(move |file| (13 * row + file + 2).to_string())).take(72);
    let lattice = men.collect::<Vec<_>>().join(",");
    let mut peer = Peer::start();
    let place = |side: &str| json!({"game": "checkers", "rules": {"order": 13}, "position": format!("{side}:W{lattice},K338:BK28")});
    let with = |mut place: Value, more: Value| {
        place.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        place
    };
    peer.refused(with(place("B"), json!({"cmd": "moves"})), "too_large", "65536 moves");
    let quiet = json!({"game": "checkers", "rules": {"order": 13}, "position": format!("W:W{lattice},K338:BK2")});
    peer.refused(with(quiet.clone(), json!({"cmd": "perft", "depth": 3})), "too_large", "65536 moves");
    peer.refused(with(quiet, json!({"cmd": "go", "depth": 3})), "too_large", "65536 moves");
}

#[test]
fn only_the_game_commands_change_the_current_game() {
    let mut peer = Peer::start();
    peer.refused(json!({"cmd": "moves"}), "no_game", "newgame");
    peer.ask(json!({"cmd": "newgame", "game": "checkers", "rules": {"order": 3}}));
    assert_eq!(peer.ask(json!({"cmd": "play", "moves": ["4-7"]}))["turn"], "white");
    assert_eq!(peer.ask(json!({"cmd": "moves", "moves": ["13-10"]}))["ply"], 2);
    assert_eq!(move_texts(&peer.ask(json!({"cmd": "moves", "game": "checkers"}))).len(), 7);
    assert_eq!(peer.ask(json!({"cmd": "show"}))["history"], json!(["4-7"]));

    let ended = peer.ask(json!({"cmd": "end", "winner": "black"}));
    assert_eq!(
        (&ended["turn"], &ended["side"], &ended["outcome"]),
        (&json!("over"), &Value::Null, &json!({"winner": "black", "points": 1, "reason": "resignation"}))
    );
    peer.refused(json!({"cmd": "play", "moves": ["13-10"]}), "illegal_move", "the game is over");
    let resumed = peer.ask(json!({"cmd": "undo"}));
    assert_eq!((&resumed["ply"], &resumed["turn"]), (&json!(1), &json!("white")));
    let fresh = peer.ask(json!({"cmd": "position"}));
    assert_eq!((&fresh["ply"], &fresh["rules"]["order"]), (&json!(0), &json!(3)));
}

#[test]
fn a_partial_move_shows_how_it_goes_on() {
    let mut peer = Peer::start();
    peer.ask(json!({"cmd": "position", "game": "checkers", "position": "B:W6,7,14,15:B2"}));
    assert_eq!(peer.ask(json!({"cmd": "moves", "partial": ""}))["next"], json!(["2x9", "2x11"]));
    let half = peer.ask(json!({"cmd": "moves", "partial": "2x9", "detail": true}));
    assert_eq!((&half["next"], &half["complete"]), (&json!(["9x18"]), &json!(false)));
    assert_eq!(
        (&half["board"][1], &half["board"][2]),
        (&json!([0, 0, 0, 0, -1, 0, 0, 0]), &json!([0, 1, 0, 0, 0, 0, 0, 0]))
    );
    assert_eq!(
        half["moves"][0],
        json!({"move": "2x9x18", "position": "W:W7,15:B18", "path": [2, 9, 18], "captures": [6, 14]})
    );
    assert_eq!(peer.ask(json!({"cmd": "moves", "partial": "2x9x18"}))["complete"], true);
}

#[test]
fn options_stay_with_their_bot() {
    let mut peer = Peer::start();
    peer.ask(json!({"cmd": "position", "game": "checkers", "position": "B:W32:BK1"}));
    let plain = peer.ask(json!({"cmd": "eval", "bot": "classic"}))["score"].as_f64().unwrap();
    assert_eq!(
        peer.ask(json!({"cmd": "setoption", "bot": "classic", "options": {"kings": 5}})),
        json!({"bot": "classic", "options": {"kings": 5}})
    );
    peer.refused(
        json!({"cmd": "setoption", "options": {"kings": 1, "men": "x"}}),
        "bad_request",
        "`men` must be a number",
    );
    assert_eq!(peer.ask(json!({"cmd": "eval"}))["score"], plain + 3.0);
    assert_eq!(peer.ask(json!({"cmd": "eval", "options": {"kings": 3}}))["score"], plain + 1.0);
    assert_eq!(peer.ask(json!({"cmd": "eval", "game": "duell"}))["score"], 0.0);
    peer.ask(json!({"cmd": "setoption", "options": {"kings": null}}));
    assert_eq!(peer.ask(json!({"cmd": "eval"}))["score"], plain);
}

#[test]
fn a_real_transcript_of_every_command_satisfies_the_schema() {
    let schema = run(&["schema"]).json();
    let satisfies = |definition: &str, value: &Value| {
        jsonschema::is_valid(&json!({"$ref": format!("#/$defs/{definition}"), "$defs": schema["$defs"]}), value)
    };
    let (whole, mut peer, mut used) = (jsonschema::validator_for(&schema).unwrap(), Peer::start(), Vec::new());
    for line in include_str!("../fixtures/every-command.jsonl").lines() {
        let request: Value = serde_json::from_str(line).unwrap();
        let command = request["cmd"].as_str().unwrap().to_owned();
        assert!(satisfies(&format!("request.{command}"), &request), "{request}");
        peer.send(request);
        loop {
            let reply = peer.line().unwrap();
            let (kind, body) = reply.as_object().unwrap().iter().find(|(key, _)| *key != "id").unwrap();
            assert!(whole.is_valid(&reply) && (kind == "error") == (reply["id"] == "bad"), "{reply}");
            assert!(kind == "error" || satisfies(&format!("{kind}.{command}"), body), "{reply}");
            if kind != "info" {
                break;
            }
        }
        used.push(command);
    }
    let names = spielwerk_protocol::Request::NAMES.iter().filter(|name| !name.starts_with("evo."));
    assert_eq!(names.filter(|name| !used.contains(&name.to_string())).count(), 0);
    for wrong in [
        json!({"cmd": "go", "dpth": 1}),
        json!({"cmd": "perft"}),
        json!({"id": 1, "error": {"code": "oops", "message": ""}}),
        json!({"id": 1}),
    ] {
        assert!(!whole.is_valid(&wrong), "{wrong}");
    }
}
