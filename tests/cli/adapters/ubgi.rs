use super::{Adapter, assert_has};

const START: &str = "position gnubgid 4HPwATDgc/ABMA";
/// The side on roll has two checkers on its 4-point, and the other six on its 6-point.
const FAR_AHEAD: &str = "position gnubgid 4AcAAAwAAAAAAA";
/// The side on roll bears off its two checkers with 25 throws of 36, and else loses.
const LAST_ROLL: &str = "position gnubgid AQAAKAAAAAAAAA";

/// The equity in the last `info` line.
fn equity(ubgi: &mut Adapter, lines: &str) -> f64 {
    let answers = ubgi.ask_until(lines, "best");
    let (_, rest) = answers[answers.len() - 2].split_once(" eq ").unwrap();
    rest.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn the_exchange_of_a_bgci_duel_is_answered() {
    let mut ubgi = Adapter::start("ubgi");
    let greeting = ubgi.ask_until("ubgi", "ubgiok").join("\n");
    for words in ["id name Spielwerk", "option name Threads type spin", "option name Seed", "var nackgammon"] {
        assert_has(&greeting, words);
    }
    ubgi.send("setoption name Variant value nackgammon\nsetoption name Threads value 1\nsetoption name Seed value 3");
    assert_eq!(ubgi.ask("setoption name Deterministic value true\nnewgame\nisready"), "readyok");
    let answers = ubgi.ask_until(&format!("{START}\ndice 1 3\ngo role chequer"), "best");
    assert_eq!(answers.last().unwrap(), "bestmove 8/5 6/5");
    assert_has(&answers[answers.len() - 2], "info role chequer depth 3 nodes ");
    assert_eq!(ubgi.ask(&format!("{FAR_AHEAD}\ndice 6 5\ngo")), "bestmove 4/off 4/off");
    let xgid = "position xgid XGID=-a-----------------bbbbbbA:0:0:1:66:0:0:0:0:10";
    assert_eq!(ubgi.ask(&format!("{xgid}\ngo role chequer depth 1")), "bestmove pass");
}

#[test]
fn the_cube_and_the_score_are_those_of_the_player_on_roll() {
    let mut ubgi = Adapter::start("ubgi --depth 2");
    let mut cube = |context: &str| ubgi.ask(&format!("{context}\n{LAST_ROLL}\ngo role cube"));
    assert_eq!(cube("newsession type money"), "bestcube double");
    assert_eq!(cube("setcube value 2 owner p1"), "bestcube nodouble");
    assert_eq!(cube("setturn p1"), "bestcube double");
    // The first game at match point is the Crawford game.
    assert_eq!(cube("newsession type match length 7\nsetscore 6 1"), "bestcube nodouble");
    assert_eq!(cube("newgame\nsetscore 6 3"), "bestcube double");
    assert_eq!(cube("setturn p0"), "bestcube nodouble");
    assert_eq!(cube("newsession type match length 7 crawford off\nsetscore 3 6"), "bestcube double");
    assert_eq!(ubgi.ask("dice 6 5\ngo role turn"), "bestturn cube=double move=3/off 2/off");
}

#[test]
fn play_is_cubeless_until_the_manager_speaks_of_a_cube() {
    let (mut ubgi, question) = (Adapter::start("ubgi --depth 1"), format!("{START}\ndice 3 1\ngo"));
    let cubeless = equity(&mut ubgi, &question);
    assert!(equity(&mut ubgi, &format!("setcube value 2 owner p0\n{question}")) > 2.0 * cubeless);
    assert_eq!(equity(&mut ubgi, &format!("setoption name EvalMode value cubeless\n{question}")), cubeless);
}

#[test]
fn faults_have_the_drafts_codes_and_nothing_else_is_played() {
    let mut ubgi = Adapter::start("ubgi --depth 1");
    for (lines, answer) in [
        ("dance", "error unknown_command dance"),
        ("go", "error missing_context position"),
        (&format!("{START}\ngo role chequer"), "error missing_context dice"),
        ("dice 6 7", "error bad_argument dice are two numbers"),
        ("dice 6 1\ngo role dancer", "error bad_argument `dancer` is no role"),
        ("position gnubgid 4HPwATDgc", "error bad_argument "),
        ("go", "error missing_context position"),
        ("newsession type match", "error bad_argument expected `newsession"),
        ("setoption name Variant value hypergammon", "error unsupported_feature the variant hypergammon"),
        (&format!("{START}\ngo"), "error unsupported_feature"),
    ] {
        assert_has(&ubgi.ask(lines), answer);
    }
    assert_eq!(ubgi.ask("setoption name Variant value backgammon\ngo"), "bestmove 13/7 8/7");
}
