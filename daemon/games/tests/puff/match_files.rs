//! Match files as sites and programs write them.

use spielwerk_games::record::Record;

use crate::records::{MAT, MATCH, essence, read};

macro_rules! fixture {
    ($name:literal) => {
        include_str!(concat!("../../../../tests/fixtures/records/mat-", $name, ".mat"))
    };
}

fn results(text: &str) -> Vec<String> {
    let result = |Record { state, .. }: Record| {
        let outcome = state.outcome().unwrap();
        format!("{} {} {}", outcome.winner.unwrap(), outcome.points, outcome.reason)
    };
    read(MAT, text).into_iter().map(result).collect()
}

fn ending(rows: &str) -> String {
    format!("3 point match\n Game 1\n Ann : 0    Bob : 0\n  1) 31: 8/5 6/5                 42: 8/4 6/4\n{rows}")
}

#[test]
fn the_column_of_wins_decides() {
    assert_eq!(results(fixture!("losses-own-line")), ["White 1 resignation"]);
    assert_eq!(results(fixture!("resign-after-throw")), ["White 1 resignation"]);
    for (rows, expected) in [
        ("  2)  Losses 2 point              Wins 2 point and the match", "Black 2 resignation"),
        ("  2) 21: 13/10                   2)  Losses 1 point          Wins 1 point", "Black 1 resignation"),
        ("  2) 21: ????                     Wins 1 point", "Black 1 resignation"),
        ("  2) 21: 13/10                    Resigns", "White 1 resignation"),
        ("  2)  Resigned 2 points", "Black 2 resignation"),
        ("  2)  Double                      Pass\n      Won 1 point.", "White 1 drop"),
        ("  2) 21: ????                     Wins 4016 point", "Black 3 forfeit"),
    ] {
        assert_eq!(results(&ending(rows)), [expected], "{rows}");
    }
}

#[test]
fn the_next_score_mends_a_result_that_slipped_or_is_missing() {
    let next = "\n Game 2\n Ann : 0    Bob : 1\n Wins 1 point";
    for rows in [" Wins 1 point", ""] {
        assert_eq!(results(&(ending(rows) + next)), ["Black 1 resignation", "White 1 resignation"]);
    }
}

#[test]
fn rules_that_no_tag_states_show_in_the_play() {
    let money = read(MAT, fixture!("undoubled-gammon-one-point")).remove(0);
    assert_eq!((money.state.outcome().unwrap().points, &money.state.rules()["jacoby"]), (1, &true.into()));
    assert!(money.warnings[0].message.contains("money game"));

    let games = read(MAT, fixture!("no-crawford"));
    assert_eq!(results(fixture!("no-crawford")), ["White 2 resignation", "Black 1 drop"]);
    let text = (MAT.write)(&games).unwrap();
    assert!(text.contains("[Crawford \"Off\"]") && text.matches("point match").count() == 1, "{text}");
    assert_eq!(essence(&read(MAT, &text)), essence(&games));
    let stated = format!("; [Crawford \"On\"]\n{}", fixture!("no-crawford"));
    assert!((MAT.read)(&stated).nth(1).unwrap().err().unwrap().message.contains("Crawford"));
}

#[test]
fn comments_and_marks_among_the_moves_are_kept() {
    let text = MATCH.replace("13/11\n", "13/11?!\n; Bob hurried\n").replace("3 point", "; Final\n3-point");
    let notes = read(MAT, &text).remove(0).notes;
    let note = &notes.by_ply[&2];
    assert_eq!((&*notes.comment, &*note.comment, note.mark.unwrap().symbol()), ("Final", "Bob hurried", "?!"));
}

#[test]
fn the_first_game_of_a_real_match_to_16_does_not_become_galaxys_money_game() {
    let game =
        |number, score| format!(" Game {number}\n Ann : {score}    Bob : 0\n  1) 31: 8/5 6/5\n      Wins 1 point\n");
    let text = format!("; [Site \"BackgammonGalaxy\"]\n16 point match\n{}", game(1, 0));
    let length = |text: &str| read(MAT, text)[0].state.rules()["match_length"].clone();
    assert_eq!(length(&text), 0);
    let whole = read(MAT, &(text + &game(2, 1)));
    assert_eq!(length(&(MAT.write)(&whole[..1]).unwrap()), 16);
}
