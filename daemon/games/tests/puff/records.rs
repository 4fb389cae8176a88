use serde_json::json;
use spielwerk_games::{
    Color, GameState, Outcome, Rng, Turn,
    puff::{BACKGAMMON, PUFF},
    record::{BadRecord, Fit, Format, Record},
};

use crate::{assert_refused, backgammon, played, puff};

const RECORD: &str = include_str!("../../../../tests/fixtures/puff-record-1.puff");
pub(crate) const MATCH: &str = include_str!("../../../../tests/fixtures/puff-match.mat");
pub(crate) const OWN: &Format = &PUFF.formats[0];
pub(crate) const MAT: &Format = &BACKGAMMON.formats[0];

pub(crate) fn read(format: &Format, text: &str) -> Vec<Record> {
    (format.read)(text).map(|record| record.unwrap_or_else(|bad| panic!("{bad:?} in\n{text}"))).collect()
}

pub(crate) fn essence(records: &[Record]) -> Vec<String> {
    let essence = |Record { state, tags, notes, .. }: &Record| {
        format!("{:?}", (state.rules(), state.start_position(), state.history(), state.outcome(), tags, notes))
    };
    records.iter().map(essence).collect()
}

/// Exactly one game is lost, for this cause at this line.
#[track_caller]
fn assert_one_lost(format: &Format, text: &str, (old, new): (&str, &str), line: usize, cause: &str) {
    let damaged = text.replacen(old, new, 1);
    let (good, bad): (Vec<_>, Vec<_>) = (format.read)(&damaged).partition(Result::is_ok);
    let bad: Vec<BadRecord> = bad.into_iter().filter_map(Result::err).collect();
    assert!(matches!(&bad[..], [only] if only.line == line && only.message.contains(cause)), "{new}: {bad:?}");
    assert_eq!(good.len(), read(format, text).len() - 1);
}

#[test]
fn version_1_of_the_record_opens_whole() {
    let records = read(OWN, RECORD);
    assert_eq!(records[0].state.rules()["loaded"], json!({"black": {"doubles": 4, "high": 2}}));
    assert_eq!(records[0].tags, [("White".to_owned(), "Ann \"Pasch\" Müller".to_owned())]);
    assert_eq!(records[1].state.position(), "W:W6=15:B:match=3,1,0");
    assert_eq!((OWN.write)(&records).unwrap(), RECORD);
    assert_eq!(essence(&read(OWN, &format!("My games\n{RECORD}\nRegards\n"))), essence(&records));
    assert_eq!(
        [OWN.fit, MAT.fit].map(|fit| [fit(RECORD), fit(MATCH)]),
        [[Fit::Certain, Fit::No], [Fit::No, Fit::Certain]]
    );
}

#[test]
fn a_record_reads_in_small_letters_and_under_a_dated_title() {
    let games = |text: &str| Vec::from_iter(read(OWN, text).into_iter().map(|game| game.state.position()));
    assert_eq!((OWN.fit)(&RECORD.to_lowercase()), Fit::Certain);
    assert_eq!(games(&format!("2024 club games\n{}", RECORD.to_lowercase())), games(RECORD));
}

#[test]
fn a_damaged_record_loses_one_game() {
    for (change, line, cause) in [
        (("\"1\"", "\"3\""), 1, "reads versions 1 and 2, not 3"),
        (("order=low_first", "order=high"), 3, "`order` must be one of"),
        (("[White", "[game \"backgammon\"]\n[White"), 4, "the tag `game` is given twice"),
        (("[White", "[Site \"a\"] [White"), 4, "a tag must be written as"),
        (("wins 2 (resignation)", "wins 0 (resignation)"), 10, "a win is worth 1 to"),
        (("(resignation)", "()"), 10, "a reason has 1 to"),
        (("bar/20 bar/19", "bar/19 bar/20"), 8, "the lower die"),
        (("Result: White wins 2 (resignation)\n", ""), 9, "cut off"),
        (("2 (gammon)", "1 (gammon)"), 18, "another result: Black wins 2"),
    ] {
        assert_one_lost(OWN, RECORD, change, line, cause);
    }
}

#[test]
fn a_match_file_gives_each_game_its_score_and_result() {
    let records = read(MAT, MATCH);
    let results = records.iter().map(|record| {
        let outcome = record.state.outcome().unwrap();
        let stakes = record.state.start_position().split_once(":cube=1:").unwrap().1.to_owned();
        format!("{stakes} {} {} {}", outcome.winner.unwrap(), outcome.points, outcome.reason)
    });
    assert_eq!(
        results.collect::<Vec<_>>(),
        ["match=3,0,0 White 2 resignation", "match=3,2,0:crawford=1 Black 1 resignation", "match=3,2,1 Black 1 drop"]
    );
    assert_eq!(records[0].state.history()[10..], ["43", "13/9 9/6", "no_double", "66", "pass", "21"]);
    assert_eq!(records[2].tags.iter().map(|(_, value)| value).collect::<Vec<_>>(), ["Ann", "Bob", "Club"]);
    assert_eq!(essence(&read(MAT, &(MAT.write)(&records).unwrap())), essence(&records));
    assert_eq!(essence(&read(MAT, &MATCH.replace("        ", "\t"))), essence(&records));
}

