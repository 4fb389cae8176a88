use serde_json::json;
use spielwerk_games::{
    Color, Outcome, Rng,
    puff::BACKGAMMON,
    record::{Format, Record},
};

use crate::{
    assert_refused, backgammon,
    notes::ANNOTATED,
    played,
    records::{OWN, essence, finished, read},
};

const SGF: &Format = &BACKGAMMON.formats[2];

#[test]
fn letters_are_each_sides_points() {
    let game = read(SGF, include_str!("../../../../tests/fixtures/records/gnubg-match.sgf")).remove(0);
    assert_eq!(game.state.history(), ["B31", "8/5 6/5", "42", "8/4 6/4"]);
}

#[test]
fn a_position_that_was_set_up_is_the_start() {
    let text = "(;FF[4]GM[6]MI[length:5][game:0][ws:1][bs:2];PL[W]DI[41];PL[W]AE[a:y]AW[f][f][y]AB[x][s];CV[2];CP[w]\
                ;B[31svxz]C[a \\] b]BM[1](;W[double])(;W[21yx]))";
    let game = read(SGF, text).remove(0);
    assert_eq!(game.state.start_position(), "B:Wbar=1,6=2:B6=1,1=1:cube=2,W:match=5,1,2");
    assert_eq!(game.state.history(), ["31", "6/3 1/off", "double"]);
    assert_eq!((&*game.notes.by_ply[&2].comment, game.warnings.len()), ("a ] b", 1));
}

#[test]
fn matches_and_positions_read_back() {
    let tags = [("White", "A]\\"), ("Black", "B"), ("Event", "Cup"), ("Clock", "5+12"), ("Date", "2024.05.11")];
    let tags = tags.map(|(name, value)| (name.to_owned(), value.to_owned())).to_vec();
    let (mut rng, mut states) = (Rng::new(5, 0), Vec::new());
    for rules in [json!({}), json!({"cube": true, "jacoby": true}), json!({"cube": true, "match_length": 11})] {
        let mut next = Ok(backgammon(rules, "start"));
        while let Ok(state) = next {
            states.push(finished(state, &mut rng));
            next = states[states.len() - 1].next_game();
        }
    }
    for position in ["B:W6=5,4=2:B5=3,1=4:cube=2,B:match=7,6,1", "W:Wbar=1,6=2:B5=3:dice=31:cube=1"] {
        states.extend([backgammon(json!({}), position), finished(backgammon(json!({}), position), &mut rng)]);
    }
    for outcome in [Outcome::draw("agreed"), Outcome::win(Color::Black, "time")] {
        states.push(played(backgammon(json!({}), "start"), &["B21"]));
        states.last_mut().unwrap().end(outcome).unwrap();
    }
    let records: Vec<Record> = states.into_iter().map(|state| Record::new(state, tags.clone())).collect();
    assert_eq!(essence(&read(SGF, &(SGF.write)(&records).unwrap())), essence(&records));
    let doubled = backgammon(json!({}), "W:W6=1:B6=1:cube=1:double=offered");
    assert_refused((SGF.write)(&[Record::new(doubled, Vec::new())]), "during a cube action");
}

#[test]
fn what_has_no_place_is_named() {
    let records = read(OWN, ANNOTATED);
    assert_eq!((SGF.drops)(&records).len(), 3);
    let (before, after) = (&records[0].notes, read(SGF, &(SGF.write)(&records).unwrap()).remove(0).notes);
    let gist = |note: &spielwerk_games::record::Note| (note.mark, note.comment.clone(), note.clock);
    assert_eq!((gist(&after.by_ply[&2]), &after.comment), (gist(&before.by_ply[&2]), &before.comment));
    assert_eq!(after.by_ply[&5].comment, "A joker");
}

#[test]
fn a_tag_with_a_control_character_is_a_tag_at_every_reading() {
    let first = read(SGF, "(;GM[6]GC[[Table \u{1}\"7\"\\]\nA remark];PL[W]DI[21])");
    let second = read(SGF, &(SGF.write)(&first).unwrap());
    assert_eq!((&first[0].tags, &*first[0].notes.comment), (&second[0].tags, "A remark"));
}

#[test]
fn a_remark_that_looks_like_a_tag_stays_a_remark() {
    for (tags, remark) in [("", "[X \"y\"]\ndraw"), ("", "draw\n[X \"y\"]"), ("[Table \"7\"\\]", "[X \"y\"]")] {
        let first = read(SGF, &format!("(;GM[6]GC[{tags}]C[{}];PL[W]DI[21])", remark.replace(']', "\\]")));
        let second = read(SGF, &(SGF.write)(&first).unwrap());
        assert_eq!((&first[0].tags, remark), (&second[0].tags, &*second[0].notes.comment));
    }
}

#[test]
fn a_damaged_game_loses_no_other() {
    let games = [
        ";B[31qtst];W[double];B[double];W[double];B[double]",
        ";B[31qtsq]",
        ";B[31qtst];B[31qtst]",
        ";B[31qtst];CV[2]",
        "#[;B[31qtst]",
        ";B[31",
    ];
    let text: String = games.iter().map(|game| format!("(;GM[6]{game})\n")).collect();
    let causes =
        ["after a raccoon", "not legal", "White's turn", "edited in mid-game", "outside any property", "cut off"];
    let faults: Vec<_> = (SGF.read)(&text).map(|game| game.err().unwrap()).collect();
    assert_eq!(faults.len(), causes.len());
    for ((bad, cause), line) in faults.into_iter().zip(causes).zip(1..) {
        assert!(bad.line == line && bad.message.contains(cause), "{bad:?}");
    }
}
