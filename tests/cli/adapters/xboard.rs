use super::{Adapter, assert_has};
use crate::support::spielwerk;

fn features(xboard: &mut Adapter) -> String {
    xboard.ask_until("xboard\nprotover 2", "feature myname").join("\n")
}

fn playing(variant: &str, board: &str) -> Adapter {
    let mut xboard = Adapter::start("xboard --depth 2");
    assert_has(&features(&mut xboard), "variants=\"duell,checkers,checkers4x4,");
    assert_has(&xboard.ask(&format!("new\nvariant {variant}\nforce")), "setup (");
    xboard.send(&format!("setboard {board} - - 0 1"));
    xboard
}

/// Asserts that these lines get no answer.
#[track_caller]
fn accepts(xboard: &mut Adapter, lines: &str) {
    assert_eq!(xboard.ask(&format!("{lines}\nping 7")), "pong 7");
}

#[test]
fn a_long_jump_goes_in_parts_with_a_pass_between() {
    let mut xboard = playing("checkers", "8/2m5/8/4m3/8/6m1/7M/8 w");
    assert_eq!(xboard.ask("go"), "move h2xg3xe5-d6");
    assert_has(&xboard.ask("lift c7"), "telluser Not yet: the jump goes on");
    assert_eq!(xboard.answer(), "highlight 8/8/8/8/8/8/8/8");
    assert_has(&xboard.ask("usermove c7b6"), "Illegal move (the jump goes on");
    assert_eq!(xboard.ask("usermove @@@@"), "move d6xc7-b8k");
    assert_eq!(xboard.answer(), "1-0 {no moves}");

    accepts(&mut xboard, "force\nremove\nundo\nplayother");
    assert_eq!(xboard.ask("usermove h2g3,g3e5,e5d6"), "move @@@@");
    assert_eq!(xboard.ask("usermove d6c7,c7b8k"), "1-0 {no moves}");
}

#[test]
fn a_die_with_two_routes_is_led_by_its_corner() {
    let mut xboard = playing("duell", "8k/9/9/9/3E5/9/9/K8 w");
    assert_eq!(xboard.ask("lift d4"), "highlight 9/9/3B5/2wCw4/1BC1CB3/2wCw4/3B5/9");
    assert_eq!(xboard.ask("put d5\nlift d5"), "highlight 9/9/9/2B1B4/9/9/9/9");
    assert_has(&xboard.ask("put e5"), "choice ");
    assert_eq!(xboard.ask("usermove d4e5"), "Illegal move (two routes lead there): d4e5");
    // The second form is how XBoard sends Black's moves.
    accepts(&mut xboard, "usermove d4d5,d5e5\nundo\nusermove d4e5,e4d5");
}

#[test]
fn ten_ranks_count_from_zero() {
    let mut xboard = playing("checkers10x10", "9m/10/10/10/10/10/10/10/10/M9 w");
    assert_eq!(xboard.ask("go"), "move a0b1");
}

#[test]
fn white_begins_on_an_unturned_board_where_the_variant_says_so() {
    assert_eq!(playing("russian", "8/2m5/1M6/6m1/8/8/8/M7 w").ask("go"), "move b6xc7xg5-h4k");
    assert_eq!(playing("international", "10/10/10/10/10/10/3m6/10/10/K9 w").ask("go").get(..11), Some("move a0xd3-"));
    assert_eq!(playing("italian", "m7/8/8/8/8/8/8/7M w").ask("go"), "move h1g2");
}

#[test]
fn a_search_shows_its_thoughts_and_can_be_hurried_or_dropped() {
    let mut xboard = Adapter::start("xboard --game checkers --option book=never");
    let thought = xboard.ask("new\npost\nlevel 0 6000 0\ntime 36000000\nusermove c3d4\nping 1");
    let words: Vec<&str> = thought.split(' ').collect();
    assert!(words[..4].iter().all(|word| word.parse::<i64>().is_ok()) && words[4].contains("6-"), "{thought}");
    let lines = xboard.ask_until("?", "pong 1");
    assert!(lines[lines.len() - 2].starts_with("move "), "{lines:?}");
    accepts(&mut xboard, "new\nnopost\nusermove c3d4\nforce\nundo");
}

#[test]
fn the_book_plays_on_a_clock_unless_a_depth_or_nodes_are_fixed() {
    for (flags, limit, is_book) in
        [("", "", true), ("", "sd 2\n", false), (" --depth 2", "", false), (" --nodes 500", "", false)]
    {
        let mut xboard = Adapter::start(&format!("xboard --game checkers{flags}"));
        let first = xboard.ask(&format!("new\npost\nlevel 0 6000 0\n{limit}time 36000000\nusermove c3d4"));
        assert_eq!(first.starts_with("move "), is_book, "{flags}{limit}: {first}");
    }
}

