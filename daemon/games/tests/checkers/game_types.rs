//! PDN of the variants.

use serde_json::{Value, json};
use spielwerk_games::{
    Color, Outcome,
    checkers::{FAMILY, Rules},
    record::Record,
};

fn read(text: &str) -> Vec<Result<Record, String>> {
    (FAMILY.formats[0].read)(text).map(|game| game.map_err(|bad| format!("{}: {}", bad.line, bad.message))).collect()
}

/// Each game's variant, other options and warnings, or its error.
fn gist(text: &str) -> Vec<String> {
    let describe = |Record { state, warnings, .. }| {
        let rules = Rules::of(&*state);
        let words = [rules.variant.name().to_owned()].into_iter().chain(rules.changes_from(&rules.variant.rules()));
        Vec::from_iter(words.chain(warnings.into_iter().map(|it| format!("({})", it.message)))).join(" ")
    };
    read(text).into_iter().map(|game| game.map_or_else(|error| error, describe)).collect()
}

fn written(rules: Value, position: Option<&str>, moves: &[&str], winner: Option<Color>) -> String {
    let mut state = (FAMILY.open)(rules.as_object().unwrap(), position).unwrap();
    moves.iter().for_each(|text| state.play_text(text).unwrap());
    state.conclude(winner.map_or(Outcome::draw("recorded"), |winner| Outcome::win(winner, "recorded")));
    let text = (FAMILY.formats[0].write)(&[Record::new(state.clone(), Vec::new())]).unwrap();
    let again = read(&text).remove(0).unwrap().state;
    assert_eq!((again.rules(), again.history(), again.outcome()), (state.rules(), state.history(), state.outcome()));
    text.replace('\n', " ").replace("  ", " ").trim().to_owned()
}

#[test]
fn a_game_type_gives_the_rules() {
    for (game_type, expected) in [
        ("20", "international"),
        ("20,W,10,10,N1,0", "international"),
        ("22,W,8,8,N2,1", "italian"),
        ("23", "pool"),
        ("23, w, 8, 8, A0, 0", "pool first=white notation=algebraic"),
        ("25,W,8,8,N2,0", "russian notation=numeric"),
        ("26", "brazilian"),
        ("27", "international order=6"),
        ("21,W,8,8,N1,0", "english"),
        (
            "40",
            "1: tag GameType: Frisian draughts (40) is not supported, only the types 20, 21, 22, 23, 25, 26, 27, 29",
        ),
        ("23,B,8,8,A1,1", "1: tag GameType: the notation of `23,B,8,8,A1,1` is not supported"),
        ("25,W,10,8,A0,0", "1: tag GameType: the board of `25,W,10,8,A0,0` is not square"),
    ] {
        let found = gist(&format!("[GameType \"{game_type}\"] *")).remove(0);
        assert!(found == expected || found.starts_with(expected) && expected.starts_with("1:"), "{found}");
    }
}

