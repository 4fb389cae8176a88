//! `go`: its limits, its results, and what the searches prove.

use serde_json::{Value, json};

use crate::support::{Peer, move_texts, repository, run, spielwerk};

/// Plain negamax over the protocol's own `moves` and `eval`.
fn minimax(peer: &mut Peer, game: &str, moves: &[String], depth: u32) -> f64 {
    if depth == 0 {
        return peer.ask(json!({"cmd": "eval", "game": game, "moves": moves, "bot": "classic"}))["score"]
            .as_f64()
            .unwrap();
    }
    let legal = move_texts(&peer.ask(json!({"cmd": "moves", "game": game, "moves": moves})));
    legal.into_iter().map(|text| -minimax(peer, game, &[moves, &[text]].concat(), depth - 1)).fold(f64::MIN, f64::max)
}

#[test]
fn the_classic_bots_give_the_minimax_value() {
    let mut peer = Peer::start();
    for (game, moves, depth, options) in
        [("checkers", vec!["11-15", "23-19"], 5, json!({})), ("duell", vec!["e1-e2"], 2, json!({"duel_penalty": 0}))]
    {
        let moves: Vec<String> = moves.into_iter().map(str::to_owned).collect();
        let result = peer.ask(
            json!({"cmd": "go", "game": game, "moves": moves, "bot": "classic", "depth": depth, "options": options}),
        );
        assert_eq!(result["score"].as_f64().unwrap(), minimax(&mut peer, game, &moves, depth), "{game}");
    }
}

#[test]
fn a_proven_win_is_played_out_in_the_plies_that_it_promised() {
    let mut peer = Peer::start();
    for (game, position) in
        [("checkers", "W:W19,27,31:B5,12,17"), ("checkers", "B:WK29:BK14,K15"), ("duell", "W:We4=K:Ba5=K")]
    {
        peer.ask(json!({"cmd": "newgame", "game": game, "position": position}));
        let (mut promised, mut state) = (i64::MAX, Value::Null);
        while state.get("outcome").is_none() {
            let result = peer.ask(json!({"cmd": "go", "depth": 40, "nodes": 3_000_000}));
            let plies = result["mate_plies"].as_i64().unwrap_or_else(|| panic!("{position}: {result}"));
            assert!(
                plies.abs() < promised && (plies > 0) == (state["ply"].as_i64().unwrap_or(0) % 2 == 0),
                "{position}: {result}"
            );
            (promised, state) = (plies.abs(), peer.ask(json!({"cmd": "play", "moves": [result["bestmove"]]})));
        }
        assert_eq!(promised, 1);
    }
}

#[test]
fn the_losing_side_takes_a_repetition_that_the_history_offers() {
    let mut peer = Peer::start();
    let moves = ["1-5", "32-28", "5-1", "28-32", "1-5", "32-28", "5-1"];
    let result =
        peer.ask(json!({"cmd": "go", "game": "checkers", "position": "B:WK32:BK1,K2,K3", "moves": moves, "depth": 6}));
    assert_eq!((&result["bestmove"], &result["score"]), (&json!("28-32"), &json!(0.0)));
}

#[test]
fn each_limit_gives_its_reason() {
    let mut peer = Peer::start();
    peer.ask(json!({"cmd": "newgame", "game": "checkers"}));
    let by_depth = peer.ask(json!({"cmd": "go", "depth": 7, "movetime": 1e9, "multipv": 9}));
    assert_eq!(
        (&by_depth["reason"], &by_depth["depth"], by_depth["lines"].as_array().unwrap().len()),
        (&json!("depth"), &json!(7), 7)
    );
    assert_eq!((&by_depth["bestmove"], &by_depth["ponder"]), (&by_depth["lines"][0]["move"], &by_depth["pv"][1]));
    for nodes in [1, 12_345] {
        let result = peer.ask(json!({"cmd": "go", "nodes": nodes}));
        assert_eq!((&result["reason"], &result["nodes"]), (&json!("nodes"), &json!(nodes)));
    }
    for (request, reason) in [
        (json!({"cmd": "go", "movetime": 0}), "time"),
        (json!({"cmd": "go", "clock": {"time": 100}, "book": false, "options": {"threads": 2}}), "time"),
        (json!({"cmd": "go", "moves": ["11-15", "22-18"], "movetime": 1e9}), "only_move"),
        (json!({"cmd": "go", "position": "B:W32:B"}), "no_decision"),
        (json!({"cmd": "go", "game": "puff"}), "no_decision"),
    ] {
        let result = peer.ask(request);
        assert_eq!((&result["reason"], result["bestmove"].is_null()), (&json!(reason), reason == "no_decision"));
    }
}

#[test]
fn the_book_varies_timed_play_and_leaves_analysis_alone() {
    let mut peer = Peer::start();
    peer.ask(json!({"cmd": "newgame", "game": "checkers"}));
    let mut go = |mut fields: Value| {
        fields["cmd"] = json!("go");
        peer.ask(fields)
    };
    let clock = json!({"time": 60_000});
    let first_moves = Vec::from_iter((0..20).map(|seed| go(json!({"clock": clock, "options": {"seed": seed % 10}}))));
    assert!(first_moves.iter().all(|result| result["reason"] == "book"));
    let first_moves = Vec::from_iter(first_moves.iter().map(|result| &result["bestmove"]));
    assert!(first_moves[..10] == first_moves[10..] && first_moves.iter().any(|it| *it != first_moves[0]));

    for (fields, reason) in [
        (json!({"nodes": 100, "book": true, "moves": ["9-13", "24-20", "10-14"]}), "book"),
        (json!({"nodes": 100, "options": {"book": "always"}}), "book"),
        (json!({"movetime": 0}), "time"),
        (json!({"nodes": 100, "clock": clock}), "nodes"),
        (json!({"nodes": 100, "book": true, "options": {"book": "never"}}), "nodes"),
        (json!({"nodes": 100, "book": true, "options": {"level": 9}}), "nodes"),
        (json!({"nodes": 100, "book": true, "multipv": 2}), "nodes"),
        (json!({"nodes": 100, "book": true, "searchmoves": ["9-13"]}), "nodes"),
        (json!({"nodes": 100, "book": true, "game": "checkers", "rules": {"flying_kings": true}}), "nodes"),
    ] {
        assert_eq!(go(fields.clone())["reason"], reason, "{fields}");
    }
}