#[test]
fn a_damaged_match_file_loses_one_game() {
    for (change, line, cause) in [
        (("13/6", "????"), 12, "White's play of 43 is not recorded: ????"),
        (("43: 13/6", "43:     "), 12, "the 43 before this has no play"),
        (("Takes", "Beavers => 4"), 11, "beavers are not played in a match"),
        (("=> 2", "=> 4"), 11, "this double is to 2"),
        (("31: 8/5 6/5", "Takes"), 18, "take is not legal"),
        (("Bob : 1", "Bob : 3"), 22, "is over"),
        (("Drops                       Wins 1", "Drops                       Wins 3"), 24, "the game gives Black 1"),
        (("  2) 66: 13/7*(2) 8/2(2) ", "  2)                     "), 10, "White's turn"),
    ] {
        assert_one_lost(MAT, MATCH, change, line, cause);
    }
}

#[test]
fn a_games_own_tag_takes_the_place_of_its_matchs() {
    let text = "; [In game 1 Site \"c\"]\n; [Site \"a\"]\n; [site \"b\"]\n0 point match\n".to_owned()
        + "Game 1\nA:B : 0 C : 0\nGame 2\nA : 0 C : 0";
    let values = |record: Record| Vec::from_iter(record.tags.into_iter().map(|(_, value)| value));
    assert_eq!(Vec::from_iter(read(MAT, &text).into_iter().map(values)), [["A:B", "C", "c"], ["A", "C", "b"]]);
}

#[test]
fn the_copies_of_a_matchs_tags_are_bounded() {
    let text = format!("; [Site \"{}\"]\n0 point match\n{}", "x".repeat(8000), "Game 1\n".repeat(9000));
    let last = (MAT.read)(&text).last().unwrap().err().unwrap();
    assert_eq!(last.message, "the tags of this file's games take over 67108864 bytes");
}

pub(crate) fn finished(mut state: Box<dyn GameState>, rng: &mut Rng) -> Box<dyn GameState> {
    while state.turn() != Turn::Over {
        let is_cube_action = state.move_count() == 2 && !state.position().contains("dice");
        state.play(if is_cube_action && rng.below(20) > 0 { 0 } else { state.random_move(rng) }).unwrap();
    }
    state
}

#[test]
fn matches_and_sessions_read_back_whatever_their_players_are_called() {
    let tags = |round: usize| {
        [("White", "3 point match: 1 \"x\\"), ("Black", "; Game 2"), ("Round", &round.to_string())]
            .map(|(name, value)| (name.to_owned(), value.to_owned()))
            .to_vec()
    };
    let (mut rng, mut records) = (Rng::new(3, 0), Vec::new());
    for rules in
        [json!({}), json!({}), json!({"cube": true, "jacoby": true}), json!({"cube": true, "match_length": 25})]
    {
        let mut next = Ok(backgammon(rules, "start"));
        while let Ok(state) = next {
            let state = finished(state, &mut rng);
            next = state.next_game();
            records.push(Record::new(state, tags(records.len())));
        }
    }
    for outcome in [Outcome::draw("agreed"), Outcome::win(Color::Black, "time")] {
        let mut state = played(backgammon(json!({}), "start"), &["B21"]);
        state.end(outcome).unwrap();
        records.push(Record::new(state, tags(records.len())));
    }
    let text = (MAT.write)(&records).unwrap();
    assert_eq!(essence(&read(MAT, &text)), essence(&records));
    assert_eq!(text.matches("; [Variation").count(), 4);
}

#[test]
fn a_match_file_refuses_what_it_would_lose() {
    let write = |state| (MAT.write)(&[Record::new(state, Vec::new())]);
    assert_refused(write(puff(json!({}), "start")), "a game of puff; use the format `puff`");
    assert_refused(write(backgammon(json!({"doubles": "two"}), "start")), "the rule `doubles: \"two\"`");
    assert_refused(write(backgammon(json!({}), "W:W6=1:B6=1")), "other stones");
    let tags = vec![("White".to_owned(), "x".repeat(9000))];
    assert_refused((MAT.write)(&[Record::new(backgammon(json!({}), "start"), tags)]), "a player's name of over");
}
