use std::{fs, path::Path};

use serde_json::json;

use crate::support::{Peer, Ran, repository, run, spielwerk};

fn play(folder: &Path, args: &[&str], typed: &str) -> String {
    let script = folder.join("typed");
    fs::write(&script, typed).unwrap();
    let mut command = spielwerk();
    command.current_dir(folder).args(["play", "--movetime", "10", "--seed", "1", "--option", "seed=1"]).args(args);
    Ran::of(command.stdin(fs::File::open(script).unwrap())).ok()
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in:\n{text}")).1);
}

#[test]
fn a_game_is_played_taken_back_saved_and_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let typed = "undo\r\nmoves\nhint\n1-32\n11-15\nundo\n9-13\nsave my game.pdn\nswap\nresign\nquit\nhelp\n";
    let text = play(folder.path(), &["checkers"], typed);
    let expected = ["no move to take back", "9-13", "Hint: ", "Try `moves`", "White plays", "Saved", "You play White"];
    assert_in_order(&text, &[&expected[..], &["Black plays", "Black wins (resignation)."]].concat());
    assert!(!text.contains(['\x1b']) && !text.contains("list the legal moves"));
    let record = fs::read_to_string(folder.path().join("my game.pdn")).unwrap();
    assert!(record.contains("1. 9-13") && !record.contains("11-15"), "{record}");

    play(folder.path(), &["checkers"], "load missing.pdn\nload my game.pdn\nsave again.pdn\n");
    assert_eq!(fs::read_to_string(folder.path().join("again.pdn")).unwrap(), record);
}

#[test]
fn a_match_is_saved_and_loaded_whole_and_no_file_is_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let (args, read) = (["backgammon", "--side", "both", "--rule", "match_length=5"], |name| {
        fs::read(folder.path().join(name)).unwrap()
    });
    fs::write(folder.path().join("kept.mat"), "mine").unwrap();
    let text = play(folder.path(), &args, "resign\nnew\nresign\nnew\nnew\nresign\nsave kept.mat\nsave match.mat\n");
    assert_in_order(&text, &["finish this game first", "kept.mat exists", "Saved match.mat"]);
    assert_eq!(read("kept.mat"), b"mine");
    assert_in_order(&String::from_utf8(read("match.mat")).unwrap(), &["Game 1", "Game 2", "Game 3"]);

    play(
        folder.path(),
        &args,
        "load match.mat\nsave kept.mat\nsave kept.mat\nload match.mat\nnew\nresign\nsave match.mat\n",
    );
    assert_in_order(&String::from_utf8(read("match.mat")).unwrap(), &["Game 1", "Game 4"]);
    let again = String::from_utf8(read("kept.mat")).unwrap();
    assert!(again.contains("Game 3") && !again.contains("Game 4"), "{again}");
    assert_eq!(read("kept.mat.1.bak"), b"mine");
}

#[test]
fn a_loaded_record_keeps_its_names_comments_and_lines() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let notes = "[Black \"Ann\"]\n[White \"Bob\"]\n{Intro} 1. 11-15 {Best} 22-18 {Single Corner} (1... 23-19) *\n";
    fs::write(folder.path().join("n.pdn"), notes).unwrap();
    play(folder.path(), &["checkers", "--side", "both"], "load 'n.pdn'\nsave n.pdn\nundo\n24-20\nsave other.pdn\n");
    assert_in_order(&read("n.pdn"), &["Ann", "{Intro}", "11-15", "{Best}", "22-18", "{Single Corner}", "(", "23-19"]);
    assert_eq!(read("n.pdn.1.bak"), notes);
    assert_in_order(&read("other.pdn"), &["Ann", "{Best}", "24-20", "(", "22-18", "Corner}", "(", "23-19"]);

    let mat = " 3 point match\n\n Game 1\n Ann : 0          Bob : 0\n  1) 31: 8/5 6/5\n; The best start\n";
    fs::write(folder.path().join("n.mat"), mat).unwrap();
    play(folder.path(), &["backgammon", "--side", "both"], "load n.mat\nsave copy.mat\n");
    assert_in_order(&read("copy.mat"), &["Ann", "Bob", "8/5 6/5", "The best start"]);
}

