//! Plugins in the arena, by their bare names.

use serde_json::json;

use super::*;

/// A folder that has only these plugins, for `SPIELWERK_BOTS`.
fn folder_of(libraries: &[PathBuf]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for library in libraries {
        std::os::unix::fs::symlink(library, folder.path().join(library.file_name().unwrap())).unwrap();
    }
    folder
}

#[test]
fn a_named_plugin_obeys_host_eval_and_gets_its_log() {
    let bots = folder_of(&[c_plugin("witness", "tests/cli/plugins/witness.c", &[])]);
    for lent in [true, false] {
        let out = tempfile::tempdir().unwrap();
        let arguments =
            format!("match checkers --bot witness --bot random --games 2 --depth 1 --seed 1 --host-eval {lent} --out");
        Ran::of(alone().env("SPIELWERK_BOTS", bots.path()).args(arguments.split(' ')).arg(out.path())).ok();
        let log = std::fs::read_to_string(out.path().join("logs/1-witness.log")).unwrap();
        let expected = if lent { vec!["witness: lent", "witness: not even"] } else { vec!["witness: denied"] };
        assert_eq!(Vec::from_iter(BTreeSet::from_iter(log.lines().filter(|line| !line.starts_with("===")))), expected);
    }
}

#[test]
fn built_in_bots_and_plugins_play_a_round_robin_of_each_game_without_a_forfeit() {
    let bots = folder_of(&[rust_plugin("greedy"), rust_plugin("mcts"), minimax()]);
    let names = ["spielwerk", "classic", "mcts", "greedy", "minimax", "random"];
    for game in games() {
        let mut command = alone();
        command.env("SPIELWERK_BOTS", bots.path()).args(["match", game]);
        command.args("--games 2 --depth 1 --nodes 200 --seed 1 --json".split(' '));
        let summary = Ran::of(command.args(names.iter().flat_map(|name| ["--bot", name]))).json();
        let standings = summary["standings"].as_array().unwrap();
        assert_eq!((&summary["games"], standings.len()), (&json!(30), 6), "{summary}");
        assert!(standings.iter().all(|bot| bot["games"] == 10 && bot["forfeits"] == 0), "{summary}");
    }
}

/// Without the host's evaluation a plugin has only what it knows itself. The seed and the depth fix every game.
fn assert_beats_random_unaided(library: &Path) {
    for game in games() {
        let mut command = alone();
        command.args(["match", game, "--bot", &format!("plugin:{},name=it", library.display())]);
        command.args("--bot random --games 12 --depth 1 --seed 1 --host-eval false --json".split(' '));
        let best = Ran::of(&mut command).json()["standings"][0].take();
        assert!(best["name"] == "it" && best["wins"].as_u64().unwrap() >= 11, "{game}: {best}");
    }
}

#[test]
fn mcts_beats_random_without_the_hosts_evaluation() {
    assert_beats_random_unaided(&rust_plugin("mcts"));
}

#[test]
fn the_templates_beat_random_without_the_hosts_evaluation() {
    let (folder, rust_library) = (tempfile::tempdir().unwrap(), format!("target/release/libmine.{DLL_EXTENSION}"));
    for (language, build, library) in [("rust", "cargo build --release", &*rust_library), ("c", "make", "libmine.so")] {
        let project = folder.path().join(language).join("mine");
        Ran::of(alone().args(["bot", "new", "--lang", language]).arg(&project)).ok();
        let mut shell = Command::new("sh");
        shell.args(["-ec", build]).current_dir(&project);
        Ran::of(shell.env_remove("CARGO_TARGET_DIR").env("CARGO_NET_OFFLINE", "true")).ok();
        assert_beats_random_unaided(&project.join(library));
    }
}
