//! `spielwerk train`, and playing with what it writes.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Peer, Ran, repository, spielwerk};

fn within(folder: &TempDir, line: &str) -> Ran {
    Ran::of(spielwerk().current_dir(folder).args(line.split(' ')))
}

fn read(folder: &TempDir, path: &str) -> Vec<u8> {
    fs::read(folder.path().join(path)).unwrap()
}

#[test]
fn a_seed_gives_the_same_weights_on_any_threads_and_instruction_set() {
    for game in ["checkers", "duell"] {
        let folder = tempfile::tempdir().unwrap();
        let (train, weights) = (format!("train {game} --generations 2 --games 6 --out"), format!("{game}.weights"));
        within(&folder, &format!("{train} one --threads 1")).ok();
        let portable = format!("{train} two --threads 2");
        Ran::of(spielwerk().current_dir(&folder).env("SPIELWERK_PORTABLE", "1").args(portable.split(' '))).ok();
        within(&folder, &format!("{train} other --seed 2")).ok();
        let [one, two, other] = ["one", "two", "other"].map(|run| read(&folder, &format!("{run}/{weights}")));
        assert!(one == two && one != other, "{game}");
    }
}

#[test]
fn a_killed_run_ends_as_an_unbroken_one_does() {
    use std::io::{BufRead, BufReader};
    let folder = tempfile::tempdir().unwrap();
    let train = "train checkers --rule order=3 --generations 6 --games 20 --out";
    let whole = within(&folder, &format!("{train} whole")).ok();

    let mut command = spielwerk();
    command.current_dir(&folder).args(format!("{train} broken").split(' ')).stdout(std::process::Stdio::piped());
    let mut run = crate::support::Process(command.spawn().unwrap());
    assert!(
        BufReader::new(run.0.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap().starts_with("Generation 2")
    );
    drop(run);
    assert_eq!(within(&folder, &format!("{train} broken")).ok(), whole.replace("whole", "broken"));
    assert!(read(&folder, "whole/checkers.weights") == read(&folder, "broken/checkers.weights"));

    within(&folder, &format!("{train} whole --seed 2")).refused("whole/checkpoint: it was trained with the seed 1");
    within(&folder, "train checkers --out whole").refused("it was trained with the rule order=3");
    within(&folder, "train duell --out whole").refused("it is for checkers, not for duell");
    fs::write(folder.path().join("whole/checkpoint"), &read(&folder, "whole/checkpoint")[..5000]).unwrap();
    within(&folder, &format!("{train} whole")).refused("whole/checkpoint: it is cut short");
}

#[test]
fn a_folder_belongs_to_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let train = "train checkers --rule order=3 --generations 1 --games 4 --out";
    within(&folder, &format!("{train} first")).ok();
    for _ in 0..2 {
        within(&folder, &format!("{train} second --from first/checkers.weights")).ok();
    }
    within(&folder, &format!("{train} other --seed 2")).ok();
    for run in ["first", "second"] {
        within(&folder, &format!("{train} {run} --from other/checkers.weights")).refused("did not start from");
    }

    let other_run = fs::File::open(folder.path().join("first/.lock")).unwrap();
    other_run.lock().unwrap();
    within(&folder, &format!("{train} first")).refused("first is in use by another run");
}

#[test]
fn weights_for_another_order_learn_and_play_as_a_bot() {
    let folder = tempfile::tempdir().unwrap();
    let train = "train checkers --rule order=3 --json --threads 2";
    within(&folder, &format!("{train} --generations 1 --games 1 --out blank")).ok();
    let trained = within(&folder, &format!("{train} --generations 3 --games 400")).json();
    assert_eq!(trained["generations"].as_array().unwrap().len(), 3);
    let bots = "--weights checkers-training/checkers.weights --weights blank=blank/checkers.weights --bot checkers --bot blank";
    let summary =
        within(&folder, &format!("match checkers --rule order=3 {bots} --nodes 200 --games 200 --seed 1 --json"));
    let summary = summary.json();
    assert!(summary["standings"][0]["score"].as_f64() > Some(0.55), "{summary}");
}

