use serde_json::{Value, json};

use super::EXAMPLE;
use crate::support::{Peer, Server, run, vectors};

fn clubs(count: u32) -> Value {
    (0..count).map(|n| json!({"name": format!("Club {n}"), "lineup": [n % 11, n % 7, 20, 20 + n % 9, 20]})).collect()
}

#[test]
fn odds_and_counts_match_the_vectors() {
    let mut peer = Peer::start();
    for row in vectors("evo-odds.jsonl") {
        if let Some(count) = row.get("legal_lineups") {
            assert_eq!(peer.ask(json!({"cmd": "evo.lineups", "rules": row["rules"]}))["count"], *count);
            continue;
        }
        let odds = peer.ask(json!({"cmd": "evo.odds", "rules": row["rules"], "lineups": row["lineups"]}));
        assert_eq!(odds["chances"], row["chances"]);
        for path in ["/win", "/draw", "/loss", "/goals/0", "/goals/1"] {
            let [found, expected] = [&odds, &row].map(|value| value.pointer(path).unwrap().as_f64().unwrap());
            assert!((found - expected).abs() < 1e-10, "{path} of {row}: {found}");
        }
    }
}

#[test]
fn an_echoed_seed_gives_one_table_on_any_number_of_threads() {
    let server = Server::start(&["--max-threads", "8"]);
    let mut peer = server.connect();
    let mut request = json!({"cmd": "evo.run", "clubs": clubs(80), "rounds": 1000, "report_every": 300});
    let first = peer.ask(request.clone());
    let points = first["table"].as_array().unwrap().iter().map(|row| row["points"][0].as_u64().unwrap());
    assert_eq!(points.sum::<u64>(), 80 * 79 * 1000);
    request["seed"] = first["seed"].clone();
    for threads in [1, 2, 7] {
        request["threads"] = json!(threads);
        assert_eq!(peer.ask(request.clone())["table"], first["table"]);
    }
    request["seed"] = json!(first["seed"].as_u64().unwrap() ^ 1);
    assert_ne!(peer.ask(request)["table"], first["table"]);
}

#[test]
fn a_checked_tournament_can_be_passed_on() {
    let mut peer = Peer::start();
    let mut request = peer.ask(json!({"cmd": "evo.check", "dat": EXAMPLE, "rules": {"rounding": "up"}}));
    assert_eq!(request.as_object_mut().unwrap().remove("warnings"), Some(json!([])));
    (request["cmd"], request["seed"]) = (json!("evo.run"), json!(3));
    let direct = peer.ask(json!({"cmd": "evo.run", "dat": EXAMPLE, "rules": {"rounding": "up"}, "seed": 3}));
    assert_eq!(peer.ask(request)["table"], direct["table"]);
}

#[test]
fn a_checked_tournament_comes_as_a_file_that_reads_the_same() {
    let mut peer = Peer::start();
    let club = |name: &str| json!({"name": name, "lineup": [10, 10, 30, 10, 10]});
    let clubs = ["1860 Würfel", "*Stern*", "J"].map(club);
    let typed = peer.ask(json!({"cmd": "evo.check", "clubs": clubs, "rounds": 1_000_000_000, "show_goals": false}));
    assert_eq!(typed["clubs"], json!(clubs));
    assert_eq!(peer.ask(json!({"cmd": "evo.check", "dat": typed["dat"]})), typed);
    let mut passed_on = typed;
    passed_on.as_object_mut().unwrap().remove("warnings");
    (passed_on["cmd"], passed_on["clubs"]) = (json!("evo.check"), json!(["A", "1 2 3 4 5"].map(club)));
    let changed = peer.ask(passed_on);
    assert_eq!((changed.get("dat"), &changed["warnings"]), (None, &json!([])));
}

#[test]
fn infos_carry_the_warnings_and_the_top_20_and_a_stop_keeps_the_last_report() {
    let mut peer = Peer::start();
    let mut request = json!({"cmd": "evo.run", "clubs": clubs(60), "rounds": 100_000_000, "report_every": 1000});
    (request["seed"], request["show_lineups"]) = (json!(1), json!(false));
    peer.send(request.clone());
    let info = std::iter::from_fn(|| peer.line()).find(|line| line["info"]["table"][0].is_object()).unwrap();
    assert_eq!(info["info"]["table"].as_array().unwrap().len(), 20);
    assert!(info["info"]["table"][0].get("lineup").is_none());
    assert_eq!(info["info"]["warnings"][0]["field"], "clubs[0].lineup");
    peer.ask(json!({"cmd": "stop"}));
    let stopped = peer.reply()["result"].take();
    assert_eq!(stopped["reason"], "stopped");
    request["rounds"] = stopped["rounds"].clone();
    assert_eq!(peer.ask(request)["table"], stopped["table"]);
}

