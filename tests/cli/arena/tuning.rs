//! `spielwerk tune`.

use std::{fs, path::Path, process::Stdio};

use serde_json::Value;

use super::{script, text};
use crate::support::{Process, Ran, eventually, repository, spielwerk};

fn tune(arguments: &str, more: &[&str]) -> std::process::Command {
    let mut command = spielwerk();
    command.arg("tune").args(arguments.split(' ')).args(more);
    command
}

fn rounds(out: &Path) -> u64 {
    fs::read_to_string(out.join("tuning.json"))
        .map_or(0, |state| state.parse::<Value>().unwrap()["spsa"]["round"].as_u64().unwrap())
}

#[test]
fn tuning_finds_better_values_and_the_same_ones_after_a_kill() {
    let arguments = "checkers --bot classic,hash=1 --param men=0,-2,2,0.5 --depth 2 --games 1000 --seed 1 --json --out";
    let (whole, broken) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let tuned = Ran::of(&mut tune(arguments, &[text(whole.path())])).json();
    assert!(
        tuned["params"]["men"].as_f64() > Some(0.4) && tuned["match"]["standings"][0]["los"].as_f64() > Some(0.95),
        "{tuned}"
    );
    assert!(fs::read_to_string(whole.path().join("tuning.html")).unwrap().contains("<svg"));

    let run = Process(tune(arguments, &[text(broken.path())]).stdout(Stdio::null()).spawn().unwrap());
    eventually(|| rounds(broken.path()) > 0);
    drop(run);
    assert_eq!(
        Ran::of(&mut tune(arguments, &[text(broken.path()), "--concurrency", "2"])).json()["params"],
        tuned["params"]
    );
    Ran::of(&mut tune(&arguments.replace("men=0", "men=1"), &[text(broken.path())])).refused("it has other parameters");
}

#[test]
fn a_program_gets_the_nudged_values_as_its_options() {
    let folder = tempfile::tempdir().unwrap();
    let bot =
        script(folder.path(), "bot.sh", "{}", r#"options=${line#*'"options":{'}; echo "${options%%,\"seed*}" >> seen"#);
    Ran::of(&mut tune(
        "duell --param k=5,0,20 --param x=0.5,0,1 --depth 1 --games 2 --max-plies 8 --seed 1 --bot",
        &[&bot],
    ))
    .ok();
    let seen = fs::read_to_string(folder.path().join("seen")).unwrap();
    assert!(
        [r#""k":7,"#, r#""k":3,"#, r#""x":0.6"#, r#""x":0.4"#].iter().all(|option| seen.contains(option)),
        "{seen}"
    );
}

#[test]
fn the_state_of_the_first_format_opens() {
    let out = tempfile::tempdir().unwrap();
    fs::copy(repository("tests/fixtures/tuning-1.json"), out.path().join("tuning.json")).unwrap();
    // It is read, and the build that it names is an earlier one.
    Ran::of(&mut tune("checkers --bot classic --param kings=1,0.5,4 --depth 1 --out", &[text(out.path())]))
        .refused("has been rebuilt");
}

#[test]
fn bad_parameters_are_refused_by_name() {
    for (parameter, words) in [
        ("kings", "is not NAME=START,MIN,MAX"),
        ("kings=5,0,4", "START between them"),
        ("kngs=1,0,4", "did you mean `kings`?"),
        ("kings=1,0,4000", "from -100 to 100"),
        ("hash=1.5,1,4", "whole numbers"),
        ("depth=2,1,9", "cannot be tuned"),
        ("men=1,0,4", "`men` is given twice"),
    ] {
        Ran::of(&mut tune("checkers --bot classic --param men=1,0,2 --param", &[parameter])).refused(words);
    }
}
