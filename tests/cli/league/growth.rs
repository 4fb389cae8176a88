//! A season as entries arrive, change and go.

use std::{fs, process::Stdio};

use spielwerk_arena::league::store::{Season, Selection};

use super::class::{Class, names, row};
use crate::support::{Process, Ran, eventually, repository};

#[test]
fn only_missing_games_are_played_and_earlier_versions_stay() {
    let class = Class::new();
    ["ann", "bob"].iter().for_each(|name| class.enter(name, ""));
    let league = |games| class.league(&format!("--games {games} --bot random"));
    assert_eq!(league(4)["played"], 12);
    assert_eq!(league(4)["played"], 0);

    class.enter("cid", "think() { exit 1; }");
    let late = league(4);
    assert_eq!((&late["played"], &late["standings"][3]["name"]), (&12.into(), &"cid".into()));
    assert_eq!(late["standings"][3]["forfeits"], 12);

    class.enter("cid", "# repaired");
    let repaired = league(4);
    let cid = row(&repaired["standings"], "cid");
    assert!(repaired["played"] == 12 && cid["version"] == 2 && cid["forfeits"] == 0, "{repaired}");
    assert!(repaired["standings"].as_array().unwrap().iter().all(|row| row["games"] == 12));
    let first = class.season().versions().unwrap().into_iter().find(|version| version.entry == "cid").unwrap();
    assert_eq!((first.number, first.is_current, first.results.losses), (1, false, 12));
    assert_eq!(class.season().games(Selection::ForfeitedBy(first.id), 0, 100).unwrap().len(), 12);

    class.enter("cid", "think() { exit 1; }");
    let reverted = league(4);
    assert_eq!((&reverted["played"], &reverted["standings"][3]), (&0.into(), &late["standings"][3]));
    fs::remove_dir_all(class.path("entries/cid")).unwrap();
    let longer = league(6);
    assert_eq!((names(&longer["standings"]), &longer["played"]), (vec!["ann", "bob", "random"], &6.into()));
}

#[test]
fn a_season_keeps_its_terms() {
    let class = Class::new();
    let alone = class.league_command("--games 2 --bot random --memory 99").output().unwrap();
    assert_eq!(alone.status.code(), Some(1));
    class.enter("ann", "");
    class.league("--games 2 --bot random");
    let again = |flags| Ran::of(&mut class.league_command(flags));
    again("--games 2 --memory 512").refused("was played with memory 1024 MiB (now 512 MiB)");
    again("--games 2 --trust").refused("sandbox on (now off)");
    class.run("league duell --entries entries --out season").refused("is one of checkers");
}

#[test]
fn a_kill_loses_only_the_games_in_progress() {
    let class = Class::new();
    class.enter("ann", "");
    let flags = "--games 60 --bot random --concurrency 2";
    let mut stored = 0;
    for _ in 0..3 {
        let league = Process(class.league_command(flags).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        let count = || Season::open(&class.path("season")).and_then(|season| season.game_count()).unwrap_or(0);
        eventually(|| count() >= (stored + 6).min(60));
        drop(league);
        stored = count();
    }
    let result = class.league(flags);
    assert_eq!((&result["played"], &result["standings"][0]["games"]), (&(60 - stored).into(), &60.into()));
    assert_eq!(class.season().game_count(), Ok(60));
}

#[test]
fn repeated_games_are_no_evidence_even_in_a_later_run() {
    let error = |openings: &str| {
        let class = Class::new();
        ["ann", "bob"].iter().for_each(|name| class.enter(name, ""));
        class.write("one.txt", "11-15\n");
        class.league(&format!("--games 4 --openings {openings}"));
        let result = class.league(&format!("--games 40 --openings {openings}"));
        result["standings"][0]["elo_error"].as_f64().unwrap()
    };
    assert!(error("one.txt") > 3.0 * error("balanced"));
}

#[test]
fn the_dice_are_independent_and_do_not_follow_from_the_published_seed() {
    let games = || {
        let class = Class::new();
        ["ann", "bob"].iter().for_each(|name| class.enter(name, ""));
        class.run("league backgammon --entries entries --out season --games 2 --depth 1 --max-plies 60 --seed 1").ok();
        [1, 2].map(|id| class.season().game(id).unwrap().unwrap().1.games.remove(0).moves)
    };
    let ([first, second], [again, _]) = (games(), games());
    assert!(first != second && first != again);
}

#[test]
fn without_a_number_of_games_it_plays_until_the_order_is_clear() {
    let class = Class::new();
    class.enter("quitter", "think() { exit 1; }");
    let flags =
        "league checkers --entries entries --out season --depth 2 --bot random --bot classic --precision 150 --json";
    let result = class.run(flags).json();
    let order = Vec::from_iter(result["standings"].as_array().unwrap().iter().map(|row| &row["name"]));
    assert_eq!(
        (order, &result["complete"]),
        (vec![&"classic".into(), &"random".into(), &"quitter".into()], &true.into())
    );
    assert_eq!(class.run(flags).json()["played"], 0);
}

#[test]
fn a_season_of_version_1_opens_whole_and_goes_on() {
    let class = Class::new();
    class.write("season/season.db", fs::read(repository("tests/fixtures/season-v1.db")).unwrap());
    class.write("entries/ann/bot", fs::read(repository("tests/fixtures/season-v1-entry.sh")).unwrap());
    let season = class.season();
    let (plan, versions) = (season.terms().unwrap().plan.unwrap(), season.versions().unwrap());
    assert_eq!(Vec::from_iter(versions.iter().map(|version| &*version.entry)), ["ann", "broken", "quitter", "random"]);
    assert_eq!((season.game_count(), season.history().unwrap().is_empty()), (Ok(6), false));
    for id in 1..=6 {
        let (game, contest) = season.game(id).unwrap().unwrap();
        assert_eq!(contest.games[0].replay(&plan).unwrap().ply() as u64, game.plies);
    }
    class.enter("bob", "");
    let result = class.league("--games 2");
    assert_eq!((&result["played"], &row(&result["standings"], "ann")["version"]), (&2.into(), &1.into()));
}
