//! The files of `--out`, and `spielwerk report`.

use std::{fs, path::Path, process::Stdio};

use serde_json::{Value, json};

use super::{command, game, pairs, play, script, text, timeless};
use crate::support::{Process, eventually, repository, run};

#[test]
fn a_match_never_destroys_a_file_that_it_did_not_write() {
    let arguments = "checkers --bot random --bot random --games 2 --seed 1 --out";
    for name in ["games.pdn", "summary.json", "report.html"] {
        let out = tempfile::tempdir().unwrap();
        let file = out.path().join(name);
        fs::write(&file, "mine").unwrap();
        play(arguments, &[text(out.path())]).refused(name);
        assert_eq!((fs::read_to_string(&file).unwrap().as_str(), out.path().read_dir().unwrap().count()), ("mine", 1));

        fs::remove_file(&file).unwrap();
        play(arguments, &[text(out.path())]).ok();
        fs::write(&file, "my notes").unwrap();
        for _ in 0..2 {
            play(arguments, &[text(out.path())]).ok();
        }
        assert_eq!(fs::read_to_string(file.with_added_extension("1.bak")).unwrap(), "my notes");
        assert!(!file.with_added_extension("2.bak").exists());
    }
}

#[test]
fn each_moves_thought_is_in_the_journal_the_records_and_the_summary() {
    let out = tempfile::tempdir().unwrap();
    let daemon = format!("exec:'{}',tc=600+1,depth=3", env!("CARGO_BIN_EXE_spielwerk"));
    let summary =
        play("checkers --games 2 --seed 1 --json --bot classic,depth=2 --bot", &[&daemon, "--out", text(out.path())])
            .json();
    let played = pairs(out.path());
    let (first, opening) = (game(&played[0], 0), game(&played[0], 0)["opening"].as_u64().unwrap() as usize);
    assert_eq!(first["thoughts"].as_array().unwrap().len() + opening, first["moves"].as_array().unwrap().len());
    let thought = &first["thoughts"][0];
    let comment = format!("{:+.2}/{} ", thought["score"].as_f64().unwrap(), thought["depth"]);
    let records = fs::read_to_string(out.path().join("games.pdn")).unwrap().replace('\n', " ");
    for part in [&comment, &format!("n={}", thought["nodes"]), "{book}", "[Date \"2", "[BlackTimeControl \"600+1\"]"] {
        assert!(records.contains(part), "{part}: {records}");
    }
    let [inside, outside] = [0, 1].map(|bot| &summary["thinking"][bot]);
    assert!(inside["mean_depth"].as_f64() <= Some(2.0) && inside["cpu_time"].as_f64() > Some(0.0), "{inside}");
    assert!(
        outside["nodes_per_second"].as_u64() > Some(0) && outside["peak_memory"].as_u64() > Some(1 << 20),
        "{outside}"
    );
}

#[test]
fn the_summary_is_fresh_while_a_match_runs() {
    let out = tempfile::tempdir().unwrap();
    let mut arena = command("checkers --bot classic --bot random --depth 4 --games 1000000 --out", &[text(out.path())]);
    let _arena = Process(arena.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let games = || {
        fs::read_to_string(out.path().join("summary.json"))
            .map_or(0, |text| text.parse::<Value>().unwrap()["games"].as_u64().unwrap())
    };
    eventually(|| games() > 0 && out.path().join("report.html").exists());
    assert!(run(&["report", text(out.path()), "--json"]).json()["games"].as_u64() > Some(0));
}

#[test]
fn a_report_counts_each_game_once_and_mixes_no_builds() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| text(&folder.path().join(name)).to_owned();
    let bot = script(folder.path(), "bot.sh", "{}", ":");
    let played = |name: &str, flags: &str| {
        play(&format!("duell --depth 1 --json {flags} --bot"), &[&bot, "--out", &at(name)]).json()
    };
    let report = |names: &[&str]| run(&Vec::from_iter(["report", "--json"].into_iter().chain(names.iter().copied())));
    let summary = played("long", "--games 6 --seed 1 --bot random");
    played("short", "--games 2 --seed 1 --bot random");
    played("other", "--games 4 --seed 2 --openings unbalanced --bot classic");

    fs::remove_file(at("long/report.html")).unwrap();
    assert_eq!(timeless(report(&[&at("long")]).json()), timeless(summary));
    assert!(Path::new(&at("long/report.html")).exists());
    let merged = report(&[&at("short"), &at("long"), &at("other"), &at("long"), "--out", &at("all")]).json();
    let games =
        Value::from_iter(merged["standings"].as_array().unwrap().iter().map(|bot| json!([bot["name"], bot["games"]])));
    assert_eq!(games, json!([["random", 6], ["bot", 10], ["classic", 4]]));
    assert_eq!(fs::read_to_string(at("all/games.duell")).unwrap().matches("[Event").count(), 10);
    let page = fs::read_to_string(at("all/report.html")).unwrap();
    assert!(page.contains("generated and balanced; generated and unbalanced") && page.contains("<dd>1; 2</dd>"));
    report(&[&at("")]).refused("long is one");
    report(&[&at("short"), &at("other"), "--out", &at("long")]).refused("holds a match");

    played("ranks", "--games 2 --rule ranks=9 --bot random");
    report(&[&at("long"), &at("ranks")]).refused("`rules.ranks`");
    script(folder.path(), "bot.sh", "{}", ": better");
    played("rebuilt", "--games 2 --bot random");
    report(&[&at("long"), &at("rebuilt")]).refused("its bot `bot` is another build");
}

#[test]
fn a_report_reads_a_journal_of_each_version() {
    for (fixture, games) in [("journal-1.jsonl", 4), ("journal-2.jsonl", 2)] {
        let out = tempfile::tempdir().unwrap();
        fs::copy(repository("tests/fixtures").join(fixture), out.path().join("journal.jsonl")).unwrap();
        assert_eq!(run(&["report", text(out.path()), "--json"]).json()["games"], games);
    }
}
