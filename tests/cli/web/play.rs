use std::{fs, path::Path};

use crate::support::{Ran, run, spielwerk};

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
