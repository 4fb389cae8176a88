//! Real processes that misbehave in each way that a caller must tell apart.

use std::{thread, time::Duration};

use spielwerk_engine::{Bot, BotError, Control, Fault, Limits, Report, Task};
use spielwerk_protocol::Settings;
use spielwerk_resources::{Log, Program, lookup};

use super::{Endpoint, ExternalBot, Setup};

const GREETS: &str = r#"read -r _; echo '{"id":1,"result":{}}'; read -r _; echo '{"id":2,"result":{}}'; read -r go"#;
const MOVES: &str = r#"echo '{"id":3,"result":{"bestmove":"11-15","pv":["11-15","22-18","1-5"]}}'"#;
const DEPTH: Limits = Limits { depth: Some(1), nodes: None, movetime: None, clock: None };

/// A shell script that does this when it is asked to move.
fn script(on_go: &str) -> Setup {
    Setup::new("mine", Endpoint::Program(Program::new(["sh", "-c", &format!("{GREETS}; {on_go}")])))
}

fn go(bot: &mut ExternalBot, limits: Limits, control: &Control) -> Result<Report, BotError> {
    let state = lookup::open("checkers", &Settings::new(), None).unwrap();
    let moves = Vec::from_iter(0..state.move_count());
    bot.go(&*state, &Task { limits, control, moves: &moves, multipv: 1, threads: 1, seed: 7, book: false }, &mut drop)
}

#[track_caller]
fn assert_fails(setup: Setup, limits: Limits, fault: Fault, words: &str) {
    match go(&mut ExternalBot::new(setup), limits, &Control::default()) {
        Err(BotError::Failed { cause, message }) if cause == fault => {
            assert!(message.starts_with("the bot `mine` ") && message.contains(words), "{message}");
        }
        other => panic!("expected {fault:?}: {other:?}"),
    }
}

#[test]
fn each_fault_has_its_cause() {
    for (on_go, fault, words) in [
        ("exit 3", Fault::Crash, "exit status: 3"),
        ("sleep 600 & kill -s SEGV $$", Fault::Crash, "SIGSEGV"),
        ("echo thinking", Fault::Garbage, "\"thinking\""),
        (r#"echo '{"result":{"bestmove":"11-15"}}'"#, Fault::Garbage, "lacks the request's id"),
        (r#"echo '{"id":3,"result":{}}'"#, Fault::Garbage, "without a `bestmove`"),
        (r#"echo '{"id":3,"result":{"bestmove":"1-5"}}'"#, Fault::IllegalMove, "1-5 is not legal"),
        (r#"echo '{"id":3,"error":{"message":"no idea"}}'"#, Fault::Error, "no idea"),
        (r#"yes '{"id":3,"info":{}}'"#, Fault::Flood, "lines"),
        ("yes ''", Fault::Flood, "megabytes"),
        ("cat /dev/zero", Fault::Flood, "a line of more than 4 MiB"),
    ] {
        assert_fails(script(on_go), DEPTH, fault, words);
    }
}

#[test]
fn every_wait_ends() {
    let mut setup = script(r#"while echo '{"id":3,"info":{}}'; do sleep 0.01; done"#);
    (setup.patience.stall, setup.patience.grace) = (Duration::from_millis(50), Duration::from_millis(50));
    assert_fails(setup.clone(), DEPTH, Fault::Stall, "within 50ms");
    assert_fails(setup, Limits { movetime: Some(Duration::ZERO), ..DEPTH }, Fault::Stall, "overran its time");

    let mut deaf = Setup::new("mine", Endpoint::Program(Program::parse("sleep 600").unwrap()));
    deaf.patience.start = Duration::from_millis(50);
    assert_fails(deaf.clone(), DEPTH, Fault::NeverStarted, "did not answer");
    assert_fails(Setup { token: Some("x".repeat(1 << 20)), ..deaf }, DEPTH, Fault::NeverStarted, "does not read");
}

#[test]
fn a_missing_program_or_folder_is_named() {
    let setup = |program| Setup::new("mine", Endpoint::Program(program));
    assert_fails(setup(Program::new(["./no such"])), DEPTH, Fault::NeverStarted, "cannot run ./no such");
    let homeless = Program { folder: Some("no such".into()), ..Program::new(["sh"]) };
    assert_fails(setup(homeless), DEPTH, Fault::NeverStarted, "cannot enter no such");
}

#[test]
fn stop_and_ponderhit_are_passed_on_and_a_line_ends_before_its_first_illegal_move() {
    for (notice, give) in [("stop", Control::stop as fn(&Control)), ("ponderhit", Control::ponder_hit)] {
        let folder = tempfile::tempdir().unwrap();
        let asked = folder.path().join("asked");
        let on_go = format!("touch {asked:?}; read -r next; case $next in *'\"{notice}\"'*) {MOVES};; esac");
        let (mut bot, control) = (ExternalBot::new(script(&on_go)), Control::pondering());
        thread::scope(|scope| {
            let search = scope.spawn(|| go(&mut bot, DEPTH, &control));
            while !asked.exists() && !search.is_finished() {
                thread::sleep(Duration::from_millis(1));
            }
            give(&control);
            assert_eq!(search.join().unwrap().unwrap().lines[0].pv, ["11-15", "22-18"]);
        });
    }
}

#[test]
fn a_failed_child_is_replaced_and_one_from_a_finished_thread_lives_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut setup = script(&format!("echo \"$go\" >&2; mkdir once 2>/dev/null && exit; {MOVES}"));
    let Endpoint::Program(program) = &mut setup.endpoint else { unreachable!() };
    program.folder = Some(folder.path().into());
    setup.log = Some(Log { path: folder.path().join("log"), trace: false });
    let (mut bot, control) = (ExternalBot::new(setup), Control::default());
    assert!(go(&mut bot, DEPTH, &control).is_err());
    thread::scope(|scope| scope.spawn(|| bot.start(&control).map(drop)).join().unwrap()).unwrap();
    assert!(go(&mut bot, DEPTH, &control).is_ok());

    let request = r#"{"id":3,"cmd":"go","game":"checkers","moves":[],"options":{"seed":7},"depth":1,"searchmoves":["#;
    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    assert_eq!(log.lines().filter(|line| line.starts_with(request)).count(), 2, "{log}");
}
