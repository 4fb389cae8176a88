//! Each way in which a plugin can break costs one request.

use std::{
    fs::{self, File},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use super::*;
use crate::support::{PATIENCE, Server};

fn go(fault: &str) -> Value {
    // Only a bot that never answers is meant to run out of time.
    let movetime = if matches!(fault, "loop" | "deaf") { 20 } else { PATIENCE.as_millis() };
    json!({"cmd": "go", "game": "checkers", "bot": "faulty", "options": {"fault": fault}, "movetime": movetime})
}

#[test]
fn a_fault_fails_one_request_with_its_cause_and_harms_no_other_connection() {
    let server = Server::start(&["--plugin", faulty().to_str().unwrap(), "--plugin-memory", "100"]);
    let (mut peer, mut other) = (server.connect(), server.connect());
    other.send(json!({"id": "on", "cmd": "go", "game": "checkers", "bot": "faulty", "infinite": true}));
    for (fault, cause) in [
        ("segfault", "segmentation fault"),
        ("abort", "aborted"),
        ("exit", "exit status: 7"),
        ("loop", "overran its time"),
        ("deaf", "overran its time"),
        ("memory", "more than 100 MiB of memory"),
        ("index", "bad child index 99 at a node with 7 children"),
        ("push", "bad child index 7"),
        ("path", "bad child index 99"),
        ("pop", "a pop past the root"),
        ("player", "bad player 2"),
        ("null", "a null pointer was passed to turn"),
        ("release", "release of the root"),
        ("leak", "not released"),
        ("nan", "score NaN"),
        ("unreported", "nothing was reported"),
        ("error", "my own words"),
    ] {
        let error = peer.refused(go(fault), "bot_failed", cause);
        assert!(error["message"].as_str().unwrap().starts_with("the bot `faulty` "), "{error}");
        assert!(peer.ask(go("none"))["bestmove"].is_string());
    }
    other.ask(json!({"cmd": "stop"}));
    assert_eq!(other.reply()["result"]["reason"], "stopped");
}

#[test]
fn the_same_request_gets_a_fresh_child_each_time() {
    let mut peer = daemon(&[rust_plugin("sampler"), faulty()]);
    let act = |act| json!({"cmd": "go", "game": "checkers", "bot": "sampler", "options": {"act": act}});
    for _ in 0..2 {
        peer.refused(act("panic"), "bot_failed", "the bot `sampler` failed at `go`: panicked: lost at move 1");
    }
    peer.refused(act("panic_in_new"), "bot_failed", "panicked: not born");
    peer.refused(act("error"), "bot_failed", "no idea");
    peer.refused(act("huge_index"), "bot_failed", "bad child index");
    let eval = json!({"cmd": "eval", "game": "checkers", "bot": "faulty", "options": {"fault": "segfault"}});
    peer.refused(eval, "bot_failed", "segmentation fault");
}

#[test]
fn an_endless_loop_ends_under_any_limit() {
    let mut peer = Peer::of(serving(&[faulty()]).args(["--plugin-timeout", "4000"]));
    let under = |fault, limit: &str, value| {
        let mut request = go(fault);
        (request["movetime"], request[limit]) = (Value::Null, value);
        request
    };
    peer.refused(under("loop", "depth", json!(3)), "bot_failed", "stalled");
    peer.send(under("loop", "infinite", json!(true)));
    peer.ask(json!({"cmd": "stop"}));
    assert_eq!(peer.reply()["error"]["code"], "bot_failed");

    // One that shows signs of life outlasts the timeout, and its reports do not count as a flood.
    peer.send(under("chatter", "depth", json!(3)));
    let infos = (1..).find(|_| peer.line().unwrap()["info"]["time"].as_u64().unwrap() > 4500).unwrap();
    assert!(infos < 600, "{infos}");
    peer.ask(json!({"cmd": "stop"}));
    assert_eq!(peer.reply()["result"]["score"], 2.5);
}

#[test]
fn prints_go_to_standard_error_and_input_is_empty() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut peer = Peer::of(serving(&[faulty()]).stderr(File::create(&log).unwrap()));
    assert_eq!(peer.ask(go("print"))["bestmove"], peer.ask(go("none"))["bestmove"]);
    assert_eq!(
        fs::read_to_string(log).unwrap(),
        "{\"id\":4,\"result\":{\"bestmove\":\"printed\"}} -1\nfaulty: logged\n"
    );
}

