//! What a verdict may rest on.

use std::fs;

use serde_json::{Value, json};

use super::{play, script, text};

#[test]
fn a_test_on_the_same_few_games_ends_undecided() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book");
    fs::write(&book, "11-15 23-19\n9-13 22-18\n10-14 24-20\n12-16 21-17\n").unwrap();
    let ran = play("checkers --bot classic,depth=3 --bot classic,depth=2 --sprt 0,5 --json --openings", &[text(&book)]);
    let summary: Value = ran.stdout.parse().unwrap();
    assert_eq!((ran.code, &summary["reason"], &summary["independent_games"]), (Some(4), &json!("repeats"), &json!(8)));
    assert!(ran.stderr.contains("needs more openings"), "{}", ran.stderr);

    let errors = [8, 80].map(|games| {
        let arguments =
            format!("checkers --bot classic,depth=3 --bot classic,depth=2 --games {games} --json --openings");
        let first = play(&arguments, &[text(&book)]).json()["standings"][0].take();
        ["elo_error", "points_error", "los"].map(|key| (first[key].as_f64().unwrap() * 1e6).round())
    });
    assert_eq!(errors[0], errors[1]);
}

#[test]
fn no_test_is_passed_by_the_baselines_forfeits() {
    let folder = tempfile::tempdir().unwrap();
    // It breaks down in every game whose seed is even.
    let baseline = script(folder.path(), "old.sh", "{}", r#"case $line in *[02468]'},"depth"'*) exit ;; esac"#);
    let ran = play("checkers --depth 1 --seed 1 --sprt 0,100 --json --bot random --bot", &[&baseline]);
    let summary: Value = ran.stdout.parse().unwrap();
    assert_eq!((ran.code, &summary["reason"]), (Some(4), &json!("forfeits")), "{summary}");
    assert!(summary["sprt"]["llr"].as_f64() >= summary["sprt"]["upper"].as_f64());
}

#[test]
fn one_pair_has_no_certain_result() {
    let first =
        play("backgammon --bot classic --bot random --depth 1 --games 2 --seed 1 --json", &[]).json()["standings"][0]
            .take();
    assert!(first["points_error"].as_f64().unwrap() > first["points_per_game"].as_f64().unwrap().abs(), "{first}");
}

#[test]
fn a_net_under_other_rules_is_named_wherever_its_result_is() {
    let out = tempfile::tempdir().unwrap();
    let daemon = format!("exec:'{}',name=outside", env!("CARGO_BIN_EXE_spielwerk"));
    let arguments = "backgammon --rule overshoot=any --depth 1 --games 2 --seed 1 --bot spielwerk --bot";
    let printed = play(arguments, &[&daemon, "--out", text(out.path())]).ok();
    let read = |name| fs::read_to_string(out.path().join(name)).unwrap();
    let notices = read("summary.json").parse::<Value>().unwrap()["notices"].take();
    assert_eq!(notices["spielwerk"], notices["outside"]);
    let words = &notices["spielwerk"].as_str().unwrap()[..20];
    assert!(printed.contains(words) && read("report.html").contains(words));
}

#[test]
fn taking_out_the_luck_narrows_the_errors_and_changes_no_game() {
    let first = |luck| {
        let arguments = format!(
            "backgammon --bot spielwerk --bot spielwerk --depth 1 --games 60 --seed 1 --dice independent --json --luck {luck}"
        );
        play(&arguments, &[]).json()["standings"][0].take()
    };
    let (plain, adjusted) = (first(false), first(true));
    assert_eq!(
        (&plain["score"], &plain["points_per_game"], &plain["luck_adjusted"]),
        (&adjusted["score"], &adjusted["points_per_game"], &Value::Null)
    );
    let number = |value: &Value| value.as_f64().unwrap();
    assert!(3.0 * number(&adjusted["elo_error"]) < number(&plain["elo_error"]), "{adjusted}");
    let fair = &adjusted["luck_adjusted"];
    assert!(3.0 * number(&fair["points_error"]) < number(&plain["points_error"]), "{adjusted}");
    assert!(number(&fair["points_per_game"]).abs() < 2.0 * number(&fair["points_error"]), "{adjusted}");
}
