//! The variants of checkers in every part of the product.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Peer, Ran, spielwerk};

const VARIANTS: [&str; 5] = ["international", "brazilian", "russian", "pool", "italian"];

fn within(folder: &TempDir, arguments: &str) -> Ran {
    Ran::of(spielwerk().current_dir(folder).args(arguments.split(' ')))
}

#[test]
fn each_bot_beats_a_weaker_one_and_the_records_read_back() {
    for (variant, (bot, weaker)) in
        VARIANTS.iter().flat_map(|it| [(it, ("spielwerk", "classic")), (it, ("classic", "random"))])
    {
        let folder = tempfile::tempdir().unwrap();
        let bots = format!("--bot {bot},depth={} --bot {weaker},depth=2", if bot == "classic" { 3 } else { 6 });
        let arguments = format!("match checkers --rule variant={variant} {bots} --games 10 --seed 1 --json --out .");
        let best = within(&folder, &arguments).json()["standings"][0].take();
        assert!(best["name"] == bot && best["score"].as_f64().unwrap() >= 0.8, "{variant}: {best}");

        let text = fs::read_to_string(folder.path().join("games.pdn")).unwrap();
        let imported = Peer::start().ask(json!({"cmd": "import", "text": text}));
        let games = imported["games"].as_array().unwrap();
        assert!(games.len() == 10 && games.iter().all(|game| game["rules"]["variant"] == *variant), "{imported}");
    }
}

#[test]
fn a_variant_sets_the_rules_of_a_session_anew() {
    let mut peer = Peer::start();
    peer.ask(json!({"cmd": "newgame", "game": "checkers"}));
    let rules = peer.ask(json!({"cmd": "newgame", "rules": {"variant": "international"}}))["rules"].take();
    assert_eq!((&rules["order"], &rules["flying_kings"]), (&json!(5), &json!(true)));
    let rules = peer.ask(json!({"cmd": "newgame", "rules": {"order": 6}}))["rules"].take();
    assert_eq!((&rules["order"], &rules["variant"]), (&json!(6), &json!("international")));

    let folder = tempfile::tempdir().unwrap();
    within(&folder, "perft checkers 1 --save-rules english.toml").ok();
    assert_eq!(within(&folder, "perft checkers 5 --rules english.toml --rule variant=russian").ok().trim(), "7482");
}

#[test]
fn a_shipped_net_or_table_serves_no_other_rules() {
    let mut peer = Peer::start();
    let mut ask = |command: &str, rules: &Value, position: &str, evaluation: &str| {
        let mut request = json!({"cmd": command, "game": "checkers", "rules": rules, "position": position});
        request["options"] = json!({ "evaluation": evaluation });
        if command == "go" {
            request["depth"] = json!(2);
        }
        peer.ask(request)
    };
    let variants = VARIANTS[1..].iter().map(|variant| (json!({ "variant": variant }), true, false));
    for (rules, has_net, is_english) in variants.chain([
        (json!({"backward_captures": true}), false, false),
        (json!({"variant": "russian", "backward_captures": false}), false, false),
        (json!({"first": "white", "notation": "algebraic"}), true, true),
    ]) {
        let [net, terms] = ["learned", "handwritten"].map(|evaluation| ask("eval", &rules, "start", evaluation));
        assert_eq!(net != terms, has_net, "{rules}");
        assert_eq!(ask("go", &rules, "W:WK29,K30:BK2", "learned").get("mate_plies").is_some(), is_english, "{rules}");
    }
}

#[test]
fn a_net_is_trained_for_its_variant_and_plays_no_other() {
    let folder = tempfile::tempdir().unwrap();
    for variant in ["international", "russian"] {
        let rule = format!("--rule variant={variant}");
        within(&folder, &format!("train checkers {rule} --generations 1 --games 4 --out {variant}")).ok();
        let analyse = format!("analyse checkers --weights mine={variant}/checkers.weights --bot mine --depth 2");
        within(&folder, &format!("{analyse} {rule}")).ok();
        within(&folder, &format!("{analyse} --rule variant=brazilian"))
            .refused(&format!("it is for the variant {variant}, not for the variant brazilian"));
        within(&folder, &format!("{analyse} {rule} --rule land_behind=true"))
            .refused("it is for land_behind=false, not for land_behind=true");
    }
}

#[test]
fn a_book_serves_only_the_variant_that_it_names() {
    let folder = tempfile::tempdir().unwrap();
    let play = |book: &str| {
        fs::write(folder.path().join("book.pdn"), book).unwrap();
        within(
            &folder,
            "match checkers --rule variant=brazilian --bot random --bot random --games 2 --openings book.pdn",
        )
    };
    play("[GameType \"26\"]\n1. c3-d4 *").ok();
    play("[Event \"it fits several\"]\n1. c3-d4 *").ok();
    play("[GameType \"25\"]\n1. c3-d4 *").refused("holds games under other rules than the match's: variant=russian");
    within(&folder, "match checkers --rule variant=pool --bot random --bot random --openings three-move")
        .refused("the three-move ballot is for checkers under its default rules");
}

#[test]
fn the_search_sees_a_variants_own_draw() {
    // Black is two kings behind, at the first and at the last of the five moves that this ending may last.
    let moves = ["c1-a3", "h8-g7", "e1-h4", "g7-a1", "g1-h2", "a1-h8", "a3-f8", "h8-a1", "f8-b4"];
    let rules = json!({"variant": "russian"});
    let [early, late] = [1, 9].map(|plies| {
        let go = json!({"cmd": "go", "game": "checkers", "rules": rules, "position": "W:WKc1,Ke1,Kg1:BKh8", "moves": moves[..plies], "depth": 3});
        Peer::start().ask(go)["score"].as_f64().unwrap()
    });
    assert!(early < 0.0 && late == 0.0, "{early} {late}");
}