#[test]
fn a_library_that_does_not_load_is_named_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("text.so"), "no library\n".repeat(20)).unwrap();
    fs::write(folder.path().join("empty.so"), "").unwrap();
    let cases = [
        ("text", folder.path().join("text.so"), "as a library: invalid ELF header"),
        ("empty", folder.path().join("empty.so"), "as a library: file too short"),
        ("crash", broken("crash", "CRASH_WHILE_LOADING"), "segmentation fault"),
        ("undefined", broken("undefined", "UNDEFINED_FUNCTION"), "undefined symbol: no_such_function"),
        ("missing", broken("missing", "MISSING_SYMBOL"), "does not export the symbol `spielwerk_plugin`"),
        ("refuses", broken("refuses", "REFUSES_ABI"), "another ABI version"),
        ("other", broken("other", "OTHER_ABI"), "ABI version 2, and this host's is 1"),
        ("short", broken("short", "SHORT_TABLE"), "size as 16 bytes"),
        ("idle", broken("idle", "NO_CHOOSE"), "no `choose`"),
        ("mute", broken("mute", "MANIFEST=NULL"), "no `manifest`"),
        ("garbled", broken("garbled", "MANIFEST=\"{\""), "bad manifest: EOF while parsing"),
    ];
    let mut peer = daemon(&Vec::from_iter(cases.iter().map(|case| case.1.clone()).chain([faulty()])));
    for (name, _, cause) in cases {
        let error = peer.refused(json!({"cmd": "go", "game": "checkers", "bot": name}), "bot_failed", cause);
        assert!(error["message"].as_str().unwrap().starts_with(&format!("the bot `{name}` did not start")), "{error}");
    }
    assert!(peer.ask(go("none"))["bestmove"].is_string());
}

#[test]
fn a_hang_while_loading_holds_up_only_the_job_that_needs_it() {
    let mut peer = daemon(&[faulty(), broken("hang", "HANG_WHILE_LOADING")]);
    peer.send(json!({"id": 1, "cmd": "go", "game": "checkers", "bot": "hang"}));
    peer.ask(json!({"cmd": "eval", "game": "checkers", "bot": "faulty"}));
    let hello = peer.ask(json!({"cmd": "hello"}));
    let names: Vec<&Value> = hello["bots"].as_array().unwrap().iter().map(|bot| &bot["name"]).collect();
    assert!(names.contains(&&json!("faulty")) && !names.contains(&&json!("hang")));
    let message = peer.reply()["error"]["message"].clone();
    assert_eq!(message, "the bot `hang` did not start: it stalled: it did not answer within 3s");
}

#[test]
fn too_many_moves_are_the_positions_fault() {
    // A king that is about to stand among men on every other row of a large board.
    let men: Vec<String> = (1..=338)
        .filter(|square| (square - 1) / 13 % 2 == 1 && *square <= 260)
        .map(|square| square.to_string())
        .collect();
    let position = format!("W:W{},K338:BK1", men.join(","));
    let mut peer = daemon(&[rust_plugin("greedy")]);
    let place = json!({"cmd": "moves", "game": "checkers", "rules": {"order": 13}, "position": position});
    peer.ask(place.clone());
    let mut go = place;
    (go["cmd"], go["bot"]) = (json!("go"), json!("greedy"));
    peer.refused(go, "too_large", "more than 65536 moves");
}

/// How many live processes a group has.
fn members(group: u64) -> usize {
    let listing = Ran::of(Command::new("ps").args(["-A", "-o", "pgid=,stat="])).ok();
    let is_member = |line: &&str| line.split_whitespace().next() == Some(&group.to_string()) && !line.contains('Z');
    listing.lines().filter(is_member).count()
}

#[test]
fn no_process_outlives_a_killed_daemon() {
    let mut peer = daemon(&[faulty()]);
    peer.send(
        json!({"cmd": "go", "game": "checkers", "bot": "faulty", "options": {"fault": "family"}, "infinite": true}),
    );
    let group = std::iter::from_fn(|| peer.line()).find_map(|line| line["info"]["score"].as_f64()).unwrap() as u64;
    assert_eq!(members(group), 3, "the plugin, its child and their warden");
    peer.process.as_mut().unwrap().0.kill().unwrap();
    let deadline = Instant::now() + PATIENCE;
    while members(group) > 0 {
        assert!(Instant::now() < deadline, "a process is left behind");
        thread::sleep(Duration::from_millis(10));
    }
}
