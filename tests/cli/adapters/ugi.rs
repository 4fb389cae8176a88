use serde_json::json;

use super::{Adapter, assert_has};
use crate::support::{Peer, move_texts};

#[test]
fn the_exchange_recorded_with_cutegames_is_answered() {
    let mut ugi = Adapter::start("ugi");
    let greeting = ugi.ask_until("ugi", "ugiok");
    assert!(greeting[0].starts_with("id name Spielwerk") && greeting[1].starts_with("id author"));
    assert_has(&greeting[2], "option name game type combo default checkers var checkers var duell");
    assert_eq!(ugi.ask("setoption name game value duell\nisready"), "readyok");
    assert_eq!(ugi.ask("uginewgame\nposition startpos moves a1-a6\nquery p1turn"), "response false");
    assert_eq!(ugi.ask("isready"), "readyok");
    assert_eq!(ugi.ask("position startpos moves a1-a6\nquery gameover"), "response false");
    let answer = ugi.ask("go p1time 1010 p2time 1000 p1inc 10 p2inc 10");
    let legal = move_texts(&Peer::start().ask(json!({"cmd": "moves", "game": "duell", "moves": ["a1-a6"]})));
    assert!(legal.iter().any(|legal| answer == format!("bestmove {legal}")), "{answer}");
    ugi.input = None;
    assert_eq!(ugi.ending().0, Some(0));
}

/// Plays as a manager does: it knows no rules, and both engines must agree on everything.
fn manage(game: &str, opening: &str) -> (Vec<String>, String) {
    let mut engines = ["--bot classic --depth 1", "--bot random --option seed=1"]
        .map(|flags| Adapter::start(&format!("ugi --game {game} {flags}")));
    let mut moves: Vec<String> = Vec::new();
    loop {
        // One gets the whole history, and the other only what is new.
        engines[0].send(&format!("position {opening} moves {}", moves.join(" ")));
        engines[1].send(&moves.last().map_or(format!("position {opening}"), |last| format!("moves {last}")));
        let mut agreed = |question: &str| {
            let [one, other] = engines.each_mut().map(|engine| engine.ask(&format!("query {question}")));
            assert_eq!(one, other);
            one.strip_prefix("response ").unwrap().to_owned()
        };
        if agreed("gameover") == "true" {
            return (moves, agreed("result"));
        }
        let mover = usize::from(agreed("p1turn") == "false");
        let answer = engines[mover].ask("go depth 1");
        let ["bestmove", word] = Vec::from_iter(answer.split(' '))[..] else { panic!("{answer}") };
        moves.push(word.to_owned());
    }
}

#[test]
fn a_manager_plays_every_game_and_a_seed_decides_the_dice() {
    for game in ["checkers", "duell"] {
        assert_ne!(manage(game, "startpos").1, "none");
    }
    for game in ["puff", "backgammon"] {
        let played = manage(game, "fen seed=1");
        assert!(played.1.ends_with("win") && played.0.iter().any(|word| word.contains(',')), "{played:?}");
        assert_eq!(played, manage(game, "startpos seed=1"));
        assert_ne!(played, manage(game, "fen seed=2"));
    }
}

#[test]
fn player_one_moves_first_and_has_the_first_clock() {
    let mut ugi = Adapter::start("ugi");
    assert_eq!(ugi.ask("position startpos\nquery p1turn"), "response true");
    assert_has(&ugi.ask("go p1time 0 p2time 9000000000"), "bestmove");
    assert_eq!(ugi.ask("position fen B:W18:B15 moves 15x22\nquery result"), "response p1win");
    assert_eq!(ugi.ask("go depth 1"), "bestmove 0000");
}

#[test]
fn faults_are_told_and_leave_no_manager_waiting() {
    let mut ugi = Adapter::start("ugi");
    assert_eq!(ugi.ask("dance"), "info string error: unknown command `dance`");
    assert_has(&ugi.ask("setoption name level 5"), "expected `setoption name NAME value VALUE`");
    assert_has(&ugi.ask("position startpos moves 11-15 11-16"), "info string error: move 2: ");
    assert_eq!(ugi.ask("query result"), "response p1win");
    assert_has(&ugi.ask("position fen B:W99:B1"), "off the board");
    assert_has(&ugi.ask("go depth 1"), "there is no position");
    assert_eq!(ugi.answer(), "bestmove 0000");
    assert_has(&ugi.ask("position startpos\ngo depth deep"), "`depth` cannot be `deep`");
    assert_eq!(ugi.answer(), "bestmove 0000");
    // The game before must not be played in its place.
    assert_has(&ugi.ask("setoption name game value chess\nposition startpos"), "chess");
    assert_has(&ugi.answer(), "chess");
    ugi.send("setoption name game value checkers\nsetoption name rules value {\"order\": 2}\nuginewgame");
    assert_eq!(ugi.ask("position fen B:W5:B3\ngo depth 1"), "bestmove 3x8");
}

