//! A league of EVO.

use serde_json::{Value, json};

use super::class::{Class, names, row};

fn league(class: &Class, rounds: u64) -> Value {
    class.run(&format!("league evo --entries entries --out season --games 1000 --rounds {rounds} --json")).json()
}

#[test]
fn files_and_programs_play_rounds_that_add_up() {
    let class = Class::new();
    class.write("entries/plain.txt", "\u{feff}# my team\r\n10-10-30-10-10\r\n");
    class.write("entries/README.md", "Put your line-up here.");
    class.write("entries/open/lineup.txt", "0 0 30 30 30");
    class.write("entries/rich.txt", "10-10-30-30-30");
    class.write("entries/vague.txt", "four-four-two");
    class.write("entries/reader/bot", "#!/bin/sh\ncat >&2; echo thinking; echo '[10, 10, 10, 30, 10]'");
    class.write("entries/tired/bot", "#!/bin/sh\ngrep -q '\"round\":2,\"rules' && exit 1; echo 10-10-10-10-30");

    let result = league(&class, 3);
    assert_eq!(
        (names(&result["standings"]), &result["played"]),
        (vec!["open", "plain", "reader", "tired"], &18_000.into())
    );
    assert!(row(&result["left_out"], "rich")["reason"].as_str().unwrap().contains("40 more than 90"), "{result}");
    assert!(row(&result["left_out"], "vague")["reason"].as_str().unwrap().contains("five whole numbers"));
    let rounds = class.season().rounds().unwrap();
    for standing in result["standings"].as_array().unwrap() {
        let places = rounds.iter().flat_map(|round| &round.places).filter(|place| standing["name"] == place.name);
        assert_eq!(standing["points"][0], places.map(|place| place.points[0]).sum::<u64>());
        assert_eq!(
            (&standing["games"], &standing["forfeits"]),
            (&9000.into(), &u8::from(standing["name"] == "tired").into())
        );
    }
    let points =
        Vec::from_iter(result["standings"].as_array().unwrap().iter().map(|row| row["points"][0].as_u64().unwrap()));
    assert!(points.is_sorted_by(|a, b| a >= b) && points.iter().sum::<u64>() == 36_000, "{points:?}");

    let question: Value = serde_json::from_str(class.log("reader").lines().last().unwrap()).unwrap();
    assert_eq!(
        (&question["name"], &question["round"], &question["rules"]["wp"]),
        (&"reader".into(), &3.into(), &90.into())
    );
    assert_eq!(row(&question["earlier"][1]["table"], "plain")["lineup"], json!([10, 10, 30, 10, 10]));
    assert_eq!(question["earlier"].as_array().unwrap().len(), 2);

    assert_eq!(league(&class, 3)["played"], 0);
    class.write("entries/rich.txt", "10-10-20-20-10");
    let repaired = league(&class, 3);
    assert_eq!((&repaired["played"], &row(&repaired["standings"], "rich")["rounds"]), (&10_000.into(), &1.into()));
    assert_eq!(row(&repaired["standings"], "plain")["rounds"], 4);
}

#[test]
fn a_program_cannot_read_a_rivals_lineup_or_hold_up_the_round() {
    let class = Class::new();
    let rival = class.write("entries/rival.txt", "10-10-30-10-10");
    class.write("entries/third.txt", "10-10-10-10-30");
    class.write("entries/spy/bot", format!("#!/bin/sh\ncat {}", rival.display()));
    assert_eq!(names(&league(&class, 1)["left_out"]), ["spy"]);
    class.write("entries/spy/bot", "#!/bin/sh\nsleep 600");
    let result = class.run("league evo --entries entries --out quick --movetime 100 --json").json();
    assert_eq!(result["left_out"][0]["reason"], "it took more than 100ms");
}
