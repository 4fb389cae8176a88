use spielwerk_games::{
    Color,
    checkers::FAMILY,
    record::{BadRecord, Record},
    text::normalise,
};

fn read(text: &str) -> Vec<Result<Record, BadRecord>> {
    (FAMILY.formats[0].read)(&normalise(text)).collect()
}

/// Each game's moves, or its error with the line.
fn gist(text: &str) -> Vec<String> {
    read(text)
        .into_iter()
        .map(|game| {
            game.map_or_else(|bad| format!("{}: {}", bad.line, bad.message), |game| game.state.history().join(" "))
        })
        .collect()
}

#[test]
fn commentary_and_habits_change_no_move() {
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18 *",
        "11-15 22-18 15x22 25x18",
        "\u{feff}[Event \"x\"]\r\n\r\n1.11x15 1...22 - 18 2. 15:22 025x18 1-0\r\n\u{1a}",
        "% note\n1. 11-15! {a (b} 22-18?! $3 (2. 9-13 (2. 9-14 {c)}) 1-0) 2. 15x 22 25 x18* 0-0",
        "My best games of 1999\n\n[Event \"x\"]\n1. f6-e5 c3-d4 2. e5xc3 b2xd4Whiteresigned. 2-0\nThe end",
    ] {
        assert_eq!(gist(text), ["11-15 22-18 15x22 25x18"], "{text}");
    }
}

#[test]
fn results_are_blacks_first_and_swallow_no_move() {
    let winner = |text| read(text).remove(0).unwrap().state.outcome().map(|outcome| outcome.winner);
    let winners = ["11-15 1-0", "11-15 0-2", "11-15 1-1", "[Result \"1-0\"]", "11-15 *"].map(winner);
    assert_eq!(
        winners,
        [Some(Some(Color::Black)), Some(Some(Color::White)), Some(None), Some(Some(Color::Black)), None]
    );
    assert_eq!(gist("[FEN \"B:W6,32:B1.\"] 1-10 1-1"), ["1x10"]);
}

#[test]
fn a_bad_game_loses_no_other() {
    let games = [
        "1. 11-15 11-16 1-0",
        "1. 11-15 {never closed",
        "1. 11-15 (22-18",
        "[GameType \"40\"]\n1. 32-28 *",
        "[FEN \"B:W5:B5\"] *",
        "[Broken\n1. 11-15 *",
        "1. 9-13",
    ];
    let text: String = games.iter().map(|game| format!("[Event \"\"]\n{game}\n\n")).collect();
    let expected = [
        "2: 11-16 is not legal: White has no piece on 11",
        "5: this comment is never closed",
        "8: this variation is never closed",
        "11: tag GameType: Frisian draughts (40) is not supported, only the types 20, 21, 22, 23, 25, 26, 27, 29",
        "15: tag FEN: square 5 is given twice",
        "18: a tag must be written as [Name \"value\"]",
        "9-13",
    ];
    assert_eq!(gist(&text), expected);
}

#[test]
fn later_moves_may_settle_a_short_capture() {
    let start = "[FEN \"B:W6,7,14,15,30:B2,4\"] 2x18";
    assert_eq!(gist(&format!("{start} 14-10")), ["2x11x18 14-10"]);
    assert_eq!(gist(&format!("{start} 30-26")), ["1: 2x18 is ambiguous: it could be 2x9x18 or 2x11x18"]);
}

#[test]
fn players_may_play_on_after_a_repetition() {
    let text = format!("[FEN \"B:WK29:BK4\"] {} 4-8 0-1", "4-8 29-25 8-4 25-29 ".repeat(2));
    let state = read(&text).remove(0).unwrap().state;
    assert_eq!((state.ply(), state.outcome().unwrap().winner), (9, Some(Color::White)));
}

#[test]
fn tags_stay_text_through_a_round_trip() {
    let mut record = read("[GameType \"21,B,10,10,N1,0\"][FEN \"W:W30:B1\"] 30-24 1-6 0-1").remove(0).unwrap();
    record.tags = vec![("Event".into(), "a \"b\"] \\ {c\n[FEN \"d\"]".into())];
    let text = (FAMILY.formats[0].write)(&[record]).unwrap();
    assert!(text.ends_with("[FEN \"W:W30:B1\"]\n\n1... 30-24 2. 1-6 0-1\n"), "{text}");
    let again = read(&text).remove(0).unwrap();
    assert_eq!((&*again.tags[0].1, &again.state.rules()["order"]), ("a \"b\"] \\ {c [FEN \"d\"]", &5.into()));
}

#[test]
fn a_game_beyond_a_limit_is_refused_for_it() {
    let tags: String = (0..1001).map(|number| format!("[T{number} \"\"]\n")).collect();
    assert_eq!(gist(&tags), ["1001: the game has over 1000 tags"]);
    assert_eq!(gist(&format!("[FEN \"{}\"]", ",".repeat(70_000))), ["1: the tag `FEN` has over 65536 bytes"]);
    let endless = format!("[FEN \"B:WK29:BK4\"] {} *\n9-13", "4-8 29-25 8-4 25-29 ".repeat(25_010));
    assert_eq!(gist(&endless), ["1: a game has more than 100000 plies", "9-13"]);
}

#[test]
fn tags_that_would_not_read_back_are_not_written() {
    let refusal = |tags: Vec<(String, String)>| {
        let record = Record { tags, ..read("11-15").remove(0).unwrap() };
        (FAMILY.formats[0].write)(&[record]).unwrap_err().to_string()
    };
    let empty = |name: &str| (name.to_owned(), String::new());
    let many = (0..1000).map(|number| empty(&format!("T{number}")));
    assert_eq!(refusal(many.collect()), "a game is written with at most 990 tags");
    assert_eq!(refusal(vec![empty("Site"), empty("site")]), "the tag `site` is given twice");
    assert_eq!(refusal(vec![empty("A B")]), "the tag name `A B` may only hold letters, digits and `_`");
}

#[test]
fn a_tag_may_end_in_a_bare_backslash() {
    assert_eq!(read("[Site \"C:\\\"]\n11-15").remove(0).unwrap().tags, [("Site".to_owned(), "C:\\".to_owned())]);
}

#[test]
fn a_termination_that_cannot_be_a_reason_stays_a_tag() {
    for text in [String::new(), "x".repeat(201)] {
        let Record { state, tags, .. } = read(&format!("[Termination \"{text}\"] 11-15 1-0")).remove(0).unwrap();
        assert_eq!((&*state.outcome().unwrap().reason, &tags[0].1), ("recorded", &text));
    }
}
