//! The `ugi:`, `hub:`, `ubgi:` and `gnubg:` kinds of bot.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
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
        ("ubgi", "backgammon", "--depth 1 --rule match_length=3"),
        ("hub", "checkers", "--depth 2"),
        ("hub", "checkers", "--depth 2 --rule order=5"),
        ("hub", "checkers", "--depth 2 --rule variant=international"),
        ("hub", "checkers", "--depth 2 --rule variant=russian"),
        ("hub", "checkers", "--depth 2 --rule variant=pool"),
        ("hub", "checkers", "--depth 2 --rule variant=italian"),
    ] {
        // By default only the built-in bots get paired dice.
        let flags = &format!("{flags} --dice paired");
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
        ("checkers", adapter("hub"), "--rule flying_kings=true", "cannot be told the rule flying_kings=true"),
        ("checkers", scripted("ugi", ":"), "--rule order=5", "no option `rules`"),
        ("backgammon", adapter("ubgi"), "--rule cube=true", "no way to ask for take or drop"),
        ("backgammon", adapter("ubgi") + ",level=99", "--depth 1", "`level` must be"),
        ("backgammon", bare_ubgi(), "--rule match_length=3", "cannot be told a match's score"),
        ("backgammon", fake_gnubg("8/5 6/5"), "--rule cube=true --rule gammons=false", "only for single games"),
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
    watched_gnubg(answer, Duration::ZERO).0
}

/// Like the real one, it serves one caller at a time. Also gives the boards that it is sent.
fn watched_gnubg(answer: &'static str, delay: Duration) -> (String, Receiver<String>) {
    let (listener, (heard, boards)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for socket in listener.incoming().map_while(Result::ok) {
            let _hung_up = BufReader::new(&socket).lines().try_for_each(|board| {
                let _unwatched = heard.send(board?);
                thread::sleep(delay);
                writeln!(&socket, "{answer}")
            });
        }
    });
    (format!("gnubg:{address}"), boards)
}

/// Like the engines of bgci, it knows no limits and no session. It passes the rest on to our adapter.
fn bare_ubgi() -> String {
    let filter = "s/^go .*/unknown/; s/^newsession.*/unknown/";
    format!("ubgi:sh -c \"sed -u '{filter}' | '{}' adapter ubgi --depth 1\"", env!("CARGO_BIN_EXE_spielwerk"))
}

#[test]
fn gnubg_is_told_of_jacoby_and_gammons() {
    for (rules, start, end) in [
        ("--rule cube=false", "board:a:b:9999:", " jacobyrule off"),
        ("--rule cube=true --rule jacoby=true", "board:a:b:9999:", " jacobyrule on"),
        ("--rule gammons=false", "board:a:b:1:0:0:", " jacobyrule off"),
    ] {
        let (gnubg, boards) = watched_gnubg("1/24", Duration::ZERO);
        play("backgammon", &gnubg, &format!("--depth 1 {rules}")).ok();
        let asked = boards.try_iter().find(|board| board.contains("jacobyrule")).unwrap();
        assert!(asked.starts_with(start) && asked.ends_with(end), "{rules}: {asked}");
    }
}

#[test]
fn gnubg_gets_one_game_at_a_time_and_no_default_time_limit() {
    // Its answer comes long after the default move time and its margin, and is then judged as a move.
    let (gnubg, _) = watched_gnubg("1/24", Duration::from_millis(700));
    let bots = ["--bot", &gnubg, "--bot", "random,depth=1"];
    let args = [&["match", "backgammon", "--games", "4", "--concurrency", "2", "--seed", "1", "--json"][..], &bots[..]];
    let summary = run(&args.concat()).json();
    let standing = summary["standings"].as_array().unwrap().iter().find(|bot| bot["name"] == "gnubg").unwrap();
    assert_eq!(standing["forfeit_reasons"], json!({"illegal_move": 4}));
    play("backgammon", &gnubg, &format!("--bot {gnubg}")).refused("serves one program at a time");
}

#[test]
fn a_ubgi_engine_needs_to_know_only_the_core() {
    assert_eq!(standing("backgammon", &format!("{},name=it", bare_ubgi()), "--depth 2")["wins"], 2);
}

#[test]
fn bot_check_tries_what_each_protocol_can_ask_for() {
    let check = |spec: &str, more: &[&str]| {
        let ran = run(&[&["bot", "check", spec, "--time-margin", "30000", "--json"][..], more].concat());
        let verdict: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{}", ran.stderr));
        let checks = verdict["checks"].as_array().unwrap().iter().map(|check| check["check"].as_str().unwrap());
        (ran.code, Vec::from_iter(checks).join(", "), ran.stdout)
    };
    let limits = "depth, nodes, movetime, clock, stop";
    for (protocol, more, rules) in
        [("ugi", &["--game", "duell"][..], "rules, "), ("hub", &[][..], ""), ("ubgi", &[][..], "rules, ")]
    {
        let (code, checks, output) = check(&format!("{},bot=random", adapter(protocol)), more);
        assert_eq!((code, checks), (Some(0), format!("start, legal moves, {rules}{limits}")), "{output}");
    }
    let (code, checks, output) = check(&fake_gnubg("1/24"), &[]);
    assert_eq!((code, checks.as_str()), (Some(1), "start, legal moves"));
    assert_has(&output, "made an illegal move");
    run(&["bot", "check", &scripted("ugi", ":")]).refused("name it with --game");
    let claiming =
        scripted("ugi", "echo bestmove 0").replace("ugi) ", "ugi) echo option name game type combo var duell var go; ");
    assert_has(&check(&claiming, &[]).2, "it is tested in duell\"");
}

#[test]
fn a_wrong_play_of_gnubg_is_a_forfeit() {
    assert_eq!(standing("backgammon", &fake_gnubg("1/24"), "--depth 1")["forfeit_reasons"], json!({"illegal_move": 2}));
}