#[test]
fn every_long_job_can_be_stopped_while_quick_commands_go_on() {
    let mut peer = Peer::start();
    for job in [
        json!({"cmd": "evo.best", "clubs": clubs(500), "rules": {"wp": 1000}}),
        json!({"cmd": "evo.evolve", "population": 2000, "generations": 100_000}),
        json!({"cmd": "evo.solve", "rules": {"wp": 1000}}),
    ] {
        peer.send(job);
        assert_eq!(peer.ask(json!({"cmd": "evo.check"}))["rules"]["wp"], 90);
        peer.ask(json!({"cmd": "stop"}));
        assert_eq!(peer.reply()["result"]["reason"], "stopped");
    }
}

#[test]
fn what_lies_beyond_a_stated_limit_is_refused() {
    let mut peer = Peer::start();
    let limits = peer.ask(json!({"cmd": "hello"}))["limits"].take();
    let over = |name: &str| limits[name].as_u64().unwrap() + 1;
    for (request, field) in [
        (json!({"cmd": "evo.run", "rounds": over("evo_rounds")}), "rounds"),
        (json!({"cmd": "evo.run", "clubs": clubs(over("evo_clubs") as u32)}), "clubs"),
        (json!({"cmd": "evo.check", "dat": " ".repeat(over("evo_file_bytes") as usize)}), "dat"),
        (json!({"cmd": "evo.solve", "rules": {"wp": over("evo_wp")}}), "rules.wp"),
        (json!({"cmd": "evo.lineups", "limit": over("evo_page")}), "limit"),
        (json!({"cmd": "evo.evolve", "population": over("evo_population")}), "population"),
    ] {
        assert_eq!(peer.refused(request, "too_large", "the limit is")["field"], field);
    }
    peer.refused(json!({"cmd": "evo.run", "seed": 1_u64 << 53}), "bad_request", "2^53");
    peer.refused(json!({"cmd": "evo.run", "threads": 0}), "bad_request", "threads");
    peer.refused(json!({"cmd": "evo.run", "dat": "", "dat_base64": ""}), "bad_request", "not both");
    let error = peer.refused(json!({"cmd": "evo.lineups", "rules": {"wp": 0}}), "bad_request", "");
    assert_eq!(error["field"], "rules.wp");
}

#[test]
fn requests_and_replies_satisfy_the_schema() {
    let (schema, mut peer) = (run(&["schema"]).json(), Peer::start());
    for request in [
        json!({"cmd": "evo.check", "clubs": clubs(2)}),
        json!({"cmd": "evo.odds", "lineups": [[10, 10, 30, 30, 10], [0, 10, 18, 18, 54]]}),
        json!({"cmd": "evo.run", "dat": EXAMPLE, "formats": ["aus", "htm"], "language": "de"}),
        json!({"cmd": "evo.run", "clubs": clubs(3), "exact": true, "show_goals": false}),
        json!({"cmd": "evo.lineups", "limit": 3}),
        json!({"cmd": "evo.best", "clubs": clubs(2)}),
        json!({"cmd": "evo.evolve", "population": 8, "generations": 3}),
        json!({"cmd": "evo.solve", "rules": {"wp": 20}}),
    ] {
        let validate = |kind: &str, value: &Value| {
            let name = request["cmd"].as_str().unwrap();
            let part = json!({"$defs": schema["$defs"], "$ref": format!("#/$defs/{kind}.{name}")});
            jsonschema::validate(&part, value).unwrap_or_else(|error| panic!("{kind}.{name}: {error}"));
        };
        validate("request", &request);
        peer.send(request.clone());
        let mut line = peer.line().unwrap();
        while let Some(info) = line.get("info") {
            validate("info", info);
            line = peer.line().unwrap();
        }
        validate("result", &line["result"]);
    }
}
