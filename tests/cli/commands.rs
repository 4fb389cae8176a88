//! The command line's own commands.

use serde_json::{Value, json};

use crate::support::{repository, run};

#[test]
fn every_command_has_an_example_in_its_help() {
    let help = run(&["--help"]).ok();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<&str> =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.len() > 10, "{help}");
    for name in names.into_iter().filter(|name| *name != "help") {
        assert!(run(&[name, "--help"]).ok().contains("Example"), "{name}");
    }
    assert!(run(&["completions", "bash"]).ok().contains("--divide"));
}

#[test]
fn perft_takes_rules_from_flags_and_files() {
    let sample = repository("tests/fixtures/checkers-rules-1.toml");
    assert_eq!(run(&["perft", "checkers", "4", "--rules", sample.to_str().unwrap()]).ok(), "4265\n");
    assert_eq!(
        run(&["perft", "checkers", "2", "--rules", sample.to_str().unwrap(), "--rule", "order=2", "--divide"]).ok(),
        "1-3: 3\n2-4: 3\n1-4: 3\n9\n"
    );
    run(&["perft", "duell", "1", "--rules", sample.to_str().unwrap()]).refused("is for `checkers`, not for `duell`");
    run(&["perft", "checkers", "1", "--position", "B:W1:B2"]).refused("crowning row");
    run(&["perft", "chess", "1"]).refused("unknown game `chess`");
}

#[test]
fn saving_rules_keeps_earlier_rules_and_refuses_any_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let read = |name| std::fs::read_to_string(path(name)).unwrap();
    let save = |name, order| run(&["perft", "checkers", "1", "--rule", order, "--save-rules", &path(name)]);
    for (name, text) in [
        ("game.pdn", "[Event \"Final\"]\n1. 11-15 *\n"),
        ("profile.toml", "game = \"checkers\"\nbot = \"classic\"\n"),
        ("Cargo.toml", "[package]\nname = \"mybot\"\n"),
    ] {
        std::fs::write(path(name), text).unwrap();
        save(name, "order=5").refused("exists and holds something else");
        assert_eq!(read(name), text);
    }
    std::fs::write(path("house.toml"), "order = 3 # as Grandma played it\n").unwrap();
    assert!(save("house.toml", "order=5").stderr.contains("kept as"));
    assert_eq!(save("house.toml", "order=5").stderr, "");
    assert!(read("house.toml").contains("order = 5") && read("house.toml.1.bak").contains("Grandma"));
}

#[test]
fn an_error_that_quotes_a_file_cannot_steer_the_terminal() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in ["game = \"\u{202e}lleud\"", "\x1b[2J\u{202e} = 1"] {
        std::fs::write(&file, text).unwrap();
        let ran = run(&["perft", "checkers", "1", "--rules", file.path().to_str().unwrap()]);
        assert!(ran.code == Some(2) && !ran.stderr.contains(['\x1b', '\u{202e}']), "{}", ran.stderr);
    }
}

#[test]
fn a_toml_file_that_is_empty_or_of_another_version_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.toml");
    for (text, words) in
        [("\r\n", "is empty"), ("version = 2", "reads version 1"), ("version = '1'", "must be a number")]
    {
        std::fs::write(&file, text).unwrap();
        run(&["perft", "checkers", "1", "--rules", file.to_str().unwrap()]).refused(words);
        run(&["match", "--config", file.to_str().unwrap()]).refused(words);
    }
}

#[test]
fn analyse_marks_a_blunder_and_reports_a_bad_game() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pdn");
    std::fs::write(&file, "[Event \"\x1b[2J\"]\n1. 11-15 22-18 2. 15x22 26x17 3. 12-16 24-19 4. 16-20 27-24 *\n\n[Event \"\"]\n1. 11-19 *\n").unwrap();
    let path = file.to_str().unwrap();
    let game: Value = run(&["analyse", path, "--index", "1", "--depth", "8", "--threads", "2", "--json"]).json();
    let marks: Vec<&Value> = game["moves"].as_array().unwrap().iter().map(|entry| &entry["mark"]).collect();
    assert_eq!((marks.len(), marks[0], marks[2]), (8, &json!(""), &json!("")));

    std::fs::write(folder.path().join("shot.pdn"), "[FEN \"W:W19,27,31:B5,12,17\"] 1. 19-16 12x19 2. 31-26 *").unwrap();
    let shot = run(&["analyse", "checkers", folder.path().join("shot.pdn").to_str().unwrap(), "--depth", "10"]).ok();
    assert!(shot.contains("31-26??") && shot.contains("best 27-23"), "{shot}");

    let all = run(&["analyse", path, "--depth", "2"]);
    assert!(all.stdout.contains("Game 1") && !all.stdout.contains('\x1b'));
    all.refused("line 5: game 2: 11-19 is not legal");
    run(&["analyse", path, "--index", "3"]).refused("games 1 to 2");
    run(&["analyse", "missing.pdn"]).refused("cannot read missing.pdn");
}
