//! Recognising and building what entrants really hand in. `tests/interop/league.py` has Python, Java, make and Rust.

use std::fs;

use super::class::{Class, names, row, script};
use crate::support::Ran;

#[test]
fn careless_folders_play_and_broken_ones_are_listed_with_their_logs() {
    let class = Class::new();
    class.write("entries/zipped/Homework 3/final/bot", script(""));
    class.write("entries/zipped/__MACOSX/._bot", "");
    class.write("entries/Zoë & <Co>/BOT", script(""));
    class.write("entries/built/bot.toml", "\u{feff}build = 'cp a b'\r\nrun = 'sh b'\r\n[env]\r\nLEVEL = '3'\r\n");
    class.write("entries/built/a", script("test $LEVEL = 3 || exit"));
    class.enter("random", "");
    class.write("entries/empty/notes.txt", "to do");
    class.write("entries/typo/bot.toml", "version = 1\nrnu = 'x'");
    class.write("entries/unbuilt/bot.toml", "build = 'echo no such header; exit 2'");
    class.write("entries/windows/bot", script("").replace('\n', "\r\n"));
    class.enter("crasher", "echo my secret >&2; exit 3");
    class.write("entries/late.zip", "");
    class.write("entries/packed/homework.zip", "");
    class.write("entries/source/bot.c", "");
    class.write("entries/notepad/bot", "#!/usr/bin/env cat\r\nhello\r\n");

    let ran = Ran::of(&mut class.league_command("--games 2 --bot random"));
    assert!(ran.stderr.contains("late.zip is no folder"), "{}", ran.stderr);
    let result = ran.json();
    assert_eq!(names(&result["standings"]), ["Zoë & <Co>", "built", "random", "random #2", "zipped"]);
    assert_eq!(result["played"], 20);
    assert!(result["standings"].as_array().unwrap().iter().all(|row| row["games"] == 8 && row["forfeits"] == 0));
    for (name, reason, log) in [
        ("crasher", "exit status: 3", "my secret"),
        ("empty", "it has no bot.py", ""),
        ("packed", "must be unpacked", ""),
        ("source", "no Makefile", ""),
        ("notepad", "exit status: 0", ""),
        ("typo", "bot.toml, line 2: unknown field `rnu`", ""),
        ("unbuilt", "its build ended with exit status: 2", "no such header"),
        ("windows", "no program that can be run", "interpreter"),
    ] {
        let left_out = row(&result["left_out"], name);
        assert!(left_out["reason"].as_str().unwrap().contains(reason), "{left_out}");
        assert!(left_out["log"].as_str().unwrap().contains(log) && class.log(name).contains(log), "{left_out}");
    }
}

#[test]
fn loose_code_is_named_and_a_league_of_one_fails() {
    let class = Class::new();
    class.write("entries/ann.c", "");
    class.write("entries/README.md", "One folder each, please.");
    let output = class.league_command("--games 2 --bot random").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("ann.c is no folder") && said.contains("needs two") && !said.contains("README"), "{said}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn an_entry_keeps_its_name_whichever_reference_bots_play() {
    let class = Class::new();
    ["ann", "random", "classic"].into_iter().for_each(|name| class.enter(name, ""));
    let ran = Ran::of(&mut class.league_command("--games 2 --bot random"));
    assert!(ran.stderr.contains("is called `random #2`"), "{}", ran.stderr);
    let result = class.league("--games 2");
    assert_eq!(names(&result["standings"]), ["ann", "classic", "random #2"]);
    assert_eq!(result["played"], 0);
    Ran::of(&mut class.league_command("--games 2 --bot classic")).refused("give the bot another name");
    let index = fs::read_to_string(class.path("season/index.html")).unwrap();
    assert!(index.contains("Withdrawn: ") && !index.contains("Left out"), "{index}");
}

#[test]
fn an_entry_is_built_once_for_every_command() {
    let class = Class::new();
    class.write("entries/ann/bot.toml", format!("build = 'echo >> {}; cp a bot'", class.path("builds").display()));
    class.write("entries/ann/a", script(""));
    class.league("--games 4 --bot random --trust --concurrency 2");
    class.run("match checkers --bot entries/ann --bot random --games 2 --depth 1").ok();
    assert_eq!(fs::read_to_string(class.path("builds")).unwrap(), "\n");
    assert_eq!(class.path("entries/ann").read_dir().unwrap().count(), 2);
}

#[test]
fn logs_and_code_reach_the_published_folder_only_on_request() {
    let class = Class::new();
    class.enter("ann", "echo ann-secret >&2");
    class.enter("bob", "echo bob-secret >&2; exit 1");
    let published = |flags| {
        class.league(flags);
        let found =
            Ran::of(std::process::Command::new("grep").args(["-rhoE", "(ann|bob)-secret"]).arg(class.path("season")));
        ["ann", "bob"].map(|name| found.stdout.contains(name))
    };
    assert_eq!(published("--games 2 --bot random"), [false; 2]);
    assert!(class.log("ann").starts_with("=== game 1: as Black against random\nann-secret\n"), "{}", class.log("ann"));
    assert_eq!(published("--games 2 --bot random --publish-logs"), [true; 2]);
    assert_eq!(published("--games 2 --bot random"), [false; 2]);
}

#[test]
fn a_wrong_command_is_refused_before_anything_is_written() {
    let class = Class::new();
    for (words, complaint) in [
        ("chekers --entries entries --out season", "checkers"),
        ("checkers --entries nowhere --out season", "nowhere"),
        ("checkers --entries entries --out .", "must not be in it"),
        ("checkers --entries entries --out season --bot nobody", "unknown bot"),
        ("checkers --entries entries --out season --rounds 3", "--rounds is for EVO"),
        ("evo --entries entries --out season --depth 3", "--depth is for the board games"),
        ("evo --entries entries --out season --rule wps=3", "wps"),
    ] {
        class.run(&format!("league {words}")).refused(complaint);
        assert!(!class.path("season").exists(), "{words}");
    }
    class.write("season/season.db", "someone's notes, and long enough to be taken for a header");
    class.run("league checkers --entries entries --out season").refused("season.db");
}
