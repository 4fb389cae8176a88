//! The journal.

use std::{fs, path::Path, process::Stdio};

use super::{command, pairs, play, text};
use crate::support::{Process, Ran, eventually, repository};

const MATCH: &str = "checkers --bot spielwerk,level=6,hash=1 --bot classic,hash=1 --bot random --nodes 1500 --games 40";

fn outputs(out: &Path) -> [String; 3] {
    ["journal.jsonl", "games.pdn", "report.html"].map(|name| fs::read_to_string(out.join(name)).unwrap())
}

#[test]
fn however_it_is_broken_off_a_match_ends_with_the_same_games() {
    let (whole, broken) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (out, journal) = (text(broken.path()), broken.path().join("journal.jsonl"));
    play(MATCH, &["--seed", "7", "--out", text(whole.path())]).ok();

    // A limit on the size of files stands for a full disk.
    let mut cramped = std::process::Command::new("sh");
    cramped.args(["-c", "trap '' XFSZ; ulimit -f 12; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_spielwerk"), "match"]);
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
    check(&whole.replace("\"version\":1", "\"version\":2"), "--depth 1", "version 1, not 2");
    check(&whole.replace(r#""tables":[]"#, r#""tables":["checkers-5.tables"]"#), "--depth 1", "it has 1 tables, not 0");
    check(&whole.replace('\n', "\r"), "--depth 1", "UTF-8 with line feeds");
    check("my notes", "--depth 1", "not a journal");
    fs::write(&script, fs::read_to_string(&script).unwrap() + "# better\n").unwrap();
    check(&whole[..whole.len() - 5], "--depth 1", "the bot `bot` has been rebuilt");
}

#[test]
fn a_journal_that_an_editor_has_saved_resumes_like_the_clean_one() {
    let out = tempfile::tempdir().unwrap();
    let run = || play("checkers --bot random --bot random --games 6 --seed 1 --out", &[text(out.path())]).ok();
    run();
    let [journal, games, _] = outputs(out.path());
    let lines: Vec<&str> = journal.lines().collect();
    let saved = format!("\u{feff}{}", lines[..3].join("\r\n\r\n"));
    fs::write(out.path().join("journal.jsonl"), &saved).unwrap();
    run();
    assert!(outputs(out.path())[..2] == [format!("{saved}\n{}\n", lines[3]), games]);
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
