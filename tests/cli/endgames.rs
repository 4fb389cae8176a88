//! The endgame tables of checkers, as `go` and the command line show them.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Peer, Ran, repository, spielwerk};

/// Two kings against a king and a man: an ending of the kind called First Position, which takes dozens of exact moves.
const FIRST_POSITION: &str = "W:WK19,K23:B12,K28";

/// Plays the bot against itself, and returns the last state.
fn played_out(peer: &mut Peer, position: &str, nodes: u64) -> Value {
    let mut state = peer.ask(json!({"cmd": "newgame", "game": "checkers", "position": position}));
    while state.get("outcome").is_none() {
        let best = peer.ask(json!({"cmd": "go", "nodes": nodes}))["bestmove"].take();
        state = peer.ask(json!({"cmd": "play", "moves": [best]}));
    }
    state
}

#[test]
fn a_long_win_is_seen_at_once_and_takes_exactly_that_long() {
    let mut peer = Peer::start();
    let result = peer.ask(json!({"cmd": "go", "game": "checkers", "position": FIRST_POSITION, "movetime": 1e9}));
    let plies = result["mate_plies"].as_u64().unwrap();
    assert!(plies > 30 && result["reason"] == "proven", "{result}");
    assert_eq!(result["pv"].as_array().unwrap().len() as u64, plies);
    let end = played_out(&mut peer, FIRST_POSITION, 100);
    assert_eq!((&end["outcome"]["winner"], &end["ply"]), (&json!("white"), &json!(plies)));
}

#[test]
fn leads_beyond_the_tables_are_converted() {
    let mut peer = Peer::start();
    for position in [
        "B:WK1,K32:BK14,K15,K18",
        "B:WK22,K27,K28,K32:BK1,K2,K7,K9,K12",
        "B:WK1,K28,K32:BK10,K11,K14,K15",
        "B:WK5,K28:B3,4,K22",
        "B:W30,31,32:B1,2,3,4,8",
    ] {
        let end = played_out(&mut peer, position, 100_000);
        assert_eq!(end["outcome"]["winner"], "black", "{position}: {end}");
    }
}

/// Has the kings go on to 72 plies in their own halves, never to a position that they have been in.
fn wander(peer: &mut Peer, seen: &mut Vec<String>, moves: &mut Vec<String>) -> bool {
    if moves.len() == 72 {
        return true;
    }
    let listed = peer.ask(json!({"cmd": "moves", "game": "checkers", "position": seen.last(), "detail": true}));
    for step in listed["moves"].as_array().unwrap() {
        let (text, after) = (step["move"].as_str().unwrap(), step["position"].as_str().unwrap());
        let to: u32 = text.split('-').nth(1).unwrap().parse().unwrap();
        if (if after.starts_with('W') { to <= 12 } else { to >= 21 }) && !seen.iter().any(|old| old == after) {
            seen.push(after.to_owned());
            moves.push(text.to_owned());
            if wander(peer, seen, moves) {
                return true;
            }
            seen.pop();
            moves.pop();
        }
    }
    false
}

#[test]
fn a_win_that_the_limit_without_progress_cuts_off_is_not_claimed() {
    let mut peer = Peer::start();
    let start = "B:WK32:BK1,K5";
    let (mut seen, mut moves) = (vec![start.to_owned()], Vec::new());
    assert!(wander(&mut peer, &mut seen, &mut moves));
    peer.ask(json!({"cmd": "newgame", "game": "checkers", "position": start, "moves": moves}));
    let late = peer.ask(json!({"cmd": "go", "depth": 30}));
    assert_eq!((&late["score"], late.get("mate_plies")), (&json!(0.0), None), "{late}");
    let afresh = peer.ask(json!({"cmd": "go", "game": "checkers", "position": seen[72], "depth": 30}));
    assert!(afresh["mate_plies"].as_i64() > Some(8), "{afresh}");
}

#[test]
fn order_two_is_proven_a_draw_from_the_start() {
    let result = Peer::start().ask(json!({"cmd": "go", "game": "checkers", "rules": {"order": 2}, "movetime": 1e9}));
    assert_eq!((&result["reason"], &result["score"]), (&json!("proven"), &json!(0.0)), "{result}");
}

#[test]
fn a_bad_table_file_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &[&str]| Ran::of(spielwerk().current_dir(&folder).args(args));
    let four = fs::read(repository("daemon/engine/weights/checkers-4.tables")).unwrap();
    here(&["serve", "--tables", "."]).refused("it holds no endgame tables");
    let mut flipped = four.clone();
    flipped[four.len() / 2] ^= 1;
    for (bytes, words) in [
        (&four[..], "it holds the tables of 4 pieces for order 4, not those of 5"),
        (&four[..four.len() / 2], "it is cut short"),
        (&flipped, "it is damaged"),
        (b"", "it is not a Spielwerk tables file"),
    ] {
        fs::write(folder.path().join("checkers-5.tables"), bytes).unwrap();
        here(&["serve", "--tables", "."]).refused(&format!("checkers-5.tables: {words}"));
        here(&["tables", "--out", "."]).refused(&format!("checkers-5.tables: {words}"));
    }
    fs::rename(folder.path().join("checkers-5.tables"), folder.path().join("checkers-6.tables")).unwrap();
    here(&["serve", "--tables", "."]).refused("checkers-6.tables: it needs checkers-5.tables beside it");
    fs::write(folder.path().join("checkers-4.tables"), four).unwrap();
    assert!(here(&["tables", "--pieces", "4", "--out", "."]).ok().contains("whole, and kept"));
}

#[test]
fn a_folder_of_the_first_format_opens_and_is_built_anew() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &[&str]| Ran::of(spielwerk().current_dir(&folder).args(args));
    let file = folder.path().join("checkers-4.tables");
    fs::copy(repository("tests/fixtures/checkers-4-1.tables"), &file).unwrap();
    here(&["analyse", "checkers", "--depth", "1", "--tables", "."]).ok();
    assert!(here(&["tables", "--pieces", "4", "--out", "."]).ok().contains("2675270 wins"));
    assert!(fs::read(file).unwrap().starts_with(b"spielwerk tables 2\n"));
}

#[test]
fn international_draughts_has_tables_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let build = |pieces| {
        let arguments = ["tables", "--variant", "international", "--json", "--pieces", pieces, "--out"];
        Ran::of(spielwerk().args(arguments).arg(folder.path()))
    };
    build("6").refused("the tables of the variant international have 5 pieces at most");
    assert!(build("4").json()["tables"][0]["solved"]["draws"].as_u64() > Some(1_000_000));

    let mut peer = Peer::of(spielwerk().args(["serve", "--tables"]).arg(folder.path()));
    let mut go = |rules: Value, position: &str| {
        peer.ask(json!({"cmd": "go", "game": "checkers", "rules": rules, "position": position, "depth": 3}))
    };
    let (three_kings, race) = ("W:WK47,K48,K49:BK5", "W:WK47,K48:B3,4");
    let drawn = go(json!({"variant": "international"}), three_kings);
    assert_eq!((&drawn["reason"], drawn["score"].as_f64()), (&json!("proven"), Some(0.0)), "{drawn}");
    assert!(go(json!({"variant": "international"}), race)["score"].as_f64() > Some(40.0));
    assert!(go(json!({"variant": "international", "land_behind": true}), race)["score"].as_f64() < Some(10.0));
}
