use std::{
    collections::BTreeSet,
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

use rustix::process::{Pid, Signal, kill_process};

use super::{EXAMPLE, Folder};
use crate::support::Process;

#[test]
fn a_run_writes_three_files_and_keeps_every_earlier_one() {
    let folder = Folder::with(EXAMPLE);
    let ran = folder.evo("run LIGA --seed 1");
    assert!(ran.stderr.contains("000 of 10000\n 1. "), "{}", ran.stderr);
    assert_eq!(ran.ok(), folder.read("liga.AUS"));
    let first = folder.contents();
    assert!(first.keys().eq(["liga.AUS", "liga.HTM", "liga.TAB", "liga.dat"]));

    let quiet = folder.evo("run liga.DAT --seed 1 --quiet");
    assert_eq!(quiet.stderr.clone() + &quiet.ok(), "");
    assert_eq!(folder.contents(), first);

    let second = folder.evo("run liga --seed 2").ok();
    folder.evo("run liga --seed 3").ok();
    for name in ["liga.AUS", "liga.HTM", "liga.TAB"] {
        assert_eq!(folder.contents()[&format!("{name}.1.bak")], first[name]);
    }
    assert_eq!(folder.read("liga.AUS.2.bak"), second);
}

#[test]
fn runs_at_the_same_moment_keep_every_result() {
    let folder = Folder::with(EXAMPLE);
    let start =
        |seed| folder.command(&format!("run liga --seed {seed}")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let runs = [1, 2, 3, 4, 5, 6].map(|seed| start(seed).unwrap());
    let printed = BTreeSet::from(runs.map(|run| run.wait_with_output().unwrap().stdout));
    let kept = folder.contents().into_iter().filter(|(name, _)| name.starts_with("liga.AUS"));
    assert_eq!((printed.len(), folder.contents().len()), (6, 1 + 6 * 3));
    assert_eq!(BTreeSet::from_iter(kept.map(|(_, table)| table)), printed);
}

#[test]
fn flags_choose_the_folder_the_name_the_language_and_what_is_secret() {
    let folder = Folder::with(EXAMPLE);
    folder.evo("run liga --exact --out new/results --language de").ok();
    assert!(folder.contents().keys().eq(["liga.dat", "new"]));
    assert!(folder.read("new/results/liga-exact.HTM").contains("Durchgänge"));
    for (switch, shown) in [("yes", true), ("no", false)] {
        let run = folder.evo(&format!("run liga --show-lineups {switch}"));
        let check = folder.evo(&format!("check liga --show-lineups {switch}"));
        for text in [run.stderr, run.stdout, check.ok(), folder.read("liga.TAB")] {
            assert_eq!(text.contains("10-10-30-10-10"), shown, "{text}");
        }
    }
}

#[test]
fn results_that_cannot_be_written_change_nothing() {
    let folder = Folder::with(EXAMPLE);
    folder.write("liga.AUS", "last week");
    fs::create_dir(folder.0.path().join("liga.HTM")).unwrap();
    folder.write("cup.TAB", EXAMPLE);
    std::os::unix::fs::symlink("cup.TAB", folder.0.path().join("cup.dat")).unwrap();
    let before = folder.contents();
    folder.evo("run liga").refused("liga.HTM: it is not a plain file");
    folder.evo("run liga --out liga.AUS").refused("liga.AUS: it is not a folder");
    folder.evo("run cup").refused("cup.TAB is the tournament's own file");
    folder.evo("run pokal").refused("cannot read pokal");
    assert_eq!(folder.contents(), before);
}

#[test]
fn an_interrupted_run_prints_its_table_and_writes_nothing() {
    let folder = Folder::with(EXAMPLE);
    folder.write("liga.AUS", "last week");
    let before = folder.contents();
    let mut command = folder.command("run liga --rounds 1000000000 --report-every 10000");
    let mut child = Process(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let mut remarks = BufReader::new(child.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    remarks.find(|line| line.starts_with("Round ")).unwrap();
    kill_process(Pid::from_child(&child.0), Signal::INT).unwrap();
    assert!(remarks.last().unwrap().ends_with("no file was written"));
    let table = std::io::read_to_string(child.0.stdout.take().unwrap()).unwrap();
    assert!(table.contains("18. ") && table.contains("FC Beton"), "{table}");
    assert_eq!(child.0.wait().unwrap().code(), Some(1));
    assert_eq!(folder.contents(), before);
}