#[test]
fn faults_are_answered_as_the_protocol_says() {
    let mut xboard = playing("duell", "8k/9/9/9/3E5/9/9/K8 w");
    assert_eq!(xboard.ask("dance now"), "Error (unknown command): dance now");
    assert_eq!(xboard.ask("undo"), "Error (no move to take back): undo");
    assert_eq!(xboard.ask("level 40"), "Error (wrong number of arguments): level 40");
    for text in ["d4d7", "d4", "ü", "z99z1", "d4d6,", "@@@@"] {
        let answer = xboard.ask(&format!("usermove {text}"));
        assert!(answer.starts_with("Illegal move (") && answer.ends_with(text), "{answer}");
    }
    for board in ["9/9 w", "8k/9/9/9/3X5/9/9/K8 w", "8k/9/9/9/3ü5/9/9/K8 w", "999999k w", "8k/9/9/9/9/9/9/K8"] {
        assert_has(&xboard.ask(&format!("setboard {board}")), "tellusererror Illegal position: ");
    }
    assert_has(&xboard.ask("usermove a1a2"), "Illegal move (");
    assert_has(&xboard.ask("new\nvariant checkers16x16"), "tellusererror `checkers16x16` is not supported");
    assert_has(&xboard.ask("go"), "not supported");
    assert_has(&xboard.ask("new\ngo"), "move ");
}

#[test]
fn a_plugin_plays_like_any_bot() {
    let library =
        std::env::current_exe().unwrap().with_file_name(format!("libgreedy.{}", std::env::consts::DLL_EXTENSION));
    let mut command = spielwerk();
    command.args(["adapter", "xboard", "--bot", "mine", "--plugin"]).arg(format!("mine={}", library.display()));
    let mut xboard = Adapter::of(&mut command);
    assert_has(&features(&mut xboard), " mine\"");
    assert_has(&xboard.ask("new\nsd 1\ngo"), "move ");
}

#[test]
fn the_bot_and_its_options_are_offered_and_the_command_line_is_not_overruled() {
    let mut xboard = Adapter::start("xboard --option level=4");
    let offered = features(&mut xboard);
    for words in ["option=\"bot -combo *spielwerk /// ", "option=\"level -spin 4 1 10\"", "memory=1 smp=1"] {
        assert_has(&offered, words);
    }
    accepts(&mut xboard, "memory 68\ncores 2\noption level=7\noption seed=");
    assert_has(&features(&mut xboard), "level -spin 7 1 10");
    assert_has(&xboard.ask("option level=99"), "tellusererror `level` must be");
    assert_has(&features(&mut Adapter::start("xboard --threads 2")), "memory=1 smp=0");
}

#[test]
fn a_hint_is_given_and_not_played() {
    let mut xboard = playing("checkers", "7m/8/8/8/3m4/2M5/8/8 w");
    assert_eq!(xboard.ask("post\nplayother\nhint"), "Hint: c3e5");
    xboard.ask("nopost\nanalyze");
    assert_eq!(xboard.ask_until("hint", "Hint").last().unwrap(), "Hint: c3e5");
    xboard.ask_until("exit\nping 1", "pong");
    accepts(&mut xboard, "usermove c3d4,d4e5");
}

#[test]
fn it_resigns_a_lost_game_and_agrees_to_a_dead_draw_unless_it_is_to_play_on() {
    let (lost, dead, won) = ("1k1k1k1k/k7/8/8/8/8/8/2M5 w", "1k6/8/8/8/8/8/8/6K1 w", "1k6/8/8/8/8/8/8/K1K1K3 w");
    let after = |board: &str, lines: &str| {
        let mut answers = playing("checkers", board).ask_until(&format!("go\nping 1\n{lines}ping 2"), "pong 2");
        answers.retain(|line| !line.starts_with("pong"));
        Vec::from_iter(answers.iter().map(|line| if line.starts_with("move") { "move" } else { line })).join(", ")
    };
    assert_eq!(after(lost, ""), "resign");
    assert_eq!(after(dead, ""), "move, offer draw");
    assert_eq!(after(won, "draw\n"), "move");

    let mut xboard = playing("checkers", dead);
    xboard.ask_until("go", "offer draw");
    assert_eq!(xboard.ask("draw"), "offer draw");
    accepts(&mut xboard, "force\nundo\ndraw");

    let mut stubborn = Adapter::start("xboard --game checkers --depth 2 --play-on");
    assert_has(&stubborn.ask(&format!("new\nforce\nsetboard {lost}\ngo")), "move ");
    accepts(&mut stubborn, "draw");
}
