//! Where plugins are found, and which one a name means.

use std::fs;

use serde_json::{Value, json};

use super::*;

fn put(library: PathBuf, place: PathBuf) -> PathBuf {
    fs::create_dir_all(place.parent().unwrap()).unwrap();
    fs::copy(library, &place).unwrap();
    place.canonicalize().unwrap()
}

#[test]
fn each_place_is_searched_and_the_earlier_one_has_the_name() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let at = |path: &str| folder.path().join(path);
    let beside = put(rust_plugin("greedy"), at("bin/libgreedy.so"));
    let in_data = put(faulty(), at("data/spielwerk/bots/any name.so"));
    let listed = put(minimax(), at("second/libminimax.so"));
    let hidden = put(minimax(), at("bin/libminimax.so"));
    let given = put(minimax(), at("a=b.so"));
    let junk = put(repository("LICENSE-MIT"), at("second/junk.so"));
    fs::hard_link(env!("CARGO_BIN_EXE_spielwerk"), at("bin/spielwerk")).unwrap();
    let installed = || {
        let mut command = Command::new(at("bin/spielwerk"));
        command.current_dir(&folder).env("SPIELWERK_BOTS", "none::second").env("XDG_DATA_HOME", at("data"));
        command
    };

    let list = Ran::of(installed().args(["bot", "list", "--json", "--plugin", "mine=a=b.so"])).json();
    let plugins = list["bots"].as_array().unwrap().iter().filter(|bot| bot["path"].is_string());
    assert_eq!(
        plugins.map(|bot| json!([bot["name"], bot["path"]])).collect::<Value>(),
        json!([["mine", given], ["minimax", listed], ["faulty", in_data], ["greedy", beside]])
    );
    assert_eq!(
        list["errors"].as_array().unwrap().iter().map(|error| &error["path"]).collect::<Vec<_>>(),
        [&json!(junk), &json!(hidden)]
    );
    let text = Ran::of(installed().args(["bot", "list", "--plugin", "a=b.so"])).ok();
    assert!(
        text.contains("invalid ELF header") && text.matches("another bot is called `minimax`").count() == 2,
        "{text}"
    );

    let mut peer = Peer::of(&mut installed());
    for bot in ["faulty", "greedy", "minimax"] {
        peer.ask(json!({"cmd": "go", "game": "checkers", "bot": bot, "depth": 1}));
    }
    peer.refused(json!({"cmd": "go", "game": "checkers", "bot": "gredy"}), "unknown_bot", "did you mean `greedy`");
    peer.refused(json!({"cmd": "go", "game": "checkers", "bot": "plugin:a=b.so"}), "unknown_bot", "unknown bot");

    // A library that has been mended needs no restart.
    let go = json!({"cmd": "go", "game": "checkers", "bot": "junk"});
    peer.refused(go.clone(), "bot_failed", "invalid ELF header");
    put(broken("junk", r#"MANIFEST="{\"name\":\"junk\"}""#), junk);
    peer.ask(go);
}

#[test]
fn a_bad_plugin_flag_is_refused_at_once() {
    let serve =
        |plugins: &[&str]| Ran::of(alone().arg("serve").args(plugins.iter().flat_map(|plugin| ["--plugin", plugin])));
    let named = |name| format!("{name}={}", faulty().display());
    serve(&["no-such.so"]).refused("no plugin at no-such.so");
    serve(&[&named("random")]).refused("a bot called `random` already");
    serve(&[&named("twin"), &named("twin")]).refused("a bot called `twin` already");
    serve(&[&named("a b")]).refused("`a b` is no name");
}
