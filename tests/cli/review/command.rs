//! What `spielwerk analyse` prints and writes for records.

use std::fs;

use serde_json::Value;

use crate::support::{Ran, repository, spielwerk};

const SHOT: &str = "[White \"<b>Ann</b>\"] [FEN \"W:W19,27,31:B5,12,17\"] 1. 19-16 12x19 2. 31-26 {<script>Oops} *";

fn analyse(folder: &tempfile::TempDir, args: &[&str]) -> Ran {
    Ran::of(spielwerk().current_dir(folder).arg("analyse").args(args))
}

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn findings_are_written_as_a_record_or_as_a_page() {
    let folder = folder(&[("shot.pdn", SHOT)]);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    analyse(&folder, &["shot.pdn", "--depth", "10", "--out", "review.html"]).ok();
    let page = read("review.html");
    assert!(
        page.contains("&lt;b&gt;Ann") && page.contains("&lt;script&gt;Oops") && !page.contains("<script"),
        "{page}"
    );
    assert!(
        page.contains("<polyline") && page.contains("href=\"#game-1-3\"") && page.contains("<figure id=\"game-1-3\"")
    );

    assert!(page.contains("<table><thead>"), "{page}");

    analyse(&folder, &["shot.pdn", "--out", "shot.mat"]).refused("no format `mat` for this game");
    analyse(&folder, &["shot.pdn", "--depth", "10", "--out", "shot.pdn"]).ok();
    let record = read("shot.pdn").replace('\n', " ");
    assert!(record.contains("31-26?? {<script>Oops [Spielwerk: blunder") && record.contains("(2... 27-23"), "{record}");
    assert_eq!(read("shot.pdn.1.bak"), SHOT);
}

#[test]
fn a_file_is_not_replaced_by_a_part_of_itself() {
    let (two, broken) = (format!("{SHOT}\n{SHOT}"), format!("{SHOT}\n1. 11-19 *"));
    let folder = folder(&[("two.pdn", &two), ("broken.pdn", &broken)]);
    analyse(&folder, &["two.pdn", "--index", "1", "--out", "./two.pdn"]).refused("game 2 is not chosen");
    analyse(&folder, &["broken.pdn", "--out", "broken.pdn"]).refused("line 2: ");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_problem_is_solved_and_a_doubt_is_told() {
    let folder = folder(&[("p.pdn", "[FEN \"W:W31,27,19:B17,12,5\"] 0-1\n[FEN \"W:W3,K19:BK10,12.\"] *")]);
    let ran = analyse(&folder, &["p.pdn", "--depth", "12"]);
    assert!(ran.stderr.contains("warning: p.pdn: line 2: game 2: White's man on 3"), "{}", ran.stderr);
    let text = ran.ok();
    assert!(text.contains("The record says: White wins") && text.contains(": 19-16 12x19 27-23"), "{text}");
}

#[test]
fn a_file_may_hold_a_position_and_must_hold_something_known() {
    let export = fs::read_to_string(repository("tests/fixtures/records/gnubg-text-export.txt")).unwrap();
    let folder = folder(&[("id.txt", "4HPwATDgc/ABMA:MIDlAAAAAAAE\n"), ("export.txt", &export)]);
    assert_eq!(analyse(&folder, &["id.txt", "--depth", "1", "--json"]).json()["go"]["bestmove"], "8/5 6/5");
    analyse(&folder, &["export.txt"]).refused("GNU Backgammon's text export");
}

#[test]
fn a_folder_gives_a_players_trend() {
    let game = |date: &str, opponent: &str, play: &str| {
        format!("; [EventDate \"{date}\"]\n1 point match\nGame 1\nAnn : 0   {opponent} : 0\n1) 31: {play}\n")
    };
    let (good, bad) = (game("2024.10.02", "Bob", "8/5 6/5"), game("2024.9.30", "Cy", "6/2"));
    let folder = folder(&[("a.txt", &good), ("b.mat", &bad), ("notes.txt", "Call Bob")]);
    let printed = analyse(&folder, &[".", "--depth", "1", "--json", "--out", "trend.html"]).ok();
    let trend = &serde_json::from_str::<Value>(printed.lines().last().unwrap()).unwrap()["trend"];
    let ratings = [0, 1].map(|file| trend["files"][file]["performance"]["rating"].as_f64().unwrap());
    assert!(trend["total"]["name"] == "Ann" && ratings[0] > 50.0 && ratings[1] == 0.0, "{trend}");
    assert_eq!(trend["files"][1]["running_rating"], ratings[0] / 2.0);
    assert!(fs::read_to_string(folder.path().join("trend.html")).unwrap().contains("The trend of Ann"));
    analyse(&folder, &[".", "--depth", "1", "--player", "Anne"]).refused("did you mean `Ann`");
}
