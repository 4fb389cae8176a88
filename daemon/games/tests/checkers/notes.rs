use std::time::Duration;

use spielwerk_games::{
    checkers::FAMILY,
    record::{Format, MAX_NESTING, Mark, Record},
};

const PDN: &Format = &FAMILY.formats[0];

fn read(text: &str) -> Record {
    (PDN.read)(text).next().unwrap().unwrap_or_else(|bad| panic!("{bad:?} in {text}"))
}

/// The moves as they are written again, which must read back as the same tree.
fn rewritten(text: &str) -> String {
    let record = read(text);
    let written = (PDN.write)(std::slice::from_ref(&record)).unwrap();
    assert_eq!(read(&written).notes, record.notes, "{written}");
    written.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

#[test]
fn a_tree_is_written_as_it_was_read() {
    let text = "{Intro} 1. 11-15! {Old faithful [%eval 0.1] [%clk 1:05:23] [%emt 0:00:09.56]} 1... 22-18?! $14 \
                ({Or} 1... 23-19 2. 8-11 (2. 9-14 {also}) 2... 22-17) (1... 24-20) 2. 15x22 25x18 *";
    assert_eq!(rewritten(text), text);
    let notes = read(text).notes;
    let (first, second) = (&notes.by_ply[&1], &notes.by_ply[&2]);
    assert_eq!((&*notes.comment, &*first.comment), ("Intro", "Old faithful [%eval 0.1]"));
    assert_eq!((first.clock, first.elapsed), (Some(Duration::from_secs(3923)), Some(Duration::from_millis(9560))));
    assert_eq!((second.mark, &second.nags[..]), (Some(Mark::Dubious), &[14][..]));
    assert_eq!(second.variations[0].moves, ["23-19", "8-11", "22-17"]);
}

#[test]
fn every_way_of_annotating_is_kept() {
    for (text, expected) in [
        ("11-15 $1 22-18(?) *", "1. 11-15! 22-18? *"),
        ("11-15* 22-18!* *", "1. 11-15 $7 22-18! $7 *"),
        ("11-15 ; to the line's end\n22-18", "1. 11-15 {to the line's end} 1... 22-18 *"),
        ("11-15 {a} {b} 1-0 {on time}", "1. 11-15 {a b on time} 1-0"),
        ("11-15 (a) 22-18 (Single Corner)", "1. 11-15 {(a)} 1... 22-18 {(Single Corner)} *"),
        ("11-15 (9-14 draws too) 22-18 +-", "1. 11-15 (1. 9-14 {draws too}) 1... 22-18 {+-} *"),
        ("[Event \"\"] 1. 11-15 22-18 Single Corner 2. 15x22", "1. 11-15 22-18 {Single Corner} 2. 15x22 *"),
        ("11-15Redsmiled 22-18", "1. 11-15 {Redsmiled} 1... 22-18 *"),
        ("11-15 1 - 0! {on time} (a)", "1. 11-15 {on time (a)} 1-0"),
        ("1) 11-15 22-18 2) 15x22", "1. 11-15 22-18 2. 15x22 *"),
        ("[FEN \"W:W21:B1\"] White to play", "{White to play} *"),
    ] {
        assert_eq!(rewritten(text), expected);
    }
}

#[test]
fn a_variation_that_cannot_be_played_stays_as_text() {
    let record = read("11-15\n(11-18 {sic} 22-17) 22-18");
    assert_eq!((record.state.ply(), &*record.notes.by_ply[&1].comment), (2, "(11-18 sic 22-17)"));
    assert!(record.warnings[0].line == 2 && record.warnings[0].message.contains("11-18 is not legal"));
}

#[test]
fn a_comment_cannot_end_itself_or_begin_a_game() {
    let mut records = [read("11-15 {a {nested} one} 22-18")];
    assert_eq!(records[0].notes.by_ply[&1].comment, "a {nested} one");
    records[0].notes.at(2).comment = "} 1-0\n\n[Event \"x\"]\n\u{1b}".to_owned();
    let text = (PDN.write)(&records).unwrap();
    assert_eq!(((PDN.read)(&text).count(), read(&text).state.outcome()), (1, None));
    assert_eq!((PDN.drops)(&records), ["braces inside comments are written as parentheses"]);
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| format!("11-15 {}{} *\n9-13", "(9-14 ".repeat(depth), ")".repeat(depth));
    assert_eq!(rewritten(&nested(MAX_NESTING)).matches('(').count(), MAX_NESTING);
    for depth in [MAX_NESTING + 1, 100_000] {
        let games: Vec<_> = (PDN.read)(&nested(depth)).map(|game| game.err().map(|bad| bad.message)).collect();
        assert_eq!(games[0].as_deref(), Some("variations are nested more than 25 deep"));
    }
}
