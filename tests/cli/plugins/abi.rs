//! What plugins are promised.

use serde_json::{Value, json};

use super::*;

const RUST_SIDE: &str = include_str!("../../../bots/sdk/src/abi.rs");

/// A Rust type of the ABI as C writes it.
fn c_type(rust: &str) -> String {
    if let Some(inner) = rust.strip_prefix("Option<") {
        return c_type(inner.strip_suffix('>').unwrap());
    }
    if let Some((arguments, result)) =
        rust.strip_prefix("unsafe extern \"C\" fn(").and_then(|rest| rest.split_once(')'))
    {
        let result = result.strip_prefix(" -> ").map_or("void".to_owned(), c_type);
        return format!("{result} (*)({})", arguments.split(", ").map(c_type).collect::<Vec<_>>().join(", "));
    }
    match rust.split_once(' ') {
        Some(("*mut", target)) => format!("{} *", c_type(target)),
        Some(("*const", target)) => format!("const {} *", c_type(target)),
        _ => match rust {
            "usize" => "size_t".to_owned(),
            "f64" => "double".to_owned(),
            "u32" | "u64" => format!("uint{}_t", &rust[1..]),
            "i32" => "int32_t".to_owned(),
            "bool" | "c_char" | "c_void" => rust.trim_start_matches("c_").to_owned(),
            name => format!("Spielwerk{name}"),
        },
    }
}

/// The Rust declarations in C, with assertions that the header's are the same.
fn comparison(rust: &str) -> String {
    let (mut declarations, mut assertions, mut name) = (String::new(), Vec::new(), "");
    for line in rust.lines().map(str::trim) {
        if let Some((constant, rest)) = line.strip_prefix("pub const ").and_then(|rest| rest.split_once(':')) {
            assertions
                .push(format!("SPIELWERK_{constant} == {}", rest.split_once("= ").unwrap().1.trim_end_matches(';')));
        } else if let Some(opened) = line.strip_prefix("pub struct ").and_then(|rest| rest.strip_suffix(" {")) {
            name = opened;
            declarations += "typedef struct {\n";
        } else if let Some((field, rust)) = line.strip_prefix("pub ").and_then(|rest| rest.split_once(": ")) {
            let c = c_type(rust.trim_end_matches(','));
            declarations += &format!("__typeof__({c}) {field};\n");
            assertions.push(format!("offsetof({name}, {field}) == offsetof(Spielwerk{name}, {field})"));
            assertions.push(format!("__builtin_types_compatible_p({c}, __typeof__(((Spielwerk{name} *)0)->{field}))"));
        } else if line == "}" {
            declarations += &format!("}} {name};\n");
            assertions.push(format!("sizeof({name}) == sizeof(Spielwerk{name})"));
        }
    }
    let assertions: String = assertions.iter().map(|claim| format!("_Static_assert({claim}, \"\");\n")).collect();
    format!("#include \"spielwerk_bot.h\"\n{declarations}{assertions}")
}

#[test]
fn the_header_declares_what_the_rust_side_does() {
    let folder = tempfile::tempdir().unwrap();
    let compile = |rust: &str| {
        std::fs::write(folder.path().join("same.c"), comparison(rust)).unwrap();
        Ran::of(compiler().arg("-fsyntax-only").arg(folder.path().join("same.c")))
    };
    compile(RUST_SIDE).ok();
    for (text, drift) in [("OVER: i32 = 3", "OVER: i32 = 4"), ("-> u64", "-> u32"), ("    pub increment: f64,\n", "")] {
        assert!(compile(&RUST_SIDE.replace(text, drift)).stderr.contains("assert"), "{text}");
    }
}

fn abi1() -> PathBuf {
    c_plugin("abi1", "tests/bots/abi1.c", &[])
}

/// What the plugin has put into its error.
fn told(peer: &mut Peer, mut request: Value, tell: u32) -> Value {
    (request["cmd"], request["bot"], request["options"]["tell"]) = (json!("go"), json!("abi1"), json!(tell));
    let error = peer.refused(request, "bot_failed", "`go`: ");
    serde_json::from_str(error["message"].as_str().unwrap().split_once("`go`: ").unwrap().1).unwrap()
}

#[test]
fn a_plugin_built_for_the_first_release_can_use_every_function() {
    let mut peer = daemon(&[abi1()]);
    let request = json!({
        "game": "checkers", "position": "B:W15:B10", "options": {"seed": 5}, "depth": 3, "nodes": 900, "multipv": 2,
        "movetime": 70_000, "clock": {"time": 600_000, "inc": 12.5, "movestogo": 2},
    });
    let expected = json!({
        "turns": [1, 3], "children": [1, 1, 1], "move": ["10x", 5], "position": "B:W15:B10", "quiet": 0,
        "hash_differs": 1, "values": [-1, 1, 9], "outcome": 1, "game": ["checkers", 4, "4"], "lent": 1,
        "limits": [1, 1, 3, 2, 900, 70_000, 600_000, 12.5], "seed": 5, "go_on": [1, 0, 0], "board": 32,
    });
    assert_eq!(told(&mut peer, request.clone(), 1), expected);

    // With a choice to make, it may deepen up to its limit.
    let mut request = request;
    request["position"] = json!("start");
    let all = told(&mut peer, request, 1);
    assert_eq!((all["go_on"][1].as_u64(), all["go_on"][2].as_u64(), &all["quiet"]), (Some(1), Some(0), &json!(1)));

    let result = peer.ask(json!({"cmd": "go", "game": "checkers", "bot": "abi1", "searchmoves": ["9-13", "11-15"]}));
    let reported = ["depth", "mate_plies", "score", "nodes", "reason"].map(|field| result[field].clone());
    assert_eq!(reported, [json!(5), json!(-4), json!(1.5), json!(77), json!("proven")]);
    assert_eq!((&result["bestmove"], &result["ponder"]), (&json!("11-15"), &result["pv"][1]));
    assert!(result["ponder"].is_string());
}

