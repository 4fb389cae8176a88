//! `spielwerk match` and the `match` job.

mod books;
mod fairness;
mod faults;
mod folders;
mod resuming;
mod tuning;
mod verdicts;

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Peer, Ran, Server, repository, spielwerk};

/// `arguments` are parted by spaces, and `more` are taken as they are.
fn command(arguments: &str, more: &[&str]) -> std::process::Command {
    let mut command = spielwerk();
    command.arg("match").args(arguments.split(' ')).args(more);
    command
}

fn play(arguments: &str, more: &[&str]) -> Ran {
    Ran::of(&mut command(arguments, more))
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// The pairs in a folder's journal.
fn pairs(folder: &Path) -> Vec<Value> {
    let journal = std::fs::read_to_string(folder.join("journal.jsonl")).unwrap_or_default();
    journal.lines().skip(1).map_while(|line| serde_json::from_str(line).ok()).collect()
}

/// A value without what differs from one run to the next: times, dates and what the processes took.
fn timeless(value: Value) -> Value {
    let is_timed = |key: &str| ["time", "began", "effort", "thinking"].contains(&key);
    match value {
        Value::Object(fields) => {
            fields.into_iter().filter(|(key, _)| !is_timed(key)).map(|(key, value)| (key, timeless(value))).collect()
        }
        Value::Array(items) => items.into_iter().map(timeless).collect(),
        other => other,
    }
}

/// A shell script in that folder, which answers `hello` with `greeting`, and plays the first move on offer after
/// running `on_go`. The request is in `$line`.
fn script(folder: &Path, name: &str, greeting: &str, on_go: &str) -> String {
    let body = r#"while read -r line; do
    id=${line#*\"id\":}; move=${line#*\"searchmoves\":\[\"}; result='{}'
    case $line in
        *'"hello"'*) result='GREETING' ;;
        *'"go"'*) ON_GO; result="{\"bestmove\":\"${move%%\"*}\"}" ;;
    esac
    printf '%s\n' "{\"id\":${id%%,*},\"result\":$result}"
done
"#;
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(folder.join(name), body.replace("GREETING", greeting).replace("ON_GO", on_go)).unwrap();
    format!("exec:sh {name},dir={}", folder.display())
}

fn game(pair: &Value, leg: usize) -> &Value {
    &pair["contests"][leg]["games"][0]
}

