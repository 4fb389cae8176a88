//! Puff and backgammon through the protocol and the command line.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Peer, Ran, repository, run, spielwerk, vectors};

const XGID: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10";

fn sorted(texts: impl Iterator<Item = Value>) -> Vec<String> {
    let mut texts: Vec<String> = texts.map(|text| text.as_str().unwrap().to_owned()).collect();
    texts.sort();
    texts
}

#[test]
fn the_vectors_hold_through_the_protocol() {
    let mut peer = Peer::start();
    for row in vectors("puff-plays.jsonl") {
        let request =
            json!({"cmd": "moves", "game": "puff", "rules": row["rules"], "position": row["position"], "detail": true});
        let moves = peer.ask(request)["moves"].as_array().unwrap().clone();
        assert_eq!(moves.len(), row["count"], "{row}");
        if let Some(after) = row["after"].as_array() {
            assert_eq!(sorted(moves.iter().map(|mv| mv["position"].clone())), sorted(after.iter().cloned()));
        }
    }
    for row in vectors("backgammon-plays.jsonl") {
        let count = peer.ask(json!({"cmd": "perft", "game": "backgammon", "position": row["position"], "depth": 1}));
        assert_eq!(count["nodes"], row["count"], "{row}");
    }
    for row in vectors("backgammon-ids.jsonl") {
        let shown = peer.ask(json!({"cmd": "show", "game": "backgammon", "position": row["xgid"]}));
        let expected = format!("{}:{}", row["position_id"].as_str().unwrap(), row["match_id"].as_str().unwrap_or(""));
        assert!(shown["ids"]["gnubg"].as_str().unwrap().starts_with(&expected), "{shown}");
    }
}

#[test]
fn bad_input_is_told_which_rule_it_breaks() {
    let mut peer = Peer::start();
    for (game, position, moves, code, rule) in [
        ("puff", "W:Wbar=16:Bbar=15", json!([]), "bad_position", "15 stones"),
        ("puff", "W:W6=1:B19=2", json!([]), "bad_position", "both colours"),
        ("puff", "W:W6=1:B6=2:dice=72", json!([]), "bad_position", "1 to 6, not 7"),
        ("puff", "start", json!(["W", "71"]), "illegal_move", "1 to 6, not 7"),
        ("puff", "start", json!(["W", "52", "bar/20 bar/23"]), "illegal_move", "lower die"),
        ("backgammon", "start", json!(["W31", "8/5"]), "illegal_move", "unused"),
        ("backgammon", "W:W13=1:B15=1,13=1:dice=31", json!(["13/9"]), "ambiguous_move", "13/12* 12/9"),
    ] {
        peer.refused(json!({"cmd": "position", "game": game, "position": position, "moves": moves}), code, rule);
    }
    let no_range = json!({"cmd": "eval", "game": "puff", "bot": "classic", "options": {"threat_range": 0}});
    peer.refused(no_range, "bad_request", "`threat_range` must be a whole number from 1 to 24");
    let senseless = json!({"cmd": "newgame", "game": "backgammon", "rules": {"general_pasch": true}});
    peer.refused(senseless, "bad_request", "`general_pasch` needs `start: throw`");
}

#[test]
fn a_match_goes_on_to_its_crawford_game() {
    let mut peer = Peer::start();
    peer.ask(json!({"cmd": "newgame", "game": "backgammon", "rules": {"cube": true, "match_length": 3}}));
    let taken = peer.ask(json!({"cmd": "play", "moves": ["W31", "8/5 6/5", "double", "take", "65", "24/13"]}));
    assert_eq!(taken["cube"], json!({"value": 2, "owner": "white"}));
    assert_eq!(peer.ask(json!({"cmd": "play", "moves": ["double", "drop"]}))["outcome"]["points"], 2);
    let next = peer.ask(json!({"cmd": "newgame", "continue": true}));
    assert_eq!(next["match"], json!({"length": 3, "white": 2, "black": 0, "crawford": true}));
}

#[test]
fn analyse_takes_a_pasted_id() {
    for id in [XGID, "4HPwATDgc/ABMA:cIkFAAAAAAAE"] {
        let printed = run(&["analyse", id, "--depth", "2", "--multipv", "1"]).ok();
        assert!(printed.contains("White to play 3-1") && printed.contains("8/5 6/5"), "{printed}");
    }
    run(&["analyse", "backgammon", "--position", &XGID.replace("E-C", "F-C")]).refused("White has 16");
}

#[test]
fn analyse_takes_a_match_file_and_a_puff_record() {
    for (file, game, points) in
        [("puff-match.mat", "backgammon", vec![2, 1, 1]), ("puff-record-1.puff", "puff", vec![2, 2])]
    {
        let path = repository("tests/fixtures").join(file);
        let printed = run(&["analyse", path.to_str().unwrap(), "--depth", "1", "--json"]).ok();
        let games: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(games.iter().map(|game| game["outcome"]["points"].clone()).collect::<Value>(), json!(points));
        assert_eq!(games[0]["game"], game);
        assert!(games[0]["moves"].as_array().unwrap().iter().any(|mv| mv["loss"].as_f64() > Some(0.0)), "{printed}");
    }
}

