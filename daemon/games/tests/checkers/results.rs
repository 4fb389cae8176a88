use spielwerk_games::{
    Color::{self, Black, White},
    checkers::FAMILY,
    options::Settings,
    record::Record,
};

fn read(text: &str) -> Vec<Result<Record, String>> {
    (FAMILY.formats[0].read)(text).map(|game| game.map_err(|bad| bad.message)).collect()
}

/// The only game's winner, if it has a result, and its warnings.
fn verdict(text: &str) -> (Option<Option<Color>>, Vec<String>) {
    let [Ok(record)] = &read(text)[..] else { panic!("not one game: {text}") };
    let warnings = record.warnings.iter().map(|warning| warning.message.clone()).collect();
    (record.state.outcome().map(|outcome| outcome.winner), warnings)
}

#[test]
fn a_result_reads_alike_in_any_spelling() {
    let draws = ["Draw", "Drawn.", "etc., drawn", "Game drawn by agreement", "Remise", "½–½", "0.5-0.5", "1/2 - 1/2"];
    let black = ["Black wins", "Red wins.", "B. wins", "B.W.", "and Black won", "White resigns", "1 - 0", "1:0", "2–0"];
    let white = ["White wins", "W.W.", "Red resigned", "Black lost on time", "Won by White", "Resigns", "0–1"];
    for (winner, texts) in [(None, &draws[..]), (Some(Black), &black), (Some(White), &white)] {
        for text in texts {
            assert_eq!(verdict(&format!("1. 11-15 22-18 {text}")), (Some(winner), vec![]), "{text}");
            assert_eq!(verdict(&format!("[Result \"{text}\"] 1. 11-15 22-18")), (Some(winner), vec![]), "{text}");
        }
    }
    assert_eq!(verdict("[FEN \"W:W21:B1\"] White to play and win").0, None);
    assert_eq!(verdict("1. 11-15 22-18 Draw offered").0, None);
}

#[test]
fn results_that_disagree_are_told() {
    let (winner, warnings) = verdict("[Result \"1-0\"] 1. 11-15 22-18 0-1");
    assert_eq!(winner, Some(Some(White)));
    assert_eq!(warnings, ["0-1 and the tag Result \"1-0\" disagree; the game counts as a win for White"]);
    let (winner, warnings) = verdict("[FEN \"B:W6:B1\"] 1x10 0-1");
    assert_eq!(winner, Some(Some(Black)));
    assert_eq!(warnings, ["0-1 and the moves disagree; the game counts as a win for Black"]);
    assert_eq!(verdict("[Result \"4-6\"] 11-15").1, ["the tag Result \"4-6\" names no winner and no draw"]);
}

#[test]
fn games_without_tags_part_where_the_numbers_begin_again() {
    let games = read("1. 11-15 22-18 Drawn\n\n1. 9-13 22-18 2. 6-9\n\n1. 10-14 White wins");
    assert_eq!(Vec::from_iter(games.into_iter().map(|game| game.unwrap().state.ply())), [2, 3, 1]);
}

#[test]
fn a_man_on_the_far_row_of_a_record_is_a_king() {
    let text = "[FEN \"W:W3,K19:BK10,12.\"] *";
    assert_eq!(read(text).remove(0).unwrap().state.position(), "W:WK3,K19:BK10,12");
    assert_eq!(verdict(text).1, ["White's man on 3 is on its crowning row, and is read as a king"]);
}

#[test]
fn a_position_may_come_with_its_tag_or_with_counters() {
    let position = |text| (FAMILY.open)(&Settings::new(), Some(text)).map(|state| state.position());
    for text in ["[FEN \"B:W21-32:B1-12\"]", "FEN: B:W21-32:B1-12", "B:W21-32:B1-12:H0:F1", "B:W21-32:B1-12 0 1"] {
        assert_eq!(position(text), position("B:W21-32:B1-12"), "{text}");
    }
}
