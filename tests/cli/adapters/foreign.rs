//! The `ugi:`, `hub:` and `gnubg:` kinds of bot.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    thread,
};

use serde_json::{Value, json};

use super::assert_has;
use crate::support::{Ran, run};

fn adapter(protocol: &str) -> String {
    format!("{protocol}:'{}' adapter {protocol}", env!("CARGO_BIN_EXE_spielwerk"))
}

fn play(game: &str, bot: &str, flags: &str) -> Ran {
    let args = ["match", game, "--bot", bot, "--bot", "random", "--games", "2", "--seed", "3", "--json"];
    run(&args.into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
}

fn standing(game: &str, bot: &str, flags: &str) -> Value {
    play(game, bot, flags).json()["standings"][0].take()
}

#[test]
fn a_bot_behind_an_adapter_plays_as_it_does_inside() {
    for (protocol, game, flags) in [
        ("ugi", "checkers", "--depth 2 --rule order=3"),
        ("ugi", "duell", "--depth 1 --rule ranks=9"),
        ("ugi", "puff", "--depth 1"),
        ("ugi", "backgammon", "--depth 1 --rule cube=true --rule match_length=3"),
        ("hub", "checkers", "--depth 2"),
        ("hub", "checkers", "--depth 2 --rule order=5"),
    ] {
        let outside = standing(game, &format!("{},bot=classic,name=classic", adapter(protocol)), flags);
        assert_eq!(outside, standing(game, "classic", flags), "{protocol} {game} {flags}");
    }
}

#[test]
fn clocks_and_seeds_reach_the_engine() {
    for protocol in ["ugi", "hub"] {
        let outside = standing("checkers", &format!("{},bot=random,name=twin", adapter(protocol)), "--tc 40/600+1");
        assert_eq!(outside, standing("checkers", "random,name=twin", "--tc 40/600+1"), "{protocol}");
    }
}

/// An engine that greets in either protocol, and runs `thought` when it is to move.
fn scripted(protocol: &str, thought: &str) -> String {
    let greeting = "ugi) echo ugiok;; isready) echo readyok;; hub) echo wait;; init) echo ready;; ping) echo pong;;";
    format!("{protocol}:sh -c 'while read -r word rest; do case $word in {greeting} go) {thought};; esac; done'")
}

#[test]
fn faults_are_forfeits_with_the_usual_causes() {
    for (protocol, illegal, empty) in [("ugi", "bestmove 1-32", "bestmove"), ("hub", "done move=1-32", "done")] {
        for (thought, flags, cause) in [
            (format!("echo {illegal}"), "--depth 1", "illegal_move"),
            (format!("echo {empty}"), "--depth 1", "garbage"),
            ("exit 3".to_owned(), "--depth 1", "crash"),
            ("yes info".to_owned(), "--depth 1", "flood"),
            (":".to_owned(), "--movetime 10", "stall"),
        ] {
            // A margin that no load makes the other bot miss.
            let flags = format!("{flags} --time-margin 1000");
            assert_eq!(
                standing("checkers", &scripted(protocol, &thought), &flags)["forfeit_reasons"],
                json!({cause: 2})
            );
        }
    }
}

#[test]
fn an_engine_that_cannot_play_fails_the_match_and_says_why() {
    for (game, bot, flags, words) in [
        ("duell", adapter("hub"), "--depth 1", "checkers only"),
        ("checkers", adapter("ugi") + ",levle=3", "--depth 1", "has no option `levle`"),
        ("checkers", adapter("ugi") + ",level=99", "--depth 1", "`level` must be"),
        ("checkers", adapter("hub") + ",level=99", "--depth 1", "`level` must be"),
        ("checkers", scripted("ugi", ":"), "--rule order=5", "no option `rules`"),
        ("puff", fake_gnubg("8/5 6/5"), "--depth 1", "only plays backgammon"),
        ("backgammon", fake_gnubg("8/5 6/5"), "--rule doubles=two", "does not know the rule doubles"),
        ("backgammon", fake_gnubg("hello"), "--depth 1", "which is no play"),
    ] {
        let ran = play(game, &bot, flags);
        assert_ne!(ran.code, Some(0));
        assert_has(&ran.stderr, words);
    }
}

/// It gives one answer to every board.
fn fake_gnubg(answer: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for socket in listener.incoming().map_while(Result::ok) {
            let _hung_up = BufReader::new(&socket).lines().try_for_each(|_| writeln!(&socket, "{answer}"));
        }
    });
    format!("gnubg:{address}")
}

#[test]
fn a_wrong_play_of_gnubg_is_a_forfeit() {
    assert_eq!(standing("backgammon", &fake_gnubg("1/24"), "--depth 1")["forfeit_reasons"], json!({"illegal_move": 2}));
}
