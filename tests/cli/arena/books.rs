//! `--openings`.

use std::fs;

use serde_json::Value;

use super::{game, moves, pairs, play, text};

/// The openings of the first pairs, and what was said on standard error.
fn opened(book: &str, pair_count: usize, flags: &str) -> (Vec<String>, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("book");
    fs::write(&file, book).unwrap();
    let arguments = format!("checkers --bot random --bot random --games {} {flags} --openings", 2 * pair_count);
    let ran = play(&arguments, &[if book == "three-move" { book } else { text(&file) }, "--out", text(folder.path())]);
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    let opening = |pair: &Value| moves(pair, 0)[..game(pair, 0)["opening"].as_u64().unwrap() as usize].join(" ");
    (pairs(folder.path()).iter().map(opening).collect(), ran.stderr)
}

const IN_ORDER: &str = "--opening-order sequential";

#[test]
fn a_list_reads_alike_however_it_is_numbered_and_commented() {
    for book in [
        "11-15 22-18  # an exchange follows\n9-14 22-17 # quiet",
        "1) 11-15 22-18\n2) 9-14 22-17",
        "1. 11-15 22-18\n1. 9-14 22-17",
        "1. 11-15 22-18\n2. 9-14 22-17",
        "001. 11-15, 22-18 (Single Corner)\r\n002. 9-14, 22-17 {Double Corner}\r\n",
        "; my book\n- 11-15 22-18 *\n- 9-14 22-17 *",
    ] {
        assert_eq!(
            opened(book, 2, IN_ORDER),
            (vec!["11-15 22-18".into(), "9-14 22-17".into()], String::new()),
            "{book}"
        );
    }
    assert_eq!(
        opened("11-15 22-18  # an exchange follows\nB:W21-32:B1-12  # the start", 2, IN_ORDER).0,
        ["11-15 22-18", ""]
    );
}

#[test]
fn a_bad_opening_is_named_and_loses_no_other() {
    let record =
        "[Event \"a\"]\n1. 11-15 22-18 *\n\n[Event \"b\"]\n1. 11-15 11-15 *\n\n[Event \"c\"]\n1. 9-14 22-17 *\n";
    for (book, place) in [(record, "line 5"), ("11-15 22-18\n11-15 11-15\n9-14 22-17", "line 2")] {
        let (openings, warnings) = opened(book, 2, IN_ORDER);
        assert!(openings == ["11-15 22-18", "9-14 22-17"] && warnings.contains(place), "{openings:?}: {warnings}");
    }
}

#[test]
fn of_a_whole_game_only_the_beginning_is_an_opening() {
    let game =
        "[Event \"a\"]\n1. 11-15 22-18 2. 15x22 25x18 3. 8-11 29-25 4. 4-8 25-22 5. 12-16 24-20 6. 10-15 27-24 0-1";
    let (openings, warnings) = opened(game, 1, IN_ORDER);
    assert!(
        openings == ["11-15 22-18 15x22 25x18 8-11 29-25 4-8 25-22"] && warnings.contains("--opening-plies"),
        "{openings:?}"
    );
    assert_eq!(opened(game, 1, "--opening-plies 2"), (vec!["11-15 22-18".into()], String::new()));
}

#[test]
fn the_ballot_is_built_in_and_a_seed_shuffles_it() {
    let [in_order, one, again, other] =
        [IN_ORDER, "--seed 1", "--seed 1", "--seed 2"].map(|flags| opened("three-move", 3, flags).0);
    assert_eq!(in_order, ["9-13 21-17 5-9", "9-13 21-17 6-9", "9-13 22-17 13x22"]);
    assert!(one == again && one != other && one != in_order);
    play("duell --bot random --bot random --openings three-move", &[]).refused("is for checkers");
}
