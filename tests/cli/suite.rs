//! `spielwerk suite`.

use serde_json::{Value, json};

use crate::support::{Ran, repository, spielwerk};

/// White wins by giving up a man for two, with 28-24.
const SHOT: &str = "W:W32,28,23,19:B20,11,9,5";
const BINARY: &str = env!("CARGO_BIN_EXE_spielwerk");

struct Run {
    code: Option<i32>,
    report: Value,
    stderr: String,
}

impl Run {
    fn of(name: &str, text: impl AsRef<[u8]>, flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
        let ran = Ran::of(spielwerk().current_dir(&folder).args(["suite", name, "--json"]).args(flags));
        Self { code: ran.code, report: serde_json::from_str(&ran.stdout).unwrap_or_default(), stderr: ran.stderr }
    }

    fn rows(rows: &[Value], flags: &[&str]) -> Self {
        Self::of("suite.jsonl", String::from_iter(rows.iter().map(|row| format!("{row}\n"))), flags)
    }

    /// The exit status, and each result's status.
    fn statuses(&self) -> (i32, String) {
        let results = self.report["results"].as_array().unwrap_or_else(|| panic!("{}", self.stderr));
        (self.code.unwrap(), Vec::from_iter(results.iter().map(|it| it["status"].as_str().unwrap())).join(" "))
    }

    #[track_caller]
    fn assert_says(&self, index: usize, words: &str) {
        let message = self.report["results"][index]["message"].as_str().unwrap();
        assert!(message.contains(words), "`{words}` is not in: {message}");
    }
}

fn checkers(position: &str, key: &str, expected: Value) -> Value {
    json!({"game": "checkers", "position": position, key: expected})
}

#[test]
fn moves_and_outcomes_are_judged_and_a_failure_gives_status_3() {
    let mut rows = vec![
        checkers(SHOT, "best", json!("28-24")),
        checkers(SHOT, "avoid", json!(["19-15", "19-16"])),
        checkers(SHOT, "outcome", json!("win")),
        checkers("B:WK32:BK1", "outcome", json!({"winner": null})),
        // Black's capture is forced, and a bot would make it without a search.
        json!({"game": "checkers", "position": SHOT, "moves": ["28-24"], "outcome": "loss"}),
        checkers("B:W18:B15", "outcome", json!("black")),
        json!({"game": "duell", "position": "W:We5=21,a1=K:Be7=K", "best": ["e5xe7"], "outcome": "white"}),
    ];
    let run = Run::rows(&rows, &["--depth", "16"]);
    assert_eq!(run.statuses(), (0, ["solved"; 7].join(" ")), "{}", run.report);
    let first = &run.report["results"][0];
    assert_eq!((&first["line"], &first["bestmove"]), (&json!(1), &json!("28-24")));
    assert!((1..8).contains(&first["found"]["depth"].as_u64().unwrap()), "{first}");

    rows = vec![
        checkers(SHOT, "best", json!("32-27")),
        checkers(SHOT, "avoid", json!("28-24")),
        checkers(SHOT, "outcome", json!("draw")),
        checkers("start", "outcome", json!("win")),
        json!({"game": "backgammon", "moves": ["W31"], "best": "6/5 8/5"}),
    ];
    let run = Run::rows(&rows, &["--nodes", "20000"]);
    assert_eq!(run.statuses(), (3, "failed failed failed failed solved".to_owned()));
    run.assert_says(0, "expected 32-27");
    assert_eq!((&run.report["solved"], &run.report["failed"]), (&json!(1), &json!(4)));
}

#[test]
fn a_score_counts_as_a_result_only_as_far_as_the_flags_say() {
    let rows = [
        checkers("B:W29,30,31:B1,2,3,4,5,6", "outcome", json!("win")),
        checkers("B:WK32:BK1", "outcome", json!("draw")),
    ];
    assert_eq!(Run::rows(&rows, &["--depth", "2"]).statuses(), (3, "failed solved".to_owned()));
    assert_eq!(Run::rows(&rows, &["--depth", "2", "--win-score", "1"]).statuses().0, 0);
    // A bot without a score does not see a draw.
    assert_eq!(Run::rows(&rows, &["--bot", "random"]).statuses().1, "failed failed");
}

