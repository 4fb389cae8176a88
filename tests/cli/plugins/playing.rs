//! The plugins that come with the project, as bots like any other.

use serde_json::{Value, json};

use super::*;
use crate::support::move_texts;

const BOTS: [&str; 3] = ["greedy", "mcts", "minimax"];

fn libraries() -> [PathBuf; 3] {
    [rust_plugin("greedy"), rust_plugin("mcts"), minimax()]
}

/// Begins a game, and throws and plays until there is a real choice.
fn begin(peer: &mut Peer, game: &str) -> Vec<String> {
    peer.ask(json!({"cmd": "newgame", "game": game}));
    loop {
        let listed = peer.ask(json!({"cmd": "moves"}));
        match move_texts(&listed) {
            _ if listed["turn"] == "chance" => peer.ask(json!({"cmd": "roll", "seed": 3})),
            moves if moves.len() >= 3 => return moves,
            moves => peer.ask(json!({"cmd": "play", "moves": [moves[0]]})),
        };
    }
}

/// The first bot's share of the points against `random`.
fn share(game: &str, library: &Path, more: &[&str]) -> f64 {
    let bot = format!("plugin:{}", library.display());
    let args = ["match", game, "--bot", &bot, "--bot", "random", "--games", "10", "--seed", "1", "--json"];
    let summary = Ran::of(alone().args(args).args(more)).json();
    assert_eq!(summary["standings"][0]["forfeits"], 0, "{summary}");
    summary["standings"][0]["score"].as_f64().unwrap()
}

#[test]
fn each_beats_random_in_every_game() {
    for (game, library) in games().flat_map(|game| libraries().map(|library| (game, library))) {
        let share = share(game, &library, &["--depth", "1"]);
        assert!(share >= 0.7, "{library:?} scores {share} in {game}");
    }
}

#[test]
fn each_beats_random_in_other_variants_of_checkers() {
    for (library, variant) in libraries().iter().zip(["variant=international", "variant=russian", "variant=italian"]) {
        let share = share("checkers", library, &["--depth", "1", "--rule", variant]);
        assert!(share >= 0.7, "{library:?} scores {share} with {variant}");
    }
}

#[test]
fn mcts_plays_by_random_games_when_it_is_denied_the_evaluation() {
    assert!(share("checkers", &rust_plugin("mcts"), &["--depth", "1", "--host-eval", "false"]) >= 0.8);
    let mut host = Peer::of(alone().args(["bot", "host", "--no-evaluation"]).arg(rust_plugin("greedy")));
    host.ask(json!({"cmd": "newgame", "game": "checkers"}));
    assert_eq!(host.ask(json!({"cmd": "eval", "position": "B:W32:B1,2,3"}))["score"], 0.0);
}

#[test]
fn each_gives_lines_and_keeps_to_searchmoves_in_every_game() {
    let mut peer = daemon(&libraries());
    for (game, bot) in games().flat_map(|game| BOTS.map(|bot| (game, bot))) {
        let moves = begin(&mut peer, game);
        let go = json!({"cmd": "go", "bot": bot, "depth": 2, "multipv": 5, "searchmoves": moves[1..3]});
        let result = peer.ask(go);
        let mut named: Vec<&Value> = result["lines"].as_array().unwrap().iter().map(|line| &line["move"]).collect();
        assert_eq!(named[0], &result["bestmove"]);
        named.sort_by_key(|&text| moves.iter().position(|legal| legal == text));
        assert_eq!(named, [&moves[1], &moves[2]], "{bot} in {game}");
        peer.ask(json!({"cmd": "moves", "moves": result["pv"]}));
    }
}

#[test]
fn a_plugin_follows_moves_that_are_added_taken_back_and_replaced() {
    let mut peer = daemon(&libraries());
    for mut go in [
        json!({"moves": ["11-15", "22-18"]}),
        json!({"moves": ["11-15", "22-18", "15x22"]}),
        json!({"moves": ["11-15", "24-19"]}),
        json!({"moves": ["11-15"]}),
        json!({"moves": ["11-15"], "position": "B:W30,31:B1,11"}),
        json!({"moves": ["11-15", "24-20"]}),
        json!({"moves": []}),
    ] {
        (go["cmd"], go["game"], go["bot"]) = (json!("go"), json!("checkers"), json!("greedy"));
        (go["depth"], go["multipv"], go["options"]) = (json!(1), json!(20), json!({"seed": 1}));
        assert_eq!(peer.ask(go.clone())["lines"], daemon(&[rust_plugin("greedy")]).ask(go)["lines"]);
    }
}

