use super::{Adapter, assert_has};

const START: &str = "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";

/// A position in Hub's letters, from pieces on PDN squares.
fn position(side: char, pieces: &[(usize, char)]) -> String {
    let letter = |square| pieces.iter().find(|(at, _)| *at == square).map_or('e', |&(_, letter)| letter);
    std::iter::once(side).chain((1..=32).rev().map(letter)).collect()
}

#[test]
fn it_greets_and_names_the_victims_of_a_capture() {
    let mut hub = Adapter::start("hub");
    let greeting = hub.ask_until("hub", "wait");
    assert_has(&greeting[0], "id name=Spielwerk version=");
    assert_eq!(hub.ask("set-param name=level value=9\nunknown words\ninit"), "ready");
    assert_eq!(hub.ask("new-game\nping"), "pong");
    assert_has(
        &hub.ask(&format!("pos pos={START} moves=\"11-15 22-18\"\nlevel depth=1\ngo think")),
        "done move=15x22x18",
    );
    let ring = position('W', &[(15, 'W'), (18, 'b'), (19, 'b'), (26, 'b'), (27, 'b')]);
    let lines = hub.ask_until(&format!("pos pos={ring}\nlevel depth=3\ngo think"), "done");
    assert_eq!(lines.last().unwrap(), "done move=15x15x18x19x26x27");
    assert_has(&lines[0], "score=99.99");
    assert_eq!(hub.ask(&format!("pos pos={ring} moves=15x15x27x26x19x18\ngo think")), "done");
}

#[test]
fn it_plays_on_where_our_rules_would_draw() {
    let (kings, shuffle) = (position('W', &[(1, 'W'), (32, 'B')]), "01-05 32-28 05-01 28-32 ".repeat(3));
    let answer = Adapter::start("hub").ask(&format!("pos pos={kings} moves=\"{shuffle}\"\nlevel depth=2\ngo think"));
    assert_has(&answer, "done move=1-");
}

#[test]
fn pondering_ends_at_a_hit_or_a_stop() {
    let mut hub = Adapter::start("hub");
    for end in ["ponder-hit", "stop"] {
        assert_eq!(hub.ask(&format!("pos pos={START}\nlevel move-time=0.01\ngo ponder\nping")), "pong");
        assert_has(&hub.ask(end), "done move=");
    }
}

#[test]
fn faults_are_told_and_no_other_position_is_played() {
    let mut hub = Adapter::start("hub --depth 1");
    for (command, words) in [
        (format!("pos pos={START} moves=\"11-15 11-16\""), "move 2, 11-16, is illegal"),
        ("pos pos=Wbbbeeewww".to_owned(), "no supported board has 9 squares"),
        ("pos pos=ü".to_owned(), "begins with W or B"),
        ("set-param name=variant value=frisian".to_owned(), "`frisian` is not supported"),
    ] {
        assert_has(&hub.ask(&command), words);
        assert_has(&hub.ask("go think"), "error message=\"");
        assert_eq!(hub.answer(), "done");
    }
    assert_has(&hub.ask(&format!("set-param name=variant value=english\npos pos={START}\ngo think")), "done move=");
}

#[test]
fn each_variant_has_its_own_rules_and_squares() {
    let board = |squares: usize, pieces: &[(usize, char)]| {
        let letter = |square| pieces.iter().find(|(at, _)| *at == square).map_or('e', |&(_, letter)| letter);
        format!("W{}", String::from_iter((1..=squares).map(letter)))
    };
    // Only a flying king reaches its victim, and only a man that captures backward.
    let (flight, back) = (board(50, &[(46, 'W'), (10, 'b')]), board(32, &[(15, 'w'), (18, 'b'), (1, 'b')]));
    for (variant, position, expected) in [
        (None, &flight, "done move=46x5x10"),
        (Some("normal"), &flight, "done move=46x5x10"),
        (Some("english"), &flight, "done move=5-10"),
        (Some("russian"), &back, "done move=19x10x14"),
        (Some("brazilian"), &back, "done move=19x10x14"),
        (Some("pool"), &back, "done move=18x11x15"),
        (Some("italian"), &board(32, &[(22, 'w'), (18, 'b'), (1, 'b')]), "done move=22x13x18"),
    ] {
        let choice = variant.map_or(String::new(), |name| format!("set-param name=variant value={name}\n"));
        assert_has(&Adapter::start("hub --depth 2").ask(&format!("{choice}pos pos={position}\ngo think")), expected);
    }
    let mut hub = Adapter::start("hub --depth 1 --rule variant=international");
    assert_has(&hub.ask_until("hub", "wait")[1], "param name=variant value=normal ");
    assert_has(&hub.ask("pos start moves=\"32-28 19-23\"\ngo think"), "done move=28x19x23");
}

#[test]
fn levels_add_up_until_a_search_and_the_start_has_a_name() {
    let mut hub = Adapter::start("hub --rule order=5");
    let mut depth = |lines: &str| {
        let answers = hub.ask_until(&format!("{lines}\ngo think"), "done move=");
        answers[answers.len() - 2].split(' ').nth(1).unwrap().to_owned()
    };
    assert_eq!(depth("pos start\nlevel depth=2\nlevel move-time=600"), "depth=2");
    assert_eq!(depth("pos start moves=\"20-25\""), "depth=2");
    assert_eq!(depth("level depth=3\nlevel infinite"), "depth=3");
    assert_has(&hub.ask("pos Wbbee"), "expected `pos start`");
}

#[test]
fn a_parameter_may_come_before_its_bot() {
    let mut hub = Adapter::start("hub --bot random");
    assert_eq!(hub.ask("set-param name=level value=3\nset-param name=bot value=spielwerk\ninit"), "ready");
    assert_has(&hub.ask_until("hub", "wait").join("\n"), "param name=level value=\"3\"");
}
