//! `spielwerk bot new` and `spielwerk bot check`.

use serde_json::Value;

use super::*;
use crate::support::Server;

/// With a margin that no busy machine exceeds.
fn check(spec: &str, more: &[&str]) -> Ran {
    Ran::of(alone().args(["bot", "check", spec, "--time-margin", "30000"]).args(more))
}

fn plugin(library: &Path) -> String {
    format!("plugin:{}", library.display())
}

#[test]
fn a_new_project_builds_as_it_says_and_passes_the_check() {
    let folder = tempfile::tempdir().unwrap();
    for language in ["rust", "c"] {
        let project = folder.path().join(language).join("My Bot-2");
        let advice = Ran::of(alone().args(["bot", "new", "--lang", language]).arg(&project)).ok();
        let commands: Vec<&str> = advice.lines().filter_map(|line| line.strip_prefix("  ")).collect();
        let script = format!(
            "spielwerk() {{ \"$SPIELWERK\" \"$@\"; }}; {} --time-margin 30000 --game checkers",
            commands[..3].join("\n")
        );
        let mut shell = Command::new("sh");
        shell.args(["-ec", &script]).env("SPIELWERK", env!("CARGO_BIN_EXE_spielwerk"));
        let ran = Ran::of(shell.env_remove("CARGO_TARGET_DIR").env("CARGO_NET_OFFLINE", "true"));
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
        assert!(ran.ok().contains("my_bot_2 is tested in checkers"));
        Ran::of(alone().args(["bot", "new"]).arg(&project)).refused("is no empty folder");
    }
}

#[test]
fn a_sound_bot_passes_in_each_game_that_it_claims() {
    let tested = |verdict: Value| -> Vec<String> {
        let checks = verdict["checks"].as_array().unwrap().iter().filter(|check| check["check"] == "stop");
        checks.map(|check| check["game"].as_str().unwrap().to_owned()).collect()
    };
    for spec in [plugin(&rust_plugin("greedy")), "random".to_owned()] {
        assert_eq!(tested(check(&spec, &["--json"]).json()), Vec::from_iter(games()));
    }
    assert_eq!(tested(check(&plugin(&rust_plugin("sampler")), &["--json"]).json()), ["checkers", "backgammon"]);
    let weights = format!("--weights=mine={}", repository("daemon/engine/weights/duell.weights").display());
    assert_eq!(tested(check("mine,hash=1", &[&weights, "--json"]).json()), ["duell"]);

    let server = Server::start(&["--token", "secret"]);
    let remote = |pairs| check(&format!("tcp:{}{pairs}", server.address), &["--game", "checkers"]);
    assert!(remote(",token=secret,bot=classic,hash=1").ok().contains("passes all 9 checks"));
    assert!(remote("").stdout.contains("the token is missing or wrong"));
    assert!(remote(",token=secret,bot=clasic").stdout.contains("did you mean `classic`"));
}

#[test]
fn the_verdict_names_what_fails() {
    let fails = |spec: &str, words: &str| {
        let ran = Ran::of(alone().args(["bot", "check", spec, "--game", "checkers"]));
        assert!(ran.code == Some(1) && ran.stdout.contains(words) && ran.stdout.contains(" FAILS "), "{}", ran.stdout);
    };
    fails(&format!("{},fault=pop", plugin(&faulty())), "a pop past the root, in B:W21,");
    fails(&format!("{},fault=deaf", plugin(&faulty())), "overran its time");
    fails(&plugin(&broken("other", "OTHER_ABI")), "ABI version 2");
    fails("exec:echo hello", "wrote \"hello\", which is no reply");
    fails("exec:./no-such-bot", "cannot run ./no-such-bot");
    let careless = format!("exec:sh {:?}", repository("tests/bots/careless.sh"));
    fails(&careless, "went to depth 9 under a limit of 2");
    fails(&careless, "searched 99999 nodes");
    check("./libmine.so", &[]).refused("write plugin:./libmine.so");
    check("random", &["--game", "chess"]).refused("unknown game");
}
