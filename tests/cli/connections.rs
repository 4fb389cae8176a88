//! What a connection promises, on pipes and on TCP.

use std::io::{BufRead, BufReader, Read, Write};

use serde_json::{Value, json};

use crate::support::{Peer, Server, eventually, run};

fn on_both_transports(test: impl Fn(Peer)) {
    test(Peer::start());
    let server = Server::start(&[]);
    test(server.connect());
}

fn infinite(id: impl Into<Value>) -> Value {
    json!({"id": id.into(), "cmd": "go", "game": "checkers", "infinite": true})
}

fn reasons(replies: &[Value]) -> Value {
    replies.iter().map(|reply| json!([reply["id"], reply["result"]["reason"]])).collect()
}

#[test]
fn at_end_of_input_bounded_jobs_finish_and_the_others_stop() {
    on_both_transports(|mut peer| {
        peer.write(b"\xef\xbb\xbf\r\n\n");
        peer.send(infinite(1));
        peer.send(json!({"id": 2, "cmd": "go", "game": "duell", "ponder": true}));
        peer.write(br#"{"id":3,"cmd":"go","game":"checkers","depth":12}"#);
        peer.end_input();
        assert_eq!(reasons(&peer.remaining()), json!([[1, "stopped"], [2, "stopped"], [3, "depth"]]));
    });
}

#[test]
fn quit_is_answered_last_and_nothing_after_it_is_read() {
    on_both_transports(|mut peer| {
        let requests = [
            infinite(1),
            json!({"id": 2, "cmd": "perft", "game": "duell", "depth": 4}),
            json!({"id": 3, "cmd": "quit"}),
            json!({"id": 4, "cmd": "isready"}),
        ];
        peer.write(requests.map(|request| format!("{request}\n")).concat().as_bytes());
        assert_eq!(reasons(&peer.remaining()), json!([[1, "stopped"], [2, "depth"], [3, null]]));
    });
}

#[test]
fn quick_commands_pass_jobs_which_keep_their_position() {
    on_both_transports(|mut peer| {
        peer.ask(json!({"cmd": "newgame", "game": "checkers"}));
        peer.send(infinite("a"));
        peer.send(json!({"id": "b", "cmd": "perft", "depth": 1}));
        peer.send(json!({"id": "c", "cmd": "go", "depth": 99}));
        peer.ask(json!({"cmd": "newgame", "game": "duell"}));
        assert_eq!(peer.ask(json!({"cmd": "stop", "target": "c"})), json!({"stopped": ["c"]}));
        assert_eq!(peer.ask(json!({"cmd": "stop", "target": "a"})), json!({"stopped": ["a"]}));
        let replies = [peer.reply(), peer.reply(), peer.reply()];
        assert_eq!(reasons(&replies), json!([["a", "stopped"], ["b", "depth"], ["c", "stopped"]]));
        assert!(replies[1]["result"]["nodes"] == 7 && replies[2]["result"]["bestmove"].is_string());
    });
}

#[test]
fn an_unbounded_job_holds_its_result_and_shows_that_it_lives() {
    let mut peer = Peer::start();
    peer.send(json!({"id": 1, "cmd": "go", "game": "checkers", "ponder": true, "depth": 3}));
    let is_heartbeat = |line: &Value| line["info"]["time"].as_u64().unwrap() >= 1000 && line["info"]["depth"] == 3;
    let last = std::iter::from_fn(|| peer.line()).find(is_heartbeat).unwrap();
    assert!(last["info"]["lines"][0]["move"].is_string());
    peer.ask(json!({"cmd": "ponderhit"}));
    assert_eq!(reasons(&[peer.reply()]), json!([[1, "depth"]]));

    peer.send(json!({"id": 2, "cmd": "go", "game": "checkers", "ponder": true, "nodes": 1000}));
    std::iter::from_fn(|| peer.line()).find(|line| line["info"]["nodes"].as_u64() > Some(50_000)).unwrap();
    peer.ask(json!({"cmd": "ponderhit"}));
    assert_eq!(reasons(&[peer.reply()]), json!([[2, "nodes"]]));
}

#[test]
fn more_requests_than_the_queue_holds_all_get_their_results() {
    on_both_transports(|mut peer| {
        peer.send(json!({"id": -1, "cmd": "go", "game": "checkers", "movetime": 300}));
        let padding = " ".repeat(20_000);
        (0..2_000).for_each(|id| {
            peer.write(
                format!("{{\"id\":{id},{padding}\"cmd\":\"perft\",\"game\":\"duell\",\"depth\":1}}\n").as_bytes(),
            )
        });
        peer.end_input();
        let answered = peer.remaining().into_iter().filter(|reply| reply.get("result").is_some());
        assert!(answered.map(|reply| reply["id"].as_i64().unwrap()).eq(-1..2_000));
    });
}

#[test]
fn behind_an_unbounded_job_a_full_queue_is_busy_so_that_stop_arrives() {
    on_both_transports(|mut peer| {
        peer.send(infinite(0));
        let padding = " ".repeat(1 << 20);
        (1..=20).for_each(|id| {
            peer.write(
                format!("{{\"id\":{id},{padding}\"cmd\":\"perft\",\"game\":\"duell\",\"depth\":1}}\n").as_bytes(),
            )
        });
        peer.send(json!({"id": 21, "cmd": "stop"}));
        peer.end_input();
        let replies = peer.remaining();
        let busy: Vec<&Value> =
            replies.iter().filter(|reply| reply["error"]["code"] == "busy").map(|reply| &reply["id"]).collect();
        assert_eq!((replies.len(), json!(busy)), (22, json!([17, 18, 19, 20])));
    });
}

#[test]
fn a_peer_that_reads_late_pauses_only_itself_and_loses_nothing() {
    let server = Server::start(&[]);
    let (mut socket, count) = (server.socket(), 3_000);
    let reader = BufReader::new(socket.try_clone().unwrap());
    let writer = std::thread::spawn(move || {
        (0..count).for_each(|id| {
            writeln!(socket, "{}", json!({"id": id, "cmd": "show", "game": "checkers", "svg": true})).unwrap()
        });
    });
    server.connect().ask(json!({"cmd": "go", "game": "checkers", "movetime": 500}));
    let ids = reader
        .lines()
        .take(count)
        .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap()["id"].as_u64().unwrap());
    assert!(ids.eq(0..count as u64));
    writer.join().unwrap();
}

