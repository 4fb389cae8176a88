use serde_json::{Value, from_value};
use spielwerk_evo::{ErrorKind, Lineup, Lineups, Overrides, Rounding, odds};

use crate::{with, wp};

#[test]
fn the_vectors_pass() {
    let mut rows = 0;
    for line in include_str!("../../../../tests/vectors/evo-odds.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let rule = |name: &str| row["rules"][name].as_u64();
        let tournament = with(Overrides {
            wp: rule("wp"),
            keeper_sides: rule("keeper_sides"),
            sweeper_sides: rule("sweeper_sides"),
            wp_per_level: rule("wp_per_level"),
            ..Overrides::default()
        });
        rows += 1;
        if let Some(count) = row["legal_lineups"].as_u64() {
            assert_eq!(Lineups::new(&tournament).unwrap().count(), count);
            continue;
        }
        let lineups: [[u32; 5]; 2] = from_value(row["lineups"].clone()).unwrap();
        let odds = odds(&tournament, lineups.map(Lineup::from)).unwrap();
        assert_eq!(row["chances"], serde_json::json!(odds.chances));
        let expected = [&row["win"], &row["draw"], &row["loss"], &row["goals"][0], &row["goals"][1]];
        for (ours, expected) in [odds.win, odds.draw, odds.loss, odds.goals[0], odds.goals[1]].into_iter().zip(expected)
        {
            let expected = expected.as_f64().unwrap();
            assert!((ours - expected).abs() <= 1e-9 * expected, "{ours} in {line}");
        }
    }
    assert_eq!(rows, 24);
}

#[test]
fn each_lead_is_rounded_by_itself() {
    // The leads are 2.5, 1.5 and 1.25.
    let lineups = [[0, 0, 15, 13, 14], [0, 3, 10, 10, 10]].map(Lineup::from);
    for (name, chances) in [("half_up", 6), ("down", 4), ("up", 7)] {
        let tournament = with(Overrides { wp_per_level: Some(1), rounding: Some(name.parse().unwrap()), ..wp(0) });
        assert_eq!(odds(&tournament, lineups).unwrap().chances, [chances, 0]);
    }
    assert_eq!("even".parse::<Rounding>().unwrap_err().place.to_string(), "rules.rounding");
}

#[test]
fn odds_stay_accurate_with_hundreds_of_chances() {
    let lineups = [[1, 0, 0, 0, 990], [0, 2, 0, 0, 900]].map(Lineup::from);
    let odds = odds(&with(wp(0)), lineups).unwrap();
    assert_eq!(odds.chances, [988, 900]);
    // The goal difference, one chance at a time: slow, but only sums of positive terms.
    let mut lead = vec![1.0];
    for up in [vec![26.0 / 30.0; 988], vec![2.0 / 28.0; 900]].concat() {
        lead =
            [&[0.0][..], &lead, &[0.0]].concat().windows(2).map(|pair| pair[0] * up + pair[1] * (1.0 - up)).collect();
    }
    let expected = [lead[901..].iter().sum(), lead[900], lead[..900].iter().sum()];
    for (ours, expected) in [odds.win, odds.draw, odds.loss].into_iter().zip(expected) {
        assert!((ours / expected - 1.0).abs() < 1e-11, "{ours} for {expected}");
    }
}

#[test]
fn a_wall_concedes_nothing_and_an_open_goal_everything() {
    let outcome = |a: [u32; 5], b: [u32; 5]| {
        let odds = odds(&with(wp(0)), [a.into(), b.into()]).unwrap();
        (odds.goals, [odds.win, odds.draw, odds.loss])
    };
    assert_eq!(outcome([14, 0, 0, 0, 90], [0, 40, 0, 90, 0]), ([0.0, 0.0], [0.0, 1.0, 0.0]));
    assert_eq!(outcome([0, 0, 0, 0, 1500], [0, 0, 0, 0, 1499]), ([1500.0, 1499.0], [1.0, 0.0, 0.0]));
    let error = odds(&with(wp(0)), [[0; 5].into(), [0, 0, 0, 0, 1501].into()]).unwrap_err();
    assert_eq!((error.kind, error.place.to_string()), (ErrorKind::TooLarge, "lineups[1]".into()));
}
