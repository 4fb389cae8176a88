//! The journal.

use std::{fs, path::Path, process::Stdio};

use serde_json::{Value, json};

use super::{command, pairs, play, script, text, timeless};
use crate::support::{Peer, Process, Ran, eventually, repository};

const MATCH: &str = "checkers --bot spielwerk,level=6,hash=1 --bot classic,hash=1 --bot random --nodes 1500 --games 40";

/// The pairs, the summary and the records, as far as they do not depend on the time.
fn outputs(out: &Path) -> Value {
    let read = |name| fs::read_to_string(out.join(name)).unwrap();
    let imported = Peer::start().ask(json!({"cmd": "import", "text": read("games.pdn")}));
    let games = imported["games"]
        .as_array()
        .unwrap()
        .iter()
        .map(|game| json!([game["moves"], game["outcome"], game["tags"]["White"]]));
    timeless(json!([pairs(out), read("summary.json").parse::<Value>().unwrap(), Value::from_iter(games)]))
}

#[test]
fn however_it_is_broken_off_a_match_ends_with_the_same_games() {
    let (whole, broken) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (out, journal) = (text(broken.path()), broken.path().join("journal.jsonl"));
    play(MATCH, &["--seed", "7", "--out", text(whole.path())]).ok();

    // A limit on the size of files stands for a full disk.
    let mut cramped = std::process::Command::new("sh");
    cramped.args(["-c", "trap '' XFSZ; ulimit -f 60; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_spielwerk"), "match"]);
    let full = Ran::of(cramped.args(MATCH.split(' ')).args(["--seed", "7", "--out", out]));
    assert!(full.code == Some(1) && full.stderr.contains("the same command resumes"), "{}", full.stderr);
    assert!(!fs::read(&journal).unwrap().ends_with(b"\n"));

    for (signal, concurrency) in [("KILL", "3"), ("INT", "2")] {
        let before = pairs(broken.path()).len();
        let mut run = command(MATCH, &["--concurrency", concurrency, "--out", out]);
        let mut run = Process(run.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        eventually(|| pairs(broken.path()).len() > before.min(59));
        run.signal(signal);
        run.0.wait().unwrap();
    }
    play(MATCH, &["--out", out]).ok();
    assert!(outputs(broken.path()) == outputs(whole.path()));
}

