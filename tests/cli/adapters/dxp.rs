//! DXP, as an adapter in both roles and as a kind of bot.

use std::{
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    thread,
};

use serde_json::json;

use super::{Adapter, assert_has, next_of};
use crate::support::{PATIENCE, Ran, run};

/// The other end of a connection.
struct Peer(BufReader<TcpStream>);

impl Peer {
    fn new(socket: TcpStream) -> Self {
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(socket))
    }

    fn send(&mut self, message: &str) {
        self.0.get_mut().write_all(format!("{message}\0").as_bytes()).unwrap();
    }

    /// Empty at the end.
    fn hear(&mut self) -> String {
        let mut bytes = Vec::new();
        self.0.read_until(0, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap().trim_end_matches('\0').to_owned()
    }

    fn ask(&mut self, message: &str) -> String {
        self.send(message);
        self.hear()
    }
}

fn listening(flags: &str) -> (Adapter, String) {
    let adapter = Adapter::start(&format!("dxp --port 0 {flags}"));
    let address = next_of(&adapter.errors).unwrap().strip_prefix("listening on ").unwrap().to_owned();
    (adapter, address)
}

fn connected(flags: &str) -> (Adapter, Peer) {
    let (adapter, address) = listening(flags);
    (adapter, Peer::new(TcpStream::connect(address).unwrap()))
}

fn printed(adapter: &Adapter) -> String {
    Vec::from_iter(std::iter::from_fn(|| next_of(&adapter.lines))).join("\n")
}

/// A request for a game from a position with White to move.
fn request(follower: char, pieces: &[(usize, char)]) -> String {
    let letter = |square| pieces.iter().find(|(at, _)| *at == square).map_or('e', |&(_, letter)| letter);
    format!("R01{:32}{follower}010075BW{}", "Ann", String::from_iter((1..=50).map(letter)))
}

#[test]
fn the_follower_plays_takes_back_and_keeps_its_games() {
    let (mut adapter, mut peer) = connected("--depth 2");
    assert!(peer.ask(&format!("R01{:32}Z010075A", "Ann")).ends_with('0'));
    assert!(peer.ask("M0000322800").starts_with('M'));
    peer.send("Ca chat\nof two lines");
    assert_eq!(peer.ask("B009W"), "K2");
    assert_eq!(peer.ask("B001W"), "K0");
    assert!(peer.ask("M0000322800").starts_with('M'));
    assert_eq!(peer.ask("E10"), "E00");

    assert!(peer.ask(&request('W', &[(46, 'W'), (10, 'z')])).ends_with('0'));
    assert_eq!(&peer.hear()[5..], "46050110");
    assert_eq!(peer.ask("E10"), "E00");

    // It admits a loss, and does not believe a claim.
    assert!(peer.ask(&request('Z', &[(46, 'W'), (10, 'z')])).ends_with('0'));
    assert_eq!(peer.ask("M000046050110"), "E10");
    peer.send("E00");
    assert!(peer.ask(&format!("R01{:32}Z000000A", "Ann")).ends_with('0'));
    assert_eq!(peer.ask("E31"), "E01");

    let (code, told) = adapter.ending();
    let results =
        "game 1: won against Anngame 2: won against Anngame 3: lost against Anngame 4: unfinished against Ann";
    assert_eq!((code, told.as_str()), (Some(0), results));
    let pdn = printed(&adapter);
    assert_eq!((pdn.matches("[GameType \"20").count(), pdn.matches("1. 32-28").count()), (4, 1), "{pdn}");
}

#[test]
fn a_bad_request_is_refused_and_a_bad_move_ends_the_adapter() {
    for (message, words) in [
        ("M0000322300", "the move 32-23 is illegal at ply 1"),
        ("hello", "`hello` is no message of DXP"),
        ("A0", "came at the wrong time"),
    ] {
        let (mut adapter, mut peer) = connected("--depth 1");
        assert!(peer.ask(&format!("R02{:32}Z010075A", "Ann")).ends_with('1'));
        assert!(peer.ask(&format!("R01{:32}Z010075BWzeew", "Ann")).ends_with('2'));
        assert_has(&peer.hear(), "has 4 squares, and the board 50");
        assert!(peer.ask(&format!("R01{:32}Z010075A", "Ann")).ends_with('0'));
        assert_has(&peer.ask(message), words);
        let (code, told) = adapter.ending();
        assert_ne!(code, Some(0));
        assert_has(&told, words);
        assert_has(&printed(&adapter), "[White \"Ann\"]");
    }
}

#[test]
fn an_initiator_and_a_follower_agree_on_their_results() {
    let (mut follower, address) = listening("--bot random --option seed=1");
    let ran = run(&["adapter", "dxp", "--call", &address, "--games", "2", "--depth", "4"]);
    assert_eq!(ran.stderr.matches(": won against Spielwerk").count(), 2, "{}", ran.stderr);
    let pdn = ran.ok();
    assert!(pdn.contains("[Result \"2-0\"]") && pdn.contains("[Result \"0-2\"]"), "{pdn}");
    let (code, told) = follower.ending();
    assert_eq!((code, told.matches(": lost against Spielwerk").count()), (Some(0), 2), "{told}");
}

fn play(bot: &str, flags: &str) -> Ran {
    let fixed = "--bot random,depth=1 --games 4 --seed 3 --json --rule variant=international";
    let words = ["match", "checkers", "--bot", bot].into_iter().chain(fixed.split(' ')).chain(flags.split_whitespace());
    run(&Vec::from_iter(words))
}

#[test]
fn an_engine_plays_a_whole_match_on_one_connection() {
    // With few moves to a period, each game is several to the engine.
    for flags in ["--concurrency 2", "--tc 7/600"] {
        let (_engine, address) = listening("--depth 4");
        let outside = play(&format!("dxp:{address},name=engine"), flags).json();
        let standing = &outside["standings"][0];
        assert_eq!((&standing["name"], &standing["forfeits"]), (&json!("engine"), &json!(0)), "{outside}");
        assert_eq!(standing["wins"], 4, "{outside}");
    }
}

/// It accepts every game, and then sends this message instead of a move.
fn scripted(message: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let bot = format!("dxp:{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut peer in listener.incoming().map_while(Result::ok).map(Peer::new) {
            while let Some(letter) = peer.hear().chars().next() {
                if letter == 'R' {
                    peer.send(&format!("A{:32}0\0Cgood luck\0{message}", "Bob"));
                }
            }
        }
    });
    bot
}

#[test]
fn an_engine_loses_by_its_faults_but_not_by_its_adjudication() {
    for (message, cause) in [("M0000015000", "illegal_move"), ("K0", "garbage"), ("E10", "error")] {
        assert_eq!(play(&scripted(message), "").json()["standings"][0]["forfeit_reasons"], json!({cause: 4}));
    }
    let ran = play(&scripted("E20"), "");
    assert_ne!(ran.code, Some(0));
    assert_has(&ran.stderr, "switch its adjudication off");
}

#[test]
fn what_dxp_cannot_say_is_refused() {
    for flags in ["--movetime 100", "--tc 60+1", "--tc 90", "--tc 1000/60", "--tc 60 --depth 3"] {
        play(&scripted("E10"), flags).refused("whole minutes for up to 999 moves");
    }
    let ran = run(&["match", "checkers", "--bot", &scripted("E10"), "--bot", "random"]);
    assert_ne!(ran.code, Some(0));
    assert_has(&ran.stderr, "variant=international");
}