#[test]
fn the_four_steps_can_be_taken_apart() {
    let folder = tempfile::tempdir().unwrap();
    let step = |rest: &str| within(&folder, &format!("train checkers --rule order=3 --json --step {rest}"));
    step("export").refused("checkers-training holds no checkpoint");
    step("selfplay --epochs 2").refused("--epochs is for --step fit");

    // Two machines play, and the shards of one are carried to the other.
    assert_eq!(step("selfplay --games 200 --shards 2 --seed 1").json()["shards"].as_array().unwrap().len(), 2);
    let elsewhere = [(); 2].map(|()| step("selfplay --games 2 --out elsewhere").json());
    assert_ne!(elsewhere[0]["seed"], elsewhere[1]["seed"]);
    let carried = step("selfplay --games 200 --seed 2 --out elsewhere").json()["shards"][0].take();
    let (carried, arrived) = (read(&folder, carried.as_str().unwrap()), "checkers-training/shards/carried.shard");
    fs::write(folder.path().join(arrived), &carried).unwrap();

    let fitted = step("fit --epochs 40").json();
    assert_eq!((&fitted["shards"], &fitted["games"]), (&json!(3), &json!(600)));
    assert!(fitted["loss"].as_f64().unwrap() < 0.8 * fitted["loss_before"].as_f64().unwrap(), "{fitted}");
    let untrained = read(&folder, "checkers-training/checkers.weights");
    step("export").ok();
    assert!(read(&folder, "checkers-training/previous.weights") == untrained);
    let margin = step("match --games 300").json()["against_previous"].take();
    assert!(margin["games"] == 300 && margin["points_per_game"].as_f64() > Some(0.0), "{margin}");

    fs::write(folder.path().join(arrived), &carried[..300]).unwrap();
    step("fit").refused("carried.shard: it is cut short");
    within(&folder, "train checkers --step fit --out elsewhere").refused("it was trained with the rule order=3");
    step("fit --out empty").refused("holds no shards");
}

#[test]
fn a_run_keeps_its_games_draws_its_course_and_replaces_only_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let train = "train checkers --rule order=3 --games 4 --out . --generations";
    within(&folder, &format!("{train} 1")).ok();
    let foreign = fs::read(repository("tests/fixtures/checkers-1.weights")).unwrap();
    for name in ["checkers.weights", "previous.weights", "training.svg"] {
        fs::write(folder.path().join(name), &foreign).unwrap();
    }
    within(&folder, &format!("{train} 3")).ok();
    let files: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    let backups: Vec<_> = files.iter().filter(|path| path.extension().is_some_and(|it| it == "bak")).collect();
    assert!(backups.len() == 3 && backups.iter().all(|path| fs::read(path).unwrap() == foreign), "{files:?}");
    assert_eq!(fs::read_dir(folder.path().join("shards")).unwrap().count(), 3);
    let plot = String::from_utf8(read(&folder, "training.svg")).unwrap();
    assert!(plot.matches("<polyline").count() == 2 && !plot.contains("NaN"), "{plot}");
}

#[test]
fn bad_weights_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let whole = fs::read(repository("daemon/engine/weights/duell.weights")).unwrap();
    let mut flipped = whole.clone();
    flipped[1000] ^= 4;
    for (bytes, words) in [(&whole[..1000], "it is cut short"), (&flipped, "it is damaged"), (b"a = 1", "it is not a")]
    {
        fs::write(folder.path().join("mine.weights"), bytes).unwrap();
        within(&folder, "serve --weights mine.weights").refused(&format!("mine.weights: {words}"));
        within(&folder, "train duell --from mine.weights").refused(&format!("mine.weights: {words}"));
    }
    fs::write(folder.path().join("mine.weights"), whole).unwrap();
    within(&folder, "train checkers --from mine.weights").refused("mine.weights: it is for duell, not for checkers");
    within(&folder, "analyse checkers --weights mine.weights --bot mine").refused("`mine` does not play checkers");
    within(&folder, "serve --weights classic=mine.weights").refused("a bot called `classic` already");

    let eight = repository("daemon/engine/weights/checkers.weights");
    fs::copy(&eight, folder.path().join("eight.weights")).unwrap();
    within(&folder, "train checkers --rule order=5 --from eight.weights").refused("trained with the rule order=4");
    within(&folder, "match checkers --rule order=5 --weights m=eight.weights --bot m --bot random")
        .refused("m: cannot use eight.weights: it is for order 4");
    let mut peer = Peer::of(spielwerk().args(["serve", "--weights"]).arg(eight));
    let evaluation = |peer: &mut Peer, bot| peer.ask(json!({"cmd": "eval", "game": "checkers", "bot": bot}));
    assert_eq!(evaluation(&mut peer, "checkers"), evaluation(&mut peer, "spielwerk"));
    let go = json!({"cmd": "go", "game": "checkers", "rules": {"order": 5}, "bot": "checkers"});
    peer.refused(go, "bad_request", "cannot use checkers.weights: it is for order 4, not for order 5");
}