#[test]
fn each_variant_is_written_in_its_own_way() {
    let (white, black) = (Some(Color::White), Some(Color::Black));
    assert_eq!(
        written(json!({"variant": "international"}), None, &["32-28", "19-23", "28x19"], white),
        r#"[Result "2-0"] [GameType "20"] 1. 32-28 19-23 2. 28x19 2-0"#
    );
    assert!(written(json!({"variant": "international"}), None, &[], None).ends_with(" 1-1"));
    assert!(
        written(json!({"variant": "russian"}), Some("W:Wa1:Bb2,d4,h8"), &["a1:e5"], white).ends_with("1. a1:e5 1-0")
    );
    assert!(written(json!({"variant": "pool"}), None, &["11-15"], black).ends_with(r#""23"] 1. 11-15 1-0"#));
    assert!(written(json!({"variant": "italian"}), None, &["21-18"], black).ends_with(r#""22"] 1. 21-18 0-1"#));
    let ambiguous =
        written(json!({"variant": "international"}), Some("W:WK47:B14,19,29,31,42"), &["47x24x13x36"], None);
    assert!(ambiguous.contains("1. 47x38x24x13x36"), "{ambiguous}");
    assert_eq!(
        written(json!({"flying_kings": true, "first": "white", "notation": "algebraic"}), None, &["c3-d4"], white),
        r#"[Result "1-0"] [GameType "21,W,8,8,A0,0"] [RuleOptions "flying_kings=true"] 1. c3-d4 1-0"#
    );
}

#[test]
fn a_variation_is_shortened_like_the_game() {
    let text = "[GameType \"25\"][FEN \"W:Wa1,g1:Bb2,d4,f2,h8\"] 1. a1:c3:e5 (1. g1:e3:c5) *";
    let written = (FAMILY.formats[0].write)(&[read(text).remove(0).unwrap()]).unwrap();
    assert!(written.ends_with("1. a1:e5 (1. g1:c5) *\n"), "{written}");
}

/// White declines to take two men, which only the free choice allows, and captures backward.
const FREE_CHOICE: &str = "[FEN \"W:Wa1,h4:Bb2,d4,g3\"] 1. h4:f2 *\n";
const PASSING: &str = "[FEN \"W:Wb6:Bc7,f6,a7\"] 1. b6:h4 *\n";

#[test]
fn a_file_without_a_game_type_is_read_as_the_variant_that_it_fits() {
    assert_eq!(gist("1. 11-15 22-18 *"), ["english"]);
    assert_eq!(gist("1. 32-28 19-23 2-0"), ["international"]);
    assert_eq!(gist("[FEN \"W:W31-50:B1-20\"] *"), ["international"]);
    assert_eq!(gist("1. 21-18 11-14 *"), ["italian"]);
    assert_eq!(gist(&format!("1. c3-d4 *\n{FREE_CHOICE}{PASSING}")), ["russian"; 3]);
}

#[test]
fn where_several_variants_fit_a_warning_names_them() {
    let several = "russian (without a GameType tag the moves fit several rules";
    assert_eq!(gist("1. c3-d4 *"), [format!("{several} (Russian, Brazilian, pool, Czech); read as Russian)")]);
    assert_eq!(
        gist("1. c3-d4 *\n[FEN \"W:Wb6:Bc7,e7,a7\"] 1. b6:f6 *")[1],
        format!("{several} (Russian, Brazilian, pool), and end in different positions under them; read as Russian)")
    );
}

#[test]
fn a_fault_does_not_make_a_game_another_variant() {
    let english = "1. 11-15 22-18 2. 15x22 25x18 *\n".repeat(3);
    let backward = "[FEN \"B:W15,28:B1,18\"] 1. 1-6 28-24 2. 18x11 *";
    assert!(gist(&format!("{english}{backward}"))[3].starts_with("4: 18x11 is not legal"));
    assert_eq!(gist("1. 32-28 19-23 2. 31-27"), ["1: read as international: 31-27 is not legal: White must capture"]);
    let stranger =
        "international (without a GameType tag, and unlike the file's other games, this is read as international)";
    assert_eq!(gist(&format!("{english}1. 32-28 *"))[3], stranger);
}

#[test]
fn a_set_up_command_gives_the_start_or_begins_another_game() {
    let text = r#"[GameType "20"][White "Ann"][Result "0-2"]
        /FEN "W:W31-50:B1-20"/ /FEN "B:W28,31-36,38-50:B1-20"/ 1... 20-25
        /FEN "B:W28,45:B1,25"/ {two moves in a row} 2... 1-6 (/FEN "W:W45:B1"/ 45-40) 0-2"#;
    let [first, second] = [0, 1].map(|index| read(text).remove(index).unwrap());
    assert!(first.state.start_position().starts_with("B:W28,31,") && first.state.outcome().is_none());
    assert_eq!((first.warnings[0].line, first.state.ply()), (3, 1));
    assert_eq!((second.state.position(), &*second.tags[0].1), ("W:W28,45:B6,25".to_owned(), "Ann"));
    assert_eq!(second.state.outcome().unwrap().winner, Some(Color::Black));
    assert!(second.notes.by_ply[&1].comment.contains("45-40"));
    assert_eq!(gist("1. 11-15 /FEN \"B:W18"), ["1: this set-up command is never closed"]);
}
