//! Bots that misbehave.

use std::{path::Path, process::Stdio};

use serde_json::json;

use super::{command, pairs, play, script, text};
use crate::support::{Process, eventually, repository};

fn faulty(kind: &str) -> String {
    format!("exec:sh '{}' {kind},name=faulty", repository("tests/fixtures/arena-bot.sh").display())
}

/// The processes that the faulty bot has noted in its log.
fn started(out: &Path) -> Vec<String> {
    let log = std::fs::read_to_string(out.join("logs/1-faulty.log")).unwrap_or_default();
    log.lines().filter_map(|line| Some(line.strip_prefix("started ")?.to_owned())).collect()
}

fn assert_all_gone(out: &Path) {
    let lives = |process: &String| {
        std::fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
    };
    eventually(|| !started(out).iter().any(lives));
}

#[test]
fn each_fault_is_a_forfeit_with_its_reason_and_the_bot_is_restarted() {
    for kind in ["crash", "stall", "illegal_move", "garbage", "flood", "error"] {
        let out = tempfile::tempdir().unwrap();
        let patience = if kind == "stall" { 1_000 } else { 60_000 };
        let arguments = format!("checkers --games 2 --nodes 100 --stall-time {patience} --seed 1 --json --bot");
        let summary = play(&arguments, &[&faulty(kind), "--bot", "random", "--out", text(out.path())]).json();
        assert_eq!(
            (&summary["standings"][0]["forfeit_reasons"], &summary["standings"][1]["wins"]),
            (&json!({kind: 2}), &json!(2))
        );
        assert_eq!(pairs(out.path())[0]["contests"][1]["games"][0]["reason"], kind);
        assert!(started(out.path()).len() >= 3);
        assert_all_gone(out.path());
    }
}

#[test]
fn a_slow_bot_loses_on_time() {
    let slow = format!("{},tc=0.3", faulty("time"));
    let summary =
        play("checkers --games 2 --depth 1 --time-margin 0 --seed 1 --json --bot", &[&slow, "--bot", "random"]).json();
    assert_eq!(summary["standings"][0]["forfeit_reasons"], json!({"time": 2}));
}

#[test]
fn the_margin_of_a_clock_is_not_renewed_and_overruns_are_shown() {
    let folder = tempfile::tempdir().unwrap();
    let slow = script(folder.path(), "slow.sh", "{}", "sleep 0.1");
    let run = |arguments: &str| {
        play(&format!("checkers --games 2 --seed 1 --json --bot random,depth=1 {arguments} --bot"), &[&slow]).json()
    };
    let forfeits = run("--tc 0.2+0")["standings"][1]["forfeit_reasons"].take();
    // On a very busy machine it does not even answer in time.
    assert_eq!(forfeits["time"].as_u64().unwrap_or(0) + forfeits["stall"].as_u64().unwrap_or(0), 2);
    let thinking = run("--movetime 10 --time-margin 60000 --max-plies 14")["thinking"][1].take();
    assert!(
        thinking["overruns"] == thinking["moves"] && thinking["longest_time"].as_f64() >= Some(100.0),
        "{thinking}"
    );
}

#[test]
fn a_forfeit_costs_the_most_that_could_still_be_lost() {
    let folder = tempfile::tempdir().unwrap();
    let quitter = script(folder.path(), "quit.sh", "{}", "exit");
    for (rules, points) in [("cube=false", -3.0), ("gammons=false", -1.0)] {
        let summary = play(
            &format!("backgammon --rule cube=false --rule {rules} --games 2 --json --bot random --bot"),
            &[&quitter],
        )
        .json();
        assert_eq!(summary["standings"][1]["points_per_game"], points, "{rules}");
    }
}

#[test]
fn a_bot_that_starts_only_once_forfeits_and_the_rest_is_played() {
    let folder = tempfile::tempdir().unwrap();
    script(folder.path(), "bot.sh", "{}", ":");
    let once = format!("exec:sh -c 'mkdir started && exec sh bot.sh',name=once,dir={}", folder.path().display());
    for games in [2, 4] {
        let arguments = format!(
            "checkers --depth 1 --games {games} --skip-broken --json --bot random --bot exec:false --bot classic --bot"
        );
        let summary = play(&arguments, &[&once, "--out", text(&folder.path().join("out"))]).json();
        assert_eq!(
            (&summary["games"], &summary["standings"][2]["forfeit_reasons"]),
            (&json!(3 * games), &json!({"never_started": 2 * games}))
        );
    }
}

#[test]
fn a_bot_that_never_starts_is_never_scored() {
    let arguments =
        "checkers --games 2 --depth 1 --json --bot exec:false --bot random --bot classic --bot exec:./missing";
    let failed = play(arguments, &[]);
    assert!(
        failed.code == Some(1) && failed.stdout.is_empty() && failed.stderr.contains("`false` did not start"),
        "{}",
        failed.stderr
    );
    let summary = play(arguments, &["--skip-broken"]).json();
    assert_eq!((&summary["games"], summary["standings"].as_array().unwrap().len()), (&json!(2), 2));
    assert!(summary["skipped"]["missing"].as_str().unwrap().contains("cannot run"));
}

#[test]
fn no_bot_outlives_the_arena_and_no_interrupted_game_is_scored() {
    for signal in ["INT", "KILL"] {
        let out = tempfile::tempdir().unwrap();
        let mut arena = command(
            "checkers --depth 1 --stall-time 1000000 --bot",
            &[&faulty("stall"), "--bot", "random", "--out", text(out.path())],
        );
        let mut arena = Process(arena.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        // Its trial start, its start for the game, and the child that it hangs on.
        eventually(|| started(out.path()).len() == 3);
        arena.signal(signal);
        assert_eq!(arena.0.wait().unwrap().code(), (signal == "INT").then_some(1));
        assert!(pairs(out.path()).is_empty());
        assert_all_gone(out.path());
    }
}