#[test]
fn saving_again_replaces_only_what_the_game_still_has() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let typed = "11-15\nsave g.pdn\n22-18\nsave g.pdn\nundo\nsave g.pdn\nnew\nsave g.pdn\n";
    let text = play(folder.path(), &["checkers", "--side", "both"], typed);
    assert_in_order(&text, &["Saved g.pdn.\n", "Saved g.pdn.\n", "kept as g.pdn.1.bak", "g.pdn exists"]);
    assert!(read("g.pdn.1.bak").contains("11-15 22-18") && read("g.pdn").contains("11-15 *"));
}

#[test]
fn any_game_of_a_large_collection_opens() {
    let folder = tempfile::tempdir().unwrap();
    let game = |round| format!("[Round \"{round}\"]\n\n1. 11-15 {{{}}} *\n\n", "long ".repeat(200));
    let all = String::from_iter((1..20_000).map(game)) + "[Round \"last\"]\n\n1. 11-19 *\n";
    fs::write(folder.path().join("games.pdn"), &all).unwrap();
    let typed = "load games.pdn\nload games.pdn 19990\nsave one.pdn\nsave games.pdn\nload games.pdn 20000\nload games.pdn 20001\n";
    let text = play(folder.path(), &["checkers", "--side", "both"], typed);
    assert_in_order(&text, &["White> ", "games.pdn exists", "line 79999: game 20000: 11-19", "games 1 to 20000"]);
    assert!(fs::read_to_string(folder.path().join("one.pdn")).unwrap().contains("[Round \"19990\"]"));
    assert!(fs::read_to_string(folder.path().join("games.pdn")).unwrap() == all);
}

#[test]
fn resigning_escapes_no_gammon() {
    let folder = tempfile::tempdir().unwrap();
    for (white, verdict) in [("W13=15", "Black wins 2 points"), ("W6=14", "Black wins (resignation)")] {
        let position = format!("W:{white}:B1=2:dice=21");
        assert_in_order(&play(folder.path(), &["backgammon", "--position", &position], "resign\n"), &[verdict]);
    }
}

#[test]
fn a_program_is_an_opponent_and_an_analyst() {
    let (folder, bot) = (tempfile::tempdir().unwrap(), format!("exec:sh {:?}", repository("tests/bots/careless.sh")));
    assert_in_order(&play(folder.path(), &["checkers", "--bot", &bot], "11-15\n"), &["White plays"]);
    assert_eq!(run(&["analyse", "checkers", "--bot", &bot, "--json"]).json()["go"]["depth"], 9);
    assert!(run(&["play", "checkers", "--bot", "exec:./no-such-bot"]).stderr.contains("cannot run ./no-such-bot"));

    let mut peer = Peer::of(spielwerk().args(["serve", "--bot", &bot, "--bot", &format!("{bot},name=random")]));
    let hello = peer.ask(json!({"cmd": "hello"}));
    let names = Vec::from_iter(hello["bots"].as_array().unwrap().iter().map(|bot| bot["name"].as_str().unwrap()));
    assert!(names.contains(&"careless") && names.contains(&"random_2"), "{names:?}");
    assert!(peer.ask(json!({"cmd": "go", "game": "duell", "bot": "careless"}))["bestmove"].is_string());
    peer.refused(json!({"cmd": "go", "game": "duell", "bot": bot}), "unknown_bot", "unknown bot");
}

#[test]
fn every_game_is_played_to_its_end_and_drawn_in_colour() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["checkers", "duell", "puff", "backgammon"] {
        let text = play(folder.path(), &[game, "--side", "none", "--bot", "random", "--color", "always"], "");
        assert_in_order(&text, &["White plays", "\x1b[38;5;", "Game over> "]);
    }
}

#[test]
fn taking_back_keeps_the_dice() {
    let folder = tempfile::tempdir().unwrap();
    let position = "W:W24=2,13=5,8=3,6=5:B24=2,13=5,8=3,6=5:dice=31";
    let text = play(folder.path(), &["backgammon", "--position", position], "8/5 6/5\nundo\n");
    assert_in_order(&text, &["White to play 3-1", "Black throws", "> undo", "White to play 3-1"]);
}

#[test]
fn a_wrong_game_or_bot_is_refused_at_once() {
    run(&["play", "chess"]).refused("unknown game");
    run(&["play", "duell", "--bot", "clasic"]).refused("classic");
}