#[test]
fn the_evaluation_is_in_points_from_the_side_that_is_next() {
    let mut peer = daemon(&libraries());
    for bot in BOTS {
        let mut eval = |position| {
            peer.ask(json!({"cmd": "eval", "game": "checkers", "bot": bot, "position": position}))["score"]
                .as_f64()
                .unwrap()
        };
        assert!((0.5..1.0).contains(&eval("B:W32:B1,2,3")) && (-1.0..-0.5).contains(&eval("W:W32:B1,2,3")));
        assert_eq!(eval("W:W:B1"), -1.0);
    }
}

#[test]
fn each_handles_the_cube() {
    let mut peer = daemon(&libraries());
    for bot in BOTS {
        let mut decide = |position, moves: &[&str]| {
            let go = json!({"cmd": "go", "game": "backgammon", "bot": bot, "position": position, "moves": moves, "depth": 1, "options": {"seed": 1}});
            peer.ask(go)["bestmove"].clone()
        };
        // Two races without gammons: White is far ahead in the first, and far behind in the second.
        let ahead = "XGID=-CCBB-----------cdd-c-----:0:0:1:00:0:0:0:0:10";
        let behind = "XGID=-----C-DDC-----------bbcc-:0:0:1:00:0:0:0:0:10";
        assert_eq!([decide(ahead, &["double"]), decide(behind, &["double"])], ["drop", "take"], "{bot}");
        assert_ne!(decide(behind, &[]), "double", "{bot}");
    }
}

#[test]
fn the_searching_ones_see_a_sacrifice() {
    let mut peer = daemon(&libraries());
    peer.ask(json!({"cmd": "newgame", "game": "checkers", "position": "W:W21,22,24,28:B6,11,15,18"}));
    // One man is given, and two are taken. `mcts` has to be curious enough to try that.
    for (bot, options) in
        [("spielwerk", json!({})), ("minimax", json!({})), ("mcts", json!({"exploration": 2, "seed": 1}))]
    {
        let go = json!({"cmd": "go", "bot": bot, "options": options, "depth": 8});
        assert_eq!(peer.ask(go)["bestmove"], "24-19", "{bot}");
    }
}

#[test]
fn the_searching_ones_stream_ponder_stop_and_keep_their_limits() {
    let mut peer = daemon(&libraries());
    for (game, bot) in games().flat_map(|game| ["mcts", "minimax"].map(|bot| (game, bot))) {
        let moves = begin(&mut peer, game);
        let mut reason = |limits: Value| {
            let mut go = json!({"cmd": "go", "bot": bot, "options": {"threads": 2}});
            go.as_object_mut().unwrap().extend(limits.as_object().unwrap().clone());
            peer.ask(go)["reason"].clone()
        };
        assert_eq!(reason(json!({"movetime": 10})), "time");
        assert_eq!(reason(json!({"clock": {"time": 200}})), "time");
        assert_eq!(reason(json!({"nodes": 3000})), "nodes");
        assert_eq!(reason(json!({"depth": 1})), "depth");

        for (mode, end, reason) in [("infinite", "stop", "stopped"), ("ponder", "ponderhit", "time")] {
            peer.send(json!({"cmd": "go", "bot": bot, mode: true, "movetime": (mode == "ponder").then_some(5)}));
            let info =
                std::iter::from_fn(|| peer.line()).find(|line| line["info"]["depth"].as_u64() >= Some(1)).unwrap();
            assert!(moves.iter().any(|legal| *legal == info["info"]["pv"][0]));
            peer.ask(json!({"cmd": end}));
            assert_eq!(peer.reply()["result"]["reason"], reason, "{bot} in {game}");
        }
    }
}

#[test]
fn a_seeded_search_repeats_also_when_its_tree_is_pruned() {
    let mut peer = daemon(&libraries());
    for (game, hash) in games().flat_map(|game| [(game, 1), (game, 16)]) {
        let [first, second] = [(); 2].map(|()| {
            begin(&mut peer, game);
            let result =
                peer.ask(json!({"cmd": "go", "bot": "mcts", "nodes": 60_000, "options": {"seed": 4, "hash": hash}}));
            json!([result["lines"], result["nodes"], result["seed"]])
        });
        assert_eq!((&first, &first[2]), (&second, &json!(4)));
    }
}

#[test]
fn analyse_takes_a_plugin() {
    let plugin = format!("mine={}", minimax().display());
    let args = [
        "analyse",
        "checkers",
        "--plugin",
        &plugin,
        "--bot",
        "mine",
        "--option",
        "extension=2",
        "--depth",
        "3",
        "--json",
    ];
    let analysis = Ran::of(alone().args(args)).json();
    assert_eq!((&analysis["go"]["depth"], analysis["go"]["lines"].as_array().unwrap().len()), (&json!(3), 3));
}