#[test]
fn analyse_sums_up_each_sides_errors() {
    let path = repository("tests/fixtures/puff-match.mat");
    let analyse = |flags: &[&str]| run(&[&["analyse", path.to_str().unwrap(), "--depth", "1"], flags].concat()).ok();
    let games: Vec<Value> = analyse(&["--json"]).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let total = |name: &str| games.iter().filter_map(|game| game["errors"]["white"][name].as_f64()).sum::<f64>();
    assert!(total("plays") == 4.0 && total("play_cost") > 0.3, "{games:?}");
    let (text, rate) = (analyse(&[]), 1000.0 * (total("play_cost") + total("cube_cost")) / 4.0);
    let (_, summary) = text.split_once("Errors of Ann\n  game 1, ply ").unwrap();
    assert!(
        summary.lines().any(|line| line.starts_with("Error rate ") && line.contains(&format!(" {rate:.1} "))),
        "{text}"
    );
}

#[test]
fn a_rollout_gives_standard_errors() {
    let mut peer = Peer::start();
    let mut request =
        json!({"cmd": "go", "game": "backgammon", "position": XGID, "rollout": 6, "depth": 1, "multipv": 2});
    assert!(peer.ask(request.clone())["seed"].is_u64());
    request["options"] = json!({"seed": 1});
    let result = peer.ask(request);
    assert_eq!((&result["games"], &result["bestmove"]), (&json!(6), &json!("8/5 6/5")));
    assert!(result["seed"].is_u64() && result["lines"][1]["standard_error"].as_f64() > Some(0.0), "{result}");
    let printed = run(&["analyse", XGID, "--rollout", "2", "--depth", "1", "--option", "seed=1"]).ok();
    assert!(printed.contains("2 games of each move") && printed.contains(" ± 0."), "{printed}");

    peer.refused(json!({"cmd": "go", "game": "checkers", "rollout": 6}), "bad_request", "Puff or backgammon");
    peer.refused(json!({"cmd": "go", "game": "puff", "rollout": 1}), "bad_request", "2 or more");
    peer.refused(json!({"cmd": "go", "game": "puff", "rollout": 1 << 25}), "too_large", "at most");
    peer.refused(json!({"cmd": "go", "game": "puff", "rollout_depth": 2}), "bad_request", "needs `rollout`");
    peer.refused(json!({"cmd": "go", "game": "puff", "rollout": 2, "rollout_depth": 5}), "too_large", "4 at most");
    peer.refused(json!({"cmd": "go", "game": "puff", "rollout": 2, "rollout_truncate": 0}), "bad_request", "1 or more");
}

#[test]
fn an_early_stop_ends_a_rollout_that_is_decided() {
    let flags = "--rollout 5000 --rollout-truncate 2 --rollout-early-stop --depth 1 --option seed=1 --json";
    let result = run(&[&["analyse", XGID][..], &Vec::from_iter(flags.split(' '))].concat()).json();
    assert_eq!((&result["go"]["games"], &result["go"]["lines"][2]["games"]), (&json!(72), &json!(72)));
}

#[test]
fn a_cube_decision_has_its_three_values_and_a_verdict() {
    let mut peer = Peer::start();
    let mut table = |position: &str, beavers: bool| {
        let rules = json!({"beavers": beavers});
        peer.ask(json!({"cmd": "go", "game": "backgammon", "rules": rules, "position": position, "depth": 2}))["cube"]
            .take()
    };
    for (position, beavers, verdict) in [
        ("W:W6=2:B1=1:cube=1", false, "No double, take"),
        ("W:W6=2:B1=1:cube=2,W", true, "No redouble, beaver"),
        ("W:W5=1,2=1:B1=1:cube=1", true, "Double, take"),
        ("W:W1=1:B1=1:cube=1", false, "Double, pass"),
        ("B:W3=1,1=1:B1=1:cube=2,W:double=offered", false, "Redouble, pass"),
        ("W:W1=2:B12=15:cube=1", false, "Too good to double, pass"),
    ] {
        assert_eq!(table(position, beavers)["verdict"], verdict, "{position}");
    }
    // 34 of 36 throws bear both stones off.
    let redouble = "W:W3=1,1=1:B1=1:cube=4,W";
    let (found, none) = (table(redouble, false), table(XGID, false));
    for (course, points) in [("no_double", 32.0 / 36.0), ("take", 64.0 / 36.0), ("drop", 1.0)] {
        let values = [found[course].as_f64().unwrap() / 4.0, found["normalised"][course].as_f64().unwrap()];
        assert!(values.iter().all(|value| (value - points).abs() < 1e-6) && none.is_null(), "{found}");
    }
    let printed = run(&["analyse", "backgammon", "--position", redouble, "--rollout", "2"]).ok();
    assert!(
        printed.contains("+7.111 ± 0.000  +1.778 at a cube of 1") && printed.contains("Right: Redouble, pass"),
        "{printed}"
    );
}