#[test]
fn another_match_or_a_rebuilt_bot_or_damage_is_refused_and_the_journal_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (script, out) = (folder.path().join("bot.sh"), folder.path().join("out"));
    fs::copy(repository("tests/fixtures/arena-bot.sh"), &script).unwrap();
    let bot = format!("exec:sh '{}'", script.display());
    let run = |arguments: &str| {
        play(&format!("checkers --games 6 --bot random {arguments} --bot"), &[&bot, "--out", text(&out)])
    };
    run("--depth 1").ok();
    let whole = fs::read_to_string(out.join("journal.jsonl")).unwrap();
    let check = |journal: &str, arguments, words| {
        fs::write(out.join("journal.jsonl"), journal).unwrap();
        run(arguments).refused(words);
        assert_eq!(fs::read_to_string(out.join("journal.jsonl")).unwrap(), journal);
    };
    check(&whole, "--depth 2", "`bots[0].limits.depth` is 1, not 2");
    check(&whole, "--depth 1 --seed 1", "`seed`");
    check(&whole.replace("{\"pair\":1", "{\"pear\":1"), "--depth 1", "line 3");
    check(&whole.replace("\"version\":2", "\"version\":3"), "--depth 1", "version 2, not 3");
    check(&whole.replace(r#""tables":[]"#, r#""tables":["checkers-5.tables"]"#), "--depth 1", "it has 1 tables, not 0");
    check(&whole.replace('\n', "\r"), "--depth 1", "UTF-8 with line feeds");
    check("my notes", "--depth 1", "not a journal");
    fs::write(&script, fs::read_to_string(&script).unwrap() + "# better\n").unwrap();
    check(&whole[..whole.len() - 5], "--depth 1", "the bot `bot` has been rebuilt");
    check(&whole, "--depth 1", "the bot `bot` has been rebuilt");
}

#[test]
fn a_result_that_contradicts_its_moves_is_refused() {
    let out = tempfile::tempdir().unwrap();
    let run = || play("duell --bot classic --bot random --depth 2 --games 4 --seed 1 --out", &[text(out.path())]);
    run().ok();
    let journal = out.path().join("journal.jsonl");
    let whole = fs::read_to_string(&journal).unwrap();
    for forged in
        [whole.replacen(r#""points":1"#, r#""points":-1"#, 1), whole.replace(r#""points":1"#, r#""points":-1"#)]
    {
        fs::write(&journal, forged).unwrap();
        run().refused("line 2: game 1");
    }
}

#[test]
fn a_file_that_a_bot_reads_is_part_of_its_build_and_one_that_it_writes_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name| folder.path().join(name);
    let bot = script(folder.path(), "bot.sh", "{}", ". ./strategy.sh; echo moved >> diary.txt");
    let bot = bot.replace("bot.sh", "bot.sh --weights w=w.weights");
    ["strategy.sh", "w.weights", "diary.txt", "notes.txt"]
        .into_iter()
        .for_each(|name| fs::write(file(name), "").unwrap());
    let run = |games| {
        play(&format!("checkers --depth 1 --games {games} --bot random --bot"), &[&bot, "--out", text(&file("out"))])
    };
    run(2).ok();
    fs::write(file("notes.txt"), "better").unwrap();
    run(4).ok();
    for name in ["strategy.sh", "w.weights"] {
        fs::write(file(name), "# better").unwrap();
        run(6).refused(&format!("has been rebuilt with another {name}"));
        fs::write(file(name), "").unwrap();
    }
}

#[test]
fn a_bot_that_is_rebuilt_during_a_match_is_not_started_again() {
    let folder = tempfile::tempdir().unwrap();
    let bot = script(folder.path(), "bot.sh", "{}", "echo '# better' >> bot.sh; exit");
    let ran = play("checkers --depth 1 --games 4 --bot random --bot", &[&bot]);
    assert!(ran.code == Some(1) && ran.stderr.contains("has been rebuilt during the match"), "{}", ran.stderr);
}

#[test]
fn a_larger_number_of_games_carries_a_match_on() {
    let (whole, grown) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let run = |games, out: &Path| {
        play(&format!("checkers --bot random --bot random --seed 1 --sprt 0,1 --games {games} --out"), &[text(out)])
    };
    assert_eq!([run(10, whole.path()), run(4, grown.path()), run(10, grown.path())].map(|ran| ran.code), [Some(4); 3]);
    assert!(outputs(grown.path()) == outputs(whole.path()));
    run(4, grown.path()).refused("it has 10 games already");
}

#[test]
fn a_journal_that_an_editor_has_saved_resumes_like_the_clean_one() {
    let out = tempfile::tempdir().unwrap();
    let run = || play("checkers --bot random --bot random --games 6 --seed 1 --out", &[text(out.path())]).ok();
    run();
    let (journal, clean) = (fs::read_to_string(out.path().join("journal.jsonl")).unwrap(), outputs(out.path()));
    let lines: Vec<&str> = journal.lines().collect();
    let saved = format!("\u{feff}{}", lines[..3].join("\r\n\r\n"));
    fs::write(out.path().join("journal.jsonl"), &saved).unwrap();
    run();
    let resumed = fs::read_to_string(out.path().join("journal.jsonl")).unwrap();
    fs::write(out.path().join("journal.jsonl"), resumed.replace("\r\n\r\n", "\n")).unwrap();
    assert!(resumed.starts_with(&format!("{saved}\n")) && outputs(out.path()) == clean);
}

#[test]
fn a_journal_of_the_first_format_still_opens() {
    let out = tempfile::tempdir().unwrap();
    fs::copy(repository("tests/fixtures/journal-1.jsonl"), out.path().join("journal.jsonl")).unwrap();
    let summary = play(
        "checkers --bot classic --bot random --rule order=3 --depth 2 --games 4 --json --out",
        &[text(out.path())],
    )
    .json();
    assert_eq!((summary["seed"].as_u64(), summary["standings"][0]["games"].as_u64()), (Some(1), Some(4)));
    assert_eq!(fs::read_to_string(out.path().join("games.pdn")).unwrap().matches("[Event").count(), 4);
}
