//! What a user's bot gets to know, and what it is called.

use std::{fs, path::Path};

use serde_json::{Value, json};

use super::{command, moves, pairs, play, script, text};
use crate::support::Ran;

/// The first throws of each game.
fn throws(out: &Path) -> Vec<Vec<String>> {
    let of_game = |pair: &Value, leg| moves(pair, leg).into_iter().step_by(2).take(12).map(str::to_owned).collect();
    pairs(out).iter().flat_map(|pair| [of_game(pair, 0), of_game(pair, 1)]).collect()
}

#[test]
fn by_default_nothing_tells_a_users_bot_the_dice() {
    let folder = tempfile::tempdir().unwrap();
    let bot = script(folder.path(), "bot.sh", "{}", ":");
    let run = |name: &str, flags: &str| {
        let (out, arguments) = (
            folder.path().join(name),
            format!("backgammon --rule cube=false --games 2 --json{flags} --bot random --bot"),
        );
        (play(&arguments, &[&bot, "--out", text(&out)]).json()["seed"].take(), throws(&out))
    };
    let (seed, secret) = run("default", "");
    assert_ne!(secret[0], secret[1]);
    let (_, seeded) = run("seeded", &format!(" --seed {seed}"));
    assert!(seeded[0] != secret[0] && seeded[0] != seeded[1]);
    assert_eq!(run("again", &format!(" --seed {seed}")).1, seeded);
    let (_, paired) = run("paired", " --dice paired");
    assert_eq!(paired[0], paired[1]);
}

#[test]
fn a_bot_gets_only_the_variables_that_it_needs_or_names() {
    let folder = tempfile::tempdir().unwrap();
    let bot = script(folder.path(), "bot.sh", "{}", "env > seen") + ",env=NAMED GIVEN=value";
    let mut arena =
        command("duell --depth 1 --games 2 --bot random --bot", &[&bot, "--out", text(&folder.path().join("out"))]);
    Ran::of(arena.envs([("DEPLOY_KEY", "secret"), ("NAMED", "passed"), ("LC_TIME", "C")])).ok();
    let seen = fs::read_to_string(folder.path().join("seen")).unwrap();
    assert!(
        ["NAMED=passed", "GIVEN=value", "LC_TIME=C", "PATH="].iter().all(|line| seen.contains(line))
            && !seen.contains("secret"),
        "{seen}"
    );
    assert!(!fs::read_to_string(folder.path().join("out/journal.jsonl")).unwrap().contains("passed"));
}

#[test]
fn a_program_runs_in_its_dir_and_is_called_what_it_says() {
    let folder = tempfile::tempdir().unwrap();
    let greetings = [("a", r#"{"name":"Ann\u202e"}"#), ("b", "{}"), ("c", "{}")];
    let [a, b, c] =
        greetings.map(|(dir, greeting)| script(&folder.path().join(dir), "bot.sh", greeting, "echo thinking >&2"));
    let out = folder.path().join("out");
    let summary = play(
        "duell --depth 1 --games 2 --max-plies 20 --json --trace --bot",
        &[&a, "--bot", &b, "--bot", &c, "--out", text(&out)],
    )
    .json();
    assert_eq!(
        Value::from_iter(summary["standings"].as_array().unwrap().iter().map(|bot| bot["name"].clone())),
        json!(["Ann", "b", "c"])
    );

    let log = fs::read_to_string(out.join("logs/1-Ann.log")).unwrap();
    let lines =
        Vec::from_iter(log.lines().skip_while(|line| !line.starts_with("=== game 2, as Black against b")).take(7));
    assert!(
        lines[1].contains(r#"Z > {"id":"#) && lines[2].contains(r#"Z < {"id":"#) && lines.contains(&"thinking"),
        "{log}"
    );
    assert_eq!(out.join("logs").read_dir().unwrap().count(), 3);
}