fn moves(pair: &Value, leg: usize) -> Vec<&str> {
    game(pair, leg)["moves"].as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

#[test]
fn a_round_robin_of_each_game_adds_up_and_leaves_records_that_import() {
    let mut peer = Peer::start();
    for (game, file, records) in [
        ("checkers", "games.pdn", 12),
        ("duell", "games.duell", 12),
        ("puff", "games.puff", 12),
        ("backgammon", "games/000012.mat", 1),
    ] {
        let out = tempfile::tempdir().unwrap();
        let arguments = format!(
            "{game} --bot random,name=<b>&\" --bot spielwerk --bot classic --games 3 --depth 2 --seed 1 --json --out"
        );
        let summary = play(&arguments, &[text(out.path())]).json();
        let column = |key: &str| {
            summary["standings"].as_array().unwrap().iter().map(|bot| bot[key].as_f64().unwrap()).collect::<Vec<_>>()
        };
        assert_eq!((&summary["games"], column("games")), (&json!(12), vec![8.0; 3]));
        assert_eq!(column("wins").iter().sum::<f64>(), column("losses").iter().sum::<f64>());
        assert!(column("elo")[0] < column("elo")[1] && column("elo").iter().sum::<f64>().abs() < 1e-6, "{summary}");

        let read = |name| std::fs::read_to_string(out.path().join(name)).unwrap();
        let imported = peer.ask(json!({"cmd": "import", "text": read(file)}));
        assert_eq!((imported["games"].as_array().unwrap().len(), &imported["errors"]), (records, &json!([])));
        assert!(read("report.html").contains("&lt;b&gt;&amp;") && !read("report.html").contains("<b>"));
        assert_eq!(serde_json::from_str::<Value>(&read("summary.json")).unwrap()["standings"], summary["standings"]);
    }
}

#[test]
fn a_pair_shares_its_opening_and_its_dice_unless_told_otherwise() {
    let played = |arguments: &str| {
        let out = tempfile::tempdir().unwrap();
        play(&format!("{arguments} --bot random --bot random --games 20 --seed 1 --out"), &[text(out.path())]).ok();
        pairs(out.path())
    };
    let checkers = played("checkers");
    assert!(checkers.iter().all(|pair| moves(pair, 0)[..6] == moves(pair, 1)[..6] && moves(pair, 0) != moves(pair, 1)));
    assert_eq!(
        checkers.iter().map(|pair| moves(pair, 0)[..6].to_vec()).collect::<std::collections::HashSet<_>>().len(),
        10
    );

    let throws =
        |pair: &Value, leg| moves(pair, leg).into_iter().step_by(2).take(10).map(str::to_owned).collect::<Vec<_>>();
    assert!(played("backgammon").iter().all(|pair| throws(pair, 0) == throws(pair, 1)));
    assert!(played("backgammon --dice independent").iter().all(|pair| throws(pair, 0) != throws(pair, 1)));
    let matches = played("backgammon --rule match_length=5");
    assert!(matches.iter().all(|pair| pair["contests"][0]["games"][1].is_object()
        && pair["contests"][0]["points"].as_i64().unwrap().abs() == 1));
    assert_eq!(played("checkers --rule order=2").len(), 10);
}

#[test]
fn an_sprt_gates_by_its_exit_status() {
    for (arguments, code, verdict) in [
        ("--bot classic --bot random --sprt 0,50", 0, "pass"),
        ("--bot random --bot classic --sprt -50,0 --sprt-model logistic", 3, "fail"),
        ("--bot classic --bot classic --sprt 0,1 --games 4", 4, "undecided"),
    ] {
        let ran = play(&format!("checkers --depth 2 --seed 1 --json {arguments}"), &[]);
        assert_eq!(
            (ran.code, &serde_json::from_str::<Value>(&ran.stdout).unwrap()["sprt"]["verdict"]),
            (Some(code), &json!(verdict))
        );
    }
}

#[test]
fn programs_daemons_and_the_job_play_the_same_games_as_built_in_bots() {
    let server = Server::start(&["--token", "sesame"]);
    let standings = |first: &str, second: &str| {
        play(
            "checkers --nodes 500 --games 6 --seed 5 --json --bot",
            &[&format!("{first},name=a"), "--bot", &format!("{second},name=b")],
        )
        .json()["standings"]
            .take()
    };
    let inside = standings("spielwerk,level=3", "classic,depth=3");
    let (program, remote) =
        (format!("exec:'{}'", env!("CARGO_BIN_EXE_spielwerk")), format!("tcp:{},token=sesame", server.address));
    assert_eq!(standings(&format!("{program},level=3"), &format!("{remote},bot=classic,depth=3")), inside);

    let mut peer = Peer::start();
    let mut request = json!({"cmd": "match", "game": "checkers", "bots": ["spielwerk,level=3,name=a", "classic,depth=3,name=b"], "nodes": 500, "games": 6, "seed": 5, "concurrency": 2});
    assert_eq!(peer.ask(request.clone())["standings"], inside);
    request["games"] = json!(1_000_000);
    peer.send(request.clone());
    std::iter::from_fn(|| peer.line()).find(|line| line["info"]["games"].as_u64() > Some(0)).unwrap();
    peer.ask(json!({"cmd": "stop"}));
    assert_eq!(peer.reply()["result"]["reason"], "stopped");
    request["bots"][1] = json!(program);
    peer.refused(request, "bad_request", "not a file, a program or a host");
}

#[test]
fn adjudication_and_the_cap_end_games_early() {
    for (flags, reason, decisive) in [
        ("--max-plies 12", "max_plies", false),
        ("--draw 50,2,14", "adjudication", false),
        ("--resign 0.9,2", "adjudication", true),
    ] {
        let out = tempfile::tempdir().unwrap();
        play(
            &format!("checkers --bot spielwerk,depth=8 --bot spielwerk,depth=1 --games 2 --seed 1 {flags} --out"),
            &[text(out.path())],
        )
        .ok();
        let game = &pairs(out.path())[0]["contests"][0]["games"][0];
        assert_eq!((&game["reason"], game["points"] != 0), (&json!(reason), decisive), "{flags}");
    }
}

#[test]
fn a_match_file_and_its_openings_are_read_and_flags_override_them() {
    let out = tempfile::tempdir().unwrap();
    let summary = play(
        "--games 4 --opening-order sequential --json --config",
        &[text(&repository("tests/fixtures/match-1.toml")), "--out", text(out.path())],
    )
    .json();
    let games: Vec<&Value> = summary["standings"].as_array().unwrap().iter().map(|bot| &bot["games"]).collect();
    assert_eq!(
        (json!(games), &summary["standings"][2]["name"], &summary["crosstable"][1][2]),
        (json!([8, 4, 4]), &json!("first"), &Value::Null)
    );
    let played = pairs(out.path());
    assert_eq!(moves(&played[1], 0)[..2], ["11-15", "23-19"]);
    assert_eq!(played[2]["contests"][1]["games"][0]["position"], "W:W19,27,31:B5,12,17");
}

#[test]
fn a_wrapped_record_without_tags_is_not_taken_for_a_list_of_openings() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("openings");
    let record = "1. 11-15 23-19\n2. 9-13 22-18\n";
    let arguments = "checkers --bot random --bot classic --depth 1 --games 2 --openings";
    std::fs::write(&file, record).unwrap();
    play(arguments, &[text(&file)]).refused("line 2: an opening begins at move 1, not 2");
    std::fs::write(&file, format!("[Event \"\"]\n{record}")).unwrap();
    play(arguments, &[text(&file), "--out", text(folder.path())]).ok();
    assert_eq!(moves(&pairs(folder.path())[0], 0)[..4], ["11-15", "23-19", "9-13", "22-18"]);
}