#[test]
fn boards_keep_their_layouts() {
    let mut peer = daemon(&[abi1()]);
    let mut board = |request| told(&mut peer, request, 2).as_array().unwrap().clone();
    let checkers = json!({"game": "checkers", "rules": {"order": 2}, "position": "B:W7,K8:B1,K2"});
    assert_eq!(board(checkers), [-1, -2, 0, 0, 0, 0, 1, 2]);

    let duell = board(json!({"game": "duell"}));
    let shown = Peer::start().ask(json!({"cmd": "show", "game": "duell"}));
    let faces = |cell: &Value| {
        let sign = if cell["color"] == "black" { -1 } else { 1 };
        let faces = ["top", "south", "east"].map(|face| cell[face].as_i64().unwrap_or(0));
        if cell["king"] == true { [7, 0, 0] } else { faces }.map(|face| sign * face)
    };
    let ranks = shown["board"].as_array().unwrap().iter().rev();
    assert_eq!(duell, ranks.flat_map(|rank| rank.as_array().unwrap()).flat_map(faces).collect::<Vec<_>>());

    let backgammon = json!({"game": "backgammon", "position": "XGID=ab----E-C---eE---c-d----AA:1:1:1:42:2:1:0:5:10"});
    let backgammon = board(backgammon);
    assert_eq!(backgammon[..24], [-2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -4, 0, 0, 0, 0, 1]);
    assert_eq!(backgammon[24..], [1, 1, 0, 0, 4, 2, 2, 2, 1, 0, 2, 1, 0]);
}

#[test]
fn the_sdk_carries_the_manifest_options_and_limits() {
    let mut peer = daemon(&[rust_plugin("sampler")]);
    let hello = peer.ask(json!({"cmd": "hello"}));
    let listed = hello["bots"].as_array().unwrap().iter().find(|bot| bot["name"] == "sampler").unwrap();
    assert_eq!(
        (&listed["about"]["checkers"], &listed["units"]["checkers"]),
        (&json!("says \"hello\"\\\n"), &json!("apples"))
    );
    let options = listed["options"].as_array().unwrap().iter().skip(3);
    assert_eq!(
        options
            .map(|option| json!([option["name"], option["type"], option["default"], option["min"]]))
            .collect::<Value>(),
        json!([
            ["act", "choice", "first", null],
            ["flag", "boolean", true, null],
            ["whole", "integer", -3, -5],
            ["real", "number", 0.5, 0.0],
            ["words", "text", "ä", null]
        ])
    );

    let go = |options| json!({"cmd": "go", "game": "checkers", "rules": {"order": 13}, "bot": "sampler", "nodes": 8, "options": options});
    peer.refused(go(json!({"whole": 6})), "bad_request", "from -5 to 5");
    peer.refused(json!({"cmd": "go", "game": "duell", "bot": "sampler"}), "unknown_bot", "does not play duell");
    let start = peer.ask(json!({"cmd": "show", "game": "checkers", "rules": {"order": 13}}))["position"]
        .as_str()
        .unwrap()
        .len();
    let first = peer.ask(go(json!({})))["bestmove"].clone();
    let expected = format!(
        "checkers (false, -3, 0.5, \"ä\") (Some(13.0), Some(\"13\"), None, None) (Black, {first}, 338, {start}) 9 Limits {{ \
         threads: 1, lines: 1, depth: None, nodes: Some(8), move_time: None, clock_time: None, increment: 0ns, moves_to_go: None }}"
    );
    peer.refused(go(json!({"act": "describe", "flag": false, "seed": 9})), "bot_failed", &expected);
    assert_eq!(peer.ask(json!({"cmd": "eval", "game": "checkers", "bot": "sampler"}))["score"], -7.0);
}

#[test]
fn a_bot_lives_for_one_game() {
    let mut peer = daemon(&[rust_plugin("sampler")]);
    peer.ask(json!({"cmd": "setoption", "bot": "sampler", "options": {"act": "count"}}));
    for _ in 0..2 {
        peer.ask(json!({"cmd": "newgame", "game": "checkers"}));
        assert_eq!([(); 2].map(|()| peer.ask(json!({"cmd": "go"}))["score"].clone()), [1.0, 2.0]);
    }
}

#[test]
fn the_cursor_counts_as_perft_does() {
    let mut peer = daemon(&[rust_plugin("sampler")]);
    let walked =
        peer.ask(json!({"cmd": "go", "game": "checkers", "bot": "sampler", "options": {"act": "walk"}, "depth": 6}));
    assert_eq!(walked["nodes"], 7 + 49 + 302 + 1469 + 7361 + 36768);
}