#[test]
fn the_first_formats_of_checkpoints_and_weights_still_open() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(repository("tests/fixtures/checkers-1.checkpoint"), folder.path().join("checkpoint")).unwrap();
    let train = "train checkers --rule order=2 --games 4 --json --out . --generations";
    within(&folder, &format!("{train} 1")).ok();
    // The net has grown since, and judges as it did.
    let first = format!("old={}", repository("tests/fixtures/checkers-1.weights").display());
    let mut peer = Peer::of(spielwerk().current_dir(&folder).args([
        "serve",
        "--weights",
        "new=checkers.weights",
        "--weights",
        &first,
    ]));
    for position in ["start", "W:W7,8:B1,3", "B:WK2,8:B3,K7"] {
        let [new, old] = ["new", "old"].map(|bot| {
            peer.ask(
                json!({"cmd": "eval", "game": "checkers", "rules": {"order": 2}, "position": position, "bot": bot}),
            )["terms"]["net"]
                .as_f64()
        });
        assert!(new.is_some() && new == old, "{position}: {new:?}, {old:?}");
    }
    within(&folder, "analyse checkers --rule order=2 --weights checkers.weights --bot checkers --depth 2").ok();
    assert_eq!(within(&folder, &format!("{train} 2")).json()["generations"][1]["generation"], 2);
    assert!(read(&folder, "shards/seed-1-generation-001.shard").len() > 100, "the old checkpoint's games are kept");
}

#[test]
fn the_nets_of_the_first_release_judge_as_they_did() {
    let outside_prime = "XGID=-a--------BBBBBBAAA----dd-:1:1:1:00:0:0:0:0:10";
    for (game, position, score) in [("duell", "start", 0.5), ("backgammon", outside_prime, -1.509_695_496_459_607_4)] {
        let file = repository(&format!("tests/fixtures/{game}-1.weights"));
        let mut peer = Peer::of(spielwerk().args(["serve", "--weights", &format!("old={}", file.display())]));
        assert_eq!(peer.ask(json!({"cmd": "eval", "game": game, "position": position, "bot": "old"}))["score"], score);
    }
}

#[test]
fn the_samples_of_shards_and_of_the_second_checkpoint_format_open() {
    let folder = tempfile::tempdir().unwrap();
    for (game, rule, files, games) in [
        (
            "checkers",
            "order=2",
            &[("checkers-2.checkpoint", "checkpoint"), ("checkers-1.shard", "shards/a.shard")][..],
            4,
        ),
        ("puff", "doubles=growing", &[("puff-1.shard", "shards/a.shard")], 2),
    ] {
        fs::create_dir_all(folder.path().join(game).join("shards")).unwrap();
        for (sample, name) in files {
            fs::copy(repository("tests/fixtures").join(sample), folder.path().join(game).join(name)).unwrap();
        }
        let fitted = within(&folder, &format!("train {game} --rule {rule} --step fit --epochs 1 --out {game} --json"));
        assert_eq!(fitted.json()["games"], games);
    }
    let run = within(&folder, "train checkers --rule order=2 --generations 1 --out checkers --json").json();
    assert_eq!(run["generations"][0]["games"], 4);
}

#[test]
fn the_classic_weights_of_checkers_and_duell_are_fitted() {
    let folder = tempfile::tempdir().unwrap();
    let checkers = within(&folder, "train checkers --bot classic --games 1200 --threads 2 --json").json();
    assert!(checkers["against_defaults"]["points_per_game"].as_f64() > Some(0.1), "{checkers}");
    within(&folder, "analyse checkers --profile checkers-classic.toml --depth 2").ok();
    let duell = within(&folder, "train duell --bot classic --games 500 --threads 2 --json").json();
    assert!(duell["options"]["t"].is_i64() && duell["options"]["t"] != -60, "{duell}");
    within(&folder, "analyse duell --profile duell-classic.toml --depth 2").ok();
}

/// The embedded files are the samples of their formats. Whoever changes a format moves the old file to `tests/fixtures`.
#[test]
fn the_embedded_files_have_the_present_formats() {
    for (file, first_line, header) in [
        ("checkers.weights", "spielwerk weights 1", "pairs-281x512x8+280"),
        ("duell.weights", "spielwerk weights 1", "pairs-2113x128x4"),
        ("backgammon.weights", "spielwerk weights 1", "dice-net-3"),
        ("puff.weights", "spielwerk weights 1", "dice-net-3"),
        ("checkers.book", "spielwerk book 1", "B:W"),
        ("checkers-4.tables", "spielwerk tables 2", r#""pieces":4"#),
    ] {
        let bytes = fs::read(repository("daemon/engine/weights").join(file)).unwrap();
        let mut lines = bytes.split(|&byte| byte == b'\n').map(String::from_utf8_lossy);
        assert!(lines.next().unwrap() == first_line && lines.next().unwrap().contains(header), "{file}");
    }
}
