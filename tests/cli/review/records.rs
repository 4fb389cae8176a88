//! `import`, `export` and `end`.

use serde_json::{Value, json};

use crate::support::{Peer, repository};

const ANNOTATED: &str =
    "[Opening \"Old 14th\"] {Intro} 1. 11-15! {Good [%clk 0:01:00]} 23-19 $14 (22-18 15x22 (9-13)) *";

#[test]
fn notes_pass_through_import_and_export() {
    let mut peer = Peer::start();
    let games = peer.ask(json!({"cmd": "import", "text": ANNOTATED.replace("(9-13)", "{forced}")}))["games"].clone();
    let variation = json!({"moves": ["22-18", "15x22"], "notes": [{"ply": 2, "comment": "forced"}]});
    let notes = json!([
        {"ply": 1, "comment": "Good", "mark": "!", "clock": 60_000},
        {"ply": 2, "nags": [14], "variations": [variation]},
    ]);
    assert_eq!((&games[0]["moves"], &games[0]["notes"]), (&json!(["11-15", "23-19"]), &notes));
    let exported = peer.ask(json!({"cmd": "export", "games": games}));
    let again = &peer.ask(json!({"cmd": "import", "text": exported["text"]}))["games"][0];
    assert_eq!(
        (&again["notes"], &again["comment"], &again["tags"]["Opening"]),
        (&notes, &json!("Intro"), &json!("Old 14th"))
    );
    assert!(exported.get("dropped").is_none());

    let warnings = &peer.ask(json!({"cmd": "import", "text": ANNOTATED}))["warnings"];
    assert!(warnings[0]["message"].as_str().unwrap().starts_with("game 1: the variation (9-13) is kept as a comment"));
}

#[test]
fn bad_notes_are_refused_at_their_field() {
    let mut peer = Peer::start();
    let nested = |depth| {
        (0..depth).fold(json!([]), |notes, _| json!([{"ply": 1, "variations": [{"moves": ["9-13"], "notes": notes}]}]))
    };
    let export =
        |notes: Value| json!({"cmd": "export", "games": [{"game": "checkers", "moves": ["11-15"], "notes": notes}]});
    for (notes, code, field) in [
        (json!([{"ply": 2}]), "bad_request", "notes[0].ply"),
        (json!([{"ply": 1}, {"ply": 1}]), "bad_request", "notes[1].ply"),
        (json!([{"ply": 1, "mark": "*"}]), "bad_request", "notes[0].mark"),
        (json!([{"ply": 1, "variations": [{"moves": ["22-18"]}]}]), "illegal_move", "notes[0].variations[0].moves[0]"),
    ] {
        assert_eq!(peer.refused(export(notes), code, "")["field"], format!("games[0].{field}"));
    }
    peer.refused(export(nested(26)), "too_large", "25 deep");
    let text = peer.ask(export(nested(25)))["text"].clone();
    assert!(peer.ask(json!({"cmd": "import", "text": text}))["errors"].as_array().unwrap().is_empty());
}

#[test]
fn an_export_says_what_it_drops() {
    let mut peer = Peer::start();
    let text = std::fs::read_to_string(repository("tests/fixtures/puff-record-2.puff")).unwrap();
    let games = peer.ask(json!({"cmd": "import", "text": text}))["games"].clone();
    assert_eq!(
        peer.ask(json!({"cmd": "export", "games": games, "format": "sgf"}))["dropped"][0],
        "variations are left out"
    );
    let whole = peer.ask(json!({"cmd": "export", "games": games}));
    assert_eq!((&whole["format"], whole.get("dropped")), (&json!("mat"), None));
}

#[test]
fn import_says_what_a_text_is() {
    let mut peer = Peer::start();
    for (request, format, game) in [
        (json!({"text": "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10\n a diagram"}), "position", "backgammon"),
        (json!({"text": "W:W6=5:B6=5", "prefer": "puff"}), "position", "puff"),
        (json!({"text": "11-15 23-19 8-11"}), "pdn", "checkers"),
        (json!({"text": "[White \"Ann\"] *", "name": "a.duell"}), "duell", "duell"),
    ] {
        let mut request = request;
        request["cmd"] = json!("import");
        let imported = peer.ask(request);
        assert_eq!((&imported["format"], &imported["games"][0]["game"]), (&json!(format), &json!(game)));
    }
    peer.refused(json!({"cmd": "import", "text": "Dear Ann"}), "bad_file", "pdn, duell, puff, mat, sgf");
    let second = peer.ask(json!({"cmd": "import", "text": "11-19 * 9-13 * 10-14 *", "index": 2}));
    assert_eq!((second["games"].as_array().unwrap().len(), &second["games"][0]["moves"]), (1, &json!(["9-13"])));
}

#[test]
fn a_tag_that_is_given_twice_does_not_split_its_game() {
    let text = "[Black \"Ann\"]\n[Annotator \"A\"]\n[Annotator \"B\"]\n1. 11-15 *\n[Black \"Bob\"]\n[Black \"Cy\"]";
    let games = Peer::start().ask(json!({"cmd": "import", "text": text}))["games"].take();
    assert_eq!((games.as_array().unwrap().len(), &games[0]["moves"]), (3, &json!(["11-15"])));
    assert_eq!((&games[0]["tags"]["Black"], &games[0]["tags"]["Annotator"]), (&json!("Ann"), &json!("A; B")));
}

#[test]
fn a_connection_keeps_its_whole_match() {
    let mut peer = Peer::start();
    let games =
        |peer: &mut Peer| peer.ask(json!({"cmd": "export"}))["text"].as_str().unwrap().matches(" Game ").count();
    peer.ask(json!({"cmd": "newgame", "game": "backgammon", "rules": {"cube": true, "match_length": 5}}));
    let mut state = Value::Null;
    for winner in ["white", "black"] {
        peer.ask(json!({"cmd": "play", "moves": ["W31", "8/5 6/5"]}));
        peer.ask(json!({"cmd": "end", "winner": winner}));
        state = peer.ask(json!({"cmd": "newgame", "continue": true}));
    }
    assert_eq!(games(&mut peer), 3);
    // Some GUIs send the whole game again for each move.
    peer.ask(json!({"cmd": "position", "position": state["position"], "moves": ["B21"]}));
    assert_eq!(games(&mut peer), 3);
    peer.ask(json!({"cmd": "newgame"}));
    assert_eq!(games(&mut peer), 1);
}

#[test]
fn end_refuses_points_that_the_game_cannot_give() {
    let mut peer = Peer::start();
    for (rules, position, points) in [
        (json!({"cube": true}), "start", 7),
        (json!({}), "W:W6=2:B24=1,6=5", 3),
        (json!({"cube": true, "jacoby": true}), "start", 2),
    ] {
        peer.ask(json!({"cmd": "newgame", "game": "backgammon", "rules": rules, "position": position}));
        let error =
            peer.refused(json!({"cmd": "end", "winner": "white", "points": points}), "bad_request", "can win 1");
        assert_eq!(error["field"], "points");
        assert_eq!(peer.ask(json!({"cmd": "end", "winner": "white"}))["outcome"]["points"], 1);
    }
}