#[test]
fn a_search_does_not_hold_up_isready_and_each_stop_finds_its_search() {
    let mut ugi = Adapter::start("ugi");
    assert_eq!(ugi.ask("go infinite\nisready"), "readyok");
    assert_has(&ugi.ask("stop\nposition fen B:W18:B15\ngo infinite\nstop"), "bestmove");
    assert_eq!(ugi.answer(), "bestmove 15x22");
}

#[test]
fn without_a_seed_player_one_draws_a_fresh_one_as_its_first_move() {
    let [(one, result), (other, _)] = [(); 2].map(|()| manage("backgammon", "startpos"));
    assert!(one[0].starts_with("seed=") && one[0] != other[0] && result.ends_with("win"), "{one:?} {other:?}");
    assert_eq!(manage("backgammon", &format!("fen {}", one[0])), (one[1..].to_vec(), result));

    let mut ugi = Adapter::start("ugi --game backgammon --depth 1");
    assert_has(&ugi.ask("position startpos moves 8/5,6/5"), "move 1: the dice need a seed");
    assert_has(&ugi.ask("position startpos moves seed=1 seed=2"), "info string error: move 2: ");
    assert_eq!(ugi.ask("query gameover"), "response true");
    let seeded = ugi.ask("position fen seed=5\ngo");
    assert_eq!(ugi.ask("setoption name dice_seed value 5\nposition startpos\ngo"), seeded);
}

#[test]
fn options_count_in_any_order_also_with_isready_between_them() {
    let options = ["rules value {\"order\": 2}", "game value checkers", "seed value 4", "bot value random"];
    let play = |options: Vec<&str>, between: &str| {
        let mut ugi = Adapter::start("ugi --game duell");
        options.iter().for_each(|option| ugi.send(&format!("setoption name {option}\n{between}")));
        let moves = (0..24).map(|_| ugi.ask_until("position fen B:W8:BK3\ngo depth 1", "bestmove").pop().unwrap());
        moves.collect::<Vec<_>>()
    };
    let expected = play(options.into_iter().rev().collect(), "");
    // Without its seed, the bot would not repeat one of four moves.
    assert!(expected[0].starts_with("bestmove 3-") && expected.iter().all(|best| *best == expected[0]), "{expected:?}");
    assert_eq!(play(options.into(), ""), expected);
    assert_eq!(play(options.into(), "isready"), expected);
}

#[test]
fn a_refused_bot_or_value_plays_nothing_but_an_option_for_other_engines_is_only_told() {
    let mut ugi = Adapter::start("ugi --depth 1");
    for (option, good, bad) in [("bot", "spielwerk", "clasic"), ("level", "3", "99")] {
        let answers = ugi.ask_until(&format!("setoption name {option} value {bad}\ngo"), "bestmove");
        assert_has(&answers[0], "info string error: ");
        assert_eq!(answers.last().unwrap(), "bestmove 0000");
        assert_eq!(ugi.ask("query gameover"), "response true");
        assert_eq!(ugi.ask(&format!("setoption name {option} value {good}\nquery gameover")), "response false");
    }
    assert_has(&ugi.ask("setoption name ownbook value false\nposition fen B:W18:B15\ngo"), "ownbook");
    assert_eq!(ugi.answer(), "bestmove 15x22");
}

#[test]
fn go_perft_counts_as_chess_engines_do_and_a_stopped_count_is_no_answer() {
    let mut ugi = Adapter::start("ugi");
    let lines = ugi.ask_until("position startpos\ngo perft 3", "Nodes searched");
    assert_eq!((lines.len(), lines.last().unwrap().as_str()), (8, "Nodes searched: 302"));
    assert!(lines.contains(&"11-15: 40".to_owned()), "{lines:?}");
    assert_eq!(ugi.ask("go perft 40\nstop"), "info string error: the count was stopped");
}