#[test]
fn go_says_when_the_net_is_for_other_rules() {
    let mut peer = Peer::start();
    let puff_dice = json!({"setup": "empty", "order": "low_first", "doubles": "long", "roll_again": "always"});
    for (rules, options, notice) in [
        (json!({}), json!({}), None),
        (json!({"ranks": 9, "goal": "any"}), json!({}), Some("for duell with ranks=8, goal=king")),
        (json!({"king_captures": false}), json!({"level": 3}), Some("for duell with king_captures=true")),
        (json!({"ranks": 9}), json!({"evaluation": "handwritten"}), None),
    ] {
        let result = peer.ask(json!({"cmd": "go", "game": "duell", "rules": rules, "options": options, "depth": 1}));
        assert_eq!(result["notice"], json!(notice.map(|end| format!("the net was trained for other rules: {end}"))));
    }
    for (game, rules, notice) in [
        ("puff", json!({}), None),
        ("backgammon", json!({"cube": true, "match_length": 5, "start": "white"}), None),
        ("puff", json!({"preset": "atari_backgammon"}), Some("for puff with setup=empty, hit=bar")),
        ("backgammon", json!({"doubles": "two"}), Some("for backgammon with doubles=four")),
        ("backgammon", puff_dice, Some("for puff with doubles=growing, overshoot=any, gammons=false")),
    ] {
        let position = "W:W13=2:B13=2:dice=21";
        let result = peer.ask(json!({"cmd": "go", "game": game, "rules": rules, "position": position, "depth": 1}));
        assert_eq!(result["notice"], json!(notice.map(|end| format!("the net was trained for other rules: {end}"))));
    }
}

#[test]
fn the_nets_train_alike_on_any_threads_and_cpu_and_across_a_break() {
    let folder = tempfile::tempdir().unwrap();
    let from = repository("daemon/engine/weights/backgammon.weights");
    let train = |out: &str, generations: &str, threads: &str, portable: bool| {
        let mut command = spielwerk();
        command.current_dir(&folder).envs(portable.then_some(("SPIELWERK_PORTABLE", "1")));
        command.args(["train", "backgammon", "--games", "2", "--generations", generations, "--threads", threads]);
        Ran::of(command.args(["--out", out, "--from"]).arg(&from)).ok();
        fs::read(folder.path().join(out).join("backgammon.weights")).unwrap()
    };
    let whole = train("whole", "5", "1", false);
    assert!(whole != fs::read(&from).unwrap() && whole == train("portable", "5", "2", true));
    assert!(train("whole", "6", "1", false) != whole);
    assert!(train("whole", "6", "1", false) == train("portable", "6", "2", false));
}

#[test]
fn a_rule_set_saves_and_loads() {
    let folder = tempfile::tempdir().unwrap();
    let perft = |args: &[&str]| Ran::of(spielwerk().current_dir(&folder).args(["perft", "puff", "3"]).args(args));
    let rules = ["preset=atari_backgammon", "roll_again=never", r#"loaded={"black": {"doubles": 1}}"#];
    let count = perft(&["--rule", rules[0], "--rule", rules[1], "--rule", rules[2], "--save-rules", "hard.toml"]).ok();
    assert_eq!(perft(&["--rules", "hard.toml"]).ok(), count);
    assert_ne!(perft(&["--rules", "hard.toml", "--rule", "loaded=null"]).ok(), count);
    perft(&["--rules", "hard.toml", "--rule", "roll_again=always"]).refused("the turn would never pass");
}

#[test]
fn training_is_reproducible_and_writes_a_profile_that_plays() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &[&str]| Ran::of(spielwerk().current_dir(&folder).args(args));
    let train = |args: &[&str]| {
        here(&[&["train", "backgammon", "--bot", "classic", "--games", "2000", "--json"], args].concat())
    };
    let first = train(&[]).json();
    assert!(first["against_guesses"]["points_per_game"].as_f64() > Some(0.0), "{first}");
    assert_eq!(train(&["--threads", "2", "--out", "again.toml"]).json()["options"], first["options"]);
    assert_ne!(train(&["--seed", "2", "--out", "again.toml"]).json()["options"], first["options"]);

    let profile = fs::read_to_string(folder.path().join("backgammon-classic.toml")).unwrap();
    assert!(profile.starts_with("version = 1\ngame = \"backgammon\"\nbot = \"classic\"\n"), "{profile}");
    let analysed = here(&["analyse", XGID, "--profile", "backgammon-classic.toml", "--json"]).ok();
    let go =
        json!({"cmd": "go", "game": "backgammon", "position": XGID, "bot": "classic", "options": first["options"]});
    assert!(analysed.contains(&format!("\"score\":{}", Peer::start().ask(go)["score"])), "{analysed}");

    train(&[]).refused("exists; name it with --out");
    train(&["--out", "missing/values.toml"]).refused("a folder that exists");
    here(&["train", "checkers", "--bot", "classic", "--games", "499"]).refused("at least 500 games");
}