#[test]
fn the_lines_of_a_list_never_become_one_opening() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("openings");
    let list = "1.11-15 23-19\n1.9-13 22-18\n";
    let arguments = "checkers --bot random --bot random --games 4 --max-plies 4 --openings";
    std::fs::write(&file, format!("My openings\n{list}")).unwrap();
    assert!(play(arguments, &[text(&file)]).stderr.contains("a title or a comment begins with `#`"));
    std::fs::write(&file, list).unwrap();
    play(arguments, &[text(&file), "--out", text(folder.path())]).ok();
    let mut openings = Vec::from_iter(pairs(folder.path()).iter().map(|pair| moves(pair, 0)[..2].join(" ")));
    openings.sort();
    assert_eq!(openings, ["11-15 23-19", "9-13 22-18"]);
}

#[test]
fn a_match_beyond_a_limit_is_refused_before_its_parts_are_read() {
    let mut peer = Peer::start();
    let request = |bots, openings| json!({"cmd": "match", "game": "checkers", "bots": bots, "openings": openings});
    let bad = json!({"moves": ["1-1"]});
    peer.refused(request(vec!["exec:x"; 65], vec![&bad]), "bad_request", "2 to 64 bots, not 65");
    peer.refused(request(vec!["random"; 2], vec![&bad; 100_001]), "too_large", "100000 openings");
}

#[test]
fn bad_settings_are_refused_by_name() {
    for (arguments, words) in [
        ("--bot ./new --bot random", "a program as exec:COMMAND"),
        ("--bot random", "2 to 64 bots"),
        ("--bot random --bot classik", "did you mean `classic`?"),
        ("--bot random --bot spielwerk,levle=3", "did you mean `level`?"),
        ("--bot random --bot exce:x", "did you mean `exec`?"),
        ("--bot random,name=a --bot classic,name=a", "two bots are named `a`"),
        ("--bot random --bot random --tc 10x1", "not a clock"),
        ("--bot random --bot random --sprt 5,0", "the bounds must rise"),
        ("--bot random --bot random --games 0", "must be 1 or more"),
        ("--bot random --bot random --openings Cargo.toml", "Cargo.toml: line 1"),
    ] {
        play(&format!("checkers {arguments}"), &[]).refused(words);
    }
}