#[test]
fn caps_answer_busy_and_a_vanished_peer_gives_back_what_it_held() {
    let server = Server::start(&["--max-hash", "20", "--max-threads", "3"]);
    let (mut hog, mut peer) = (server.socket(), server.connect());
    writeln!(hog, "{}", json!({"cmd": "go", "game": "checkers", "movetime": 1e9, "options": {"threads": 2}})).unwrap();
    hog.read_exact(&mut [0]).unwrap();
    let search = |hash| json!({"cmd": "go", "game": "checkers", "depth": 1, "options": {"threads": 8, "hash": hash}});
    peer.refused(search(16), "busy", "16 MiB of hash memory");
    assert_eq!(peer.ask(search(4))["threads"], 2);
    drop(hog);
    eventually(|| {
        peer.send(search(16));
        peer.reply()["result"]["threads"] == 3
    });
}

#[test]
fn connections_and_buffered_input_are_capped() {
    let server = Server::start(&["--max-connections", "1", "--max-input", "1"]);
    let mut first = server.connect();
    assert_eq!(first.ask(json!({"cmd": "hello"}))["limits"]["connections"], 1);
    first.refused(json!({"cmd": "import", "text": " ".repeat(2 << 20)}), "busy", "no room");
    first.ask(json!({"cmd": "isready"}));
    assert_eq!(server.connect().remaining()[0]["error"]["code"], "busy");
    drop(first);
    eventually(|| {
        let mut next = server.connect();
        next.send(json!({"cmd": "isready"}));
        next.line().is_some_and(|reply| reply.get("result").is_some())
    });
}

#[test]
fn a_token_guards_everything_but_hello() {
    run(&["serve", "--tcp", "0.0.0.0:0"]).refused("needs --token");
    let server = Server::start(&["--token", "sesame"]);
    let (mut peer, long) =
        (server.connect(), json!({"cmd": "import", "text": format!("1. 11-15 {}", " ".repeat(5000))}));
    peer.refused(json!({"cmd": "isready"}), "unauthorized", "token");
    peer.refused(json!({"cmd": "hello", "token": "sesam"}), "unauthorized", "wrong");
    peer.refused(long.clone(), "too_large", "4096 bytes");
    peer.ask(json!({"cmd": "hello", "token": "sesame"}));
    assert_eq!(peer.ask(long)["games"][0]["moves"], json!(["11-15"]));
}

#[test]
fn a_web_page_gets_nothing_done() {
    let server = Server::start(&[]);
    for path in ["/".to_owned(), "/".repeat(17 << 20)] {
        let mut peer = server.connect();
        peer.write(format!("POST {path} HTTP/1.1\r\nHost: localhost\r\n\r\n{{\"cmd\":\"isready\"}}\n").as_bytes());
        assert_eq!(peer.remaining(), Vec::<Value>::new());
    }
}

#[test]
fn sigterm_ends_the_daemon_after_every_result() {
    let mut server = Server::start(&[]);
    let mut peer = server.connect();
    peer.send(json!({"id": 1, "cmd": "go", "game": "checkers", "movetime": 1e9}));
    peer.line();
    server.process.signal("TERM");
    assert_eq!(reasons(&peer.remaining()), json!([[1, "stopped"]]));
    drop(peer);
    assert!(server.process.0.wait().unwrap().success());
}