#[test]
fn a_position_before_a_throw_is_searched_and_rolled_out_as_asked() {
    let (mut peer, position) = (Peer::start(), "W:W13=2,6=5,5=3:B8=3,6=7");
    peer.ask(json!({"cmd": "newgame", "game": "backgammon", "position": position}));
    let (plain, deep) = (peer.ask(json!({"cmd": "go"})), peer.ask(json!({"cmd": "go", "depth": 2})));
    assert_eq!((&plain["depth"], &plain["score"]), (&json!(0), &peer.ask(json!({"cmd": "eval"}))["score"]));
    assert!(deep["depth"] == 2 && deep["score"] != plain["score"] && deep["probabilities"].is_object(), "{deep}");
    assert_eq!((&deep["bestmove"], &deep["reason"], &deep["lines"]), (&Value::Null, &json!("no_decision"), &json!([])));

    let rolled = peer.ask(json!({"cmd": "go", "rollout": 4, "depth": 1, "options": {"seed": 1}}));
    assert!(rolled["games"] == 4 && rolled["standard_error"].as_f64() > Some(0.0), "{rolled}");
    let printed = run(&["analyse", "backgammon", "--position", position, "--rollout", "2", "--depth", "1"]).ok();
    assert!(printed.contains(" ± ") && printed.contains("before the throw"), "{printed}");
    peer.refused(json!({"cmd": "go", "rollout": 4, "bot": "classic"}), "bad_request", "needs the spielwerk bot");
    peer.refused(json!({"cmd": "go", "game": "puff", "rollout": 4}), "bad_request", "starting throw");
}

#[test]
fn eval_says_when_a_net_is_for_other_rules_even_one_from_a_file() {
    let file = |game: &str| {
        format!("--weights={game}={}", repository(&format!("daemon/engine/weights/{game}.weights")).display())
    };
    let mut peer = Peer::of(spielwerk().args(["serve", &file("duell"), &file("puff")]));
    for (game, rules, trained_with) in
        [("duell", json!({"ranks": 9}), "ranks=8"), ("puff", json!({"hit": "first_point"}), "hit=bar")]
    {
        for bot in ["spielwerk", game] {
            let mut notice =
                |rules| peer.ask(json!({"cmd": "eval", "game": game, "rules": rules, "bot": bot}))["notice"].take();
            assert_eq!(notice(json!({})), Value::Null);
            assert_eq!(
                notice(rules.clone()),
                format!("the net was trained for other rules: for {game} with {trained_with}")
            );
        }
    }
}

#[test]
fn searches_repeat_after_newgame_on_either_instruction_set() {
    let transcript = |peer: &mut Peer| -> Vec<Value> {
        let mut results = Vec::new();
        for (game, options) in
            [("checkers", json!({})), ("duell", json!({})), ("checkers", json!({"level": 4, "seed": 9}))]
        {
            peer.ask(json!({"cmd": "newgame", "game": game}));
            for _ in 0..4 {
                let mut result = peer.ask(json!({"cmd": "go", "nodes": 20_000, "options": options}));
                peer.ask(json!({"cmd": "play", "moves": [result["bestmove"]]}));
                result["time"].take();
                results.push(result);
            }
        }
        results
    };
    let mut peer = Peer::start();
    let first = transcript(&mut peer);
    assert_eq!(first, transcript(&mut peer));
    assert_eq!(first, transcript(&mut Peer::of(spielwerk().env("SPIELWERK_PORTABLE", "1"))));

    let mut again = || {
        peer.ask(json!({"cmd": "newgame", "game": "checkers"}));
        [(); 2].map(|()| peer.ask(json!({"cmd": "go", "depth": 10}))["nodes"].as_u64().unwrap())
    };
    let [cold, warm] = again();
    assert!(warm < cold && again() == [cold, warm]);
}

#[test]
fn a_seed_that_the_daemon_picked_repeats_the_choice() {
    let mut peer = Peer::start();
    for _ in 0..5 {
        let first = peer.ask(json!({"cmd": "go", "game": "duell", "bot": "random"}));
        assert_eq!(
            peer.ask(json!({"cmd": "go", "game": "duell", "bot": "random", "options": {"seed": first["seed"]}}))["bestmove"],
            first["bestmove"]
        );
    }
}

#[test]
fn a_higher_level_beats_a_lower_one() {
    let mut peer = Peer::start();
    for (game, stronger, weaker) in [("checkers", 10, 5), ("checkers", 5, 2), ("duell", 5, 2)] {
        let bots = [stronger, weaker].map(|level| format!("spielwerk,level={level},hash=1"));
        let summary =
            peer.ask(json!({"cmd": "match", "game": game, "bots": bots, "nodes": 10_000, "games": 16, "seed": 1}));
        assert!(summary["standings"][0]["score"].as_f64().unwrap() > 0.7, "{summary}");
    }
}