#[test]
fn a_bad_line_names_its_place_and_loses_no_other() {
    let good = checkers("B:W18:B15", "best", json!("15x22")).to_string();
    let bad = [
        (r#"{"game": "checkers", "best": "#, "no JSON object"),
        (r#"{"game": "checkers", "bset": "11-15"}"#, "did you mean `best`"),
        (r#"{"game": "checkers"}"#, "nothing is expected"),
        (r#"{"best": "11-15"}"#, "no `game`"),
        (r#"{"game": "checkers", "best": "11-18"}"#, "best: 11-18"),
        (r#"{"game": "checkers", "moves": ["11-15", "1-5"], "best": "22-18"}"#, "moves[1]"),
        (r#"{"game": "checkers", "best": "11-15", "avoid": "11-15"}"#, "both best and"),
        (r#"{"game": "checkers", "outcome": "1-0"}"#, "`outcome` is win"),
        (r#"{"game": "checkers", "perft": []}"#, "depth of 1 to 100"),
        (r#"{"game": "checkers", "perft": 49}"#, "beside `depth`"),
        (r#"{"game": "backgammon", "best": "W31"}"#, "a throw is due"),
    ];
    let lines = String::from_iter(bad.iter().map(|(line, _)| format!("{line}\r\n")));
    let run = Run::of("suite.txt", format!("\u{feff}# a comment\r\n\r\n{lines}{good}"), &["--depth", "1"]);
    assert_eq!(run.statuses(), (2, "error ".repeat(bad.len()) + "solved"));
    for (index, (_, words)) in bad.into_iter().enumerate() {
        run.assert_says(index, words);
        assert!(run.stderr.contains(&format!("suite.txt: line {}: ", index + 3)), "{}", run.stderr);
    }
    assert_eq!(Run::rows(&[json!({"perft": 49, "depth": 2})], &["--game", "checkers"]).statuses().0, 0);
    for (text, words) in [("\n# nothing\n", "holds no problem"), ("B:W18:B15", "without an answer")] {
        let run = Run::of("suite.txt", text, &[]);
        assert!(run.code == Some(2) && run.stderr.contains(words), "{}", run.stderr);
    }
}

#[test]
fn a_pdn_file_gives_solutions_and_results() {
    let problem = |name, result, moves| {
        format!("[Event \"{name}\"]\n[Result \"{result}\"]\n[FEN \"{SHOT}.\"]\n{moves} {result}\n\n")
    };
    let text = [
        problem("A shot", "0-1", "1. 28-24 {the key} 20x27"),
        problem("Only the result", "0-1", ""),
        problem("A wrong result", "1-0", ""),
        problem("A slip", "*", "1. 19-16? 11-15"),
        problem("Illegal", "0-1", "1. 28-20"),
        "[Event \"A game\"]\n1. 11-15 23-19 1-0\n".to_owned(),
    ];
    let run = Run::of("problems.pdn", text.concat(), &["--depth", "16"]);
    assert_eq!(run.statuses(), (3, "solved solved failed solved error error".to_owned()), "{}", run.report);
    assert_eq!(
        (&run.report["results"][1]["record"], &run.report["results"][1]["name"]),
        (&json!(2), &json!("Only the result"))
    );
    assert_eq!(run.report["results"][4]["line"], 24);
}

#[test]
fn other_programs_solve_problems_and_say_when() {
    let rows = [checkers(SHOT, "best", json!("28-24")), checkers(SHOT, "outcome", json!("win"))];
    let found = |bot: &str| {
        let run = Run::rows(&rows, &["--bot", bot, "--depth", "16"]);
        assert_eq!(run.statuses().0, 0, "{bot}: {}", run.report);
        assert!(run.report["results"][0]["found"]["nodes"].as_u64().unwrap() > 0, "{bot}: {}", run.report);
        run.report["results"][1]["score"].clone()
    };
    let inside = found("spielwerk");
    for bot in
        [format!("exec:'{BINARY}'"), format!("ugi:'{BINARY}' adapter ugi"), format!("hub:'{BINARY}' adapter hub")]
    {
        assert_eq!(found(&bot), inside, "{bot}");
    }
    let run = Run::rows(&rows, &["--bot", "exec:./no-such-bot"]);
    assert!(run.code == Some(1) && run.stderr.contains("did not start"), "{}", run.stderr);
    assert_eq!(Run::rows(&rows, &["--bot", "spielwerk,levle=3"]).code, Some(2));
}

#[test]
fn the_perft_vectors_are_a_suite_that_the_limits_cut_short() {
    let vectors = std::fs::read(repository("tests/vectors/perft.jsonl")).unwrap();
    for bot in ["spielwerk".to_owned(), format!("exec:'{BINARY}'")] {
        let run = Run::of("perft.jsonl", &vectors, &["--bot", &bot, "--nodes", "2000"]);
        assert_eq!((run.code, &run.report["solved"]), (Some(0), &run.report["total"]), "{}", run.report);
        run.assert_says(0, "counts 1469 at depth 4; the limits leave out 13 deeper counts");
    }
    let run = Run::rows(&[checkers("start", "perft", json!([7, 49, 303]))], &[]);
    assert_eq!(run.statuses().0, 3);
    run.assert_says(0, "counts 302 at depth 3, not 303; Spielwerk's move generator counts the same");
    let run = Run::rows(&[checkers("start", "perft", json!([7]))], &["--bot", &format!("hub:'{BINARY}' adapter hub")]);
    assert_eq!(run.statuses(), (2, "skipped".to_owned()));
}

#[test]
fn a_wrong_count_is_narrowed_down_to_its_position() {
    // Where the king may not capture, four positions at depth 3 are missing.
    let rows = [json!({"game": "duell", "perft": [37, 1293, 47873, 1702613]})];
    let other_rules = r#"sed -u 's/"game":"duell"/&,"rules":{"king_captures":false}/'"#;
    let without_lists = r#"sed -u 's/"divide":true/"divide":false/'"#;
    let folder = tempfile::tempdir().unwrap();
    let disagreement = |name: &str, kind: &str, script: String| {
        let path = folder.path().join(name);
        std::fs::write(&path, script).unwrap();
        let run = Run::rows(&rows, &["--bot", &format!("{kind}:sh '{}'", path.display())]);
        assert_eq!(run.statuses().0, 3, "{}", run.report);
        run.assert_says(0, "counts 47869 at depth 3, not 47873; after ");
        run.report["results"][0]["disagreement"].clone()
    };
    let found = disagreement("lists", "exec", format!("{other_rules} | '{BINARY}'"));
    assert_eq!((&found["moves"], &found["depth"]), (&json!(["e1-e2", "d8-d2"]), &json!(1)));
    assert_eq!((&found["missing"], &found["extra"]), (&json!(["e2xd2"]), &json!([])));

    let counted = disagreement("counts", "exec", format!("{other_rules} | {without_lists} | '{BINARY}'"));
    assert_eq!((&counted["position"], &counted["missing"]), (&found["position"], &json!([])));
    let ugi = format!(r#"sed -u 's/"king_captures":true/"king_captures":false/' | '{BINARY}' adapter ugi"#);
    assert_eq!(disagreement("ugi", "ugi", ugi), found);
}

#[test]
fn junit_has_every_entry_as_text_and_replaces_only_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let rows = [
        json!({"game": "checkers", "id": "<a href=\"x\">&\u{1}", "position": SHOT, "best": "32-27"}),
        checkers(SHOT, "best", json!("28-24")),
        json!({"game": "chess"}),
    ];
    std::fs::write(folder.path().join("s.jsonl"), String::from_iter(rows.map(|row| format!("{row}\n")))).unwrap();
    let run =
        |junit| Ran::of(spielwerk().current_dir(&folder).args(["suite", "s.jsonl", "--depth", "8", "--junit", junit]));
    for _ in 0..2 {
        let ran = run("out.xml");
        assert!(ran.code == Some(3) && ran.stdout.contains("solved 1 of 2 in"), "{}{}", ran.stdout, ran.stderr);
        assert!(
            ran.stdout.contains("ok       line 2  28-24 (") && ran.stdout.contains("found at depth"),
            "{}",
            ran.stdout
        );
    }
    let xml = std::fs::read_to_string(folder.path().join("out.xml")).unwrap();
    assert!(xml.contains(r#"<testsuite name="s.jsonl" tests="3" failures="1" errors="1" skipped="0""#), "{xml}");
    assert!(xml.contains(r#"name="line 1: &lt;a href=&quot;x&quot;&gt;&amp; ""#), "{xml}");
    assert_eq!(["<testcase ", "<failure ", "<error "].map(|tag| xml.matches(tag).count()), [3, 1, 1]);
    run("s.jsonl").refused("s.jsonl");
}
