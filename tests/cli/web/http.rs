use std::io::{Read, Write};

use serde_json::json;

use super::Site;
use crate::support::run;

const READY: &str = r#"{"cmd":"isready"}"#;

#[test]
fn the_page_is_embedded_and_may_fetch_nothing_from_elsewhere() {
    let site = Site::start(&[]);
    let page = site.fetch("GET /", &[], "");
    assert!(page.body.contains("<title>Spielwerk") && page.head.contains("default-src 'self'"), "{}", page.head);
    assert!(site.fetch("GET /main.js", &[], "").head.contains("text/javascript"));
    assert_eq!(site.fetch("GET /../Cargo.toml", &[], "").status, 404);
}

#[test]
fn a_post_gets_its_result_or_its_error() {
    let site = Site::start(&[]);
    let post = |body| site.fetch("POST /rpc", &[], body);
    let counted = post("{\r\n \"id\": 7,\n \"cmd\": \"perft\", \"game\": \"checkers\", \"depth\": 4\n}\n").json(200);
    assert_eq!((&counted["id"], &counted["result"]["nodes"]), (&json!(7), &json!(1469)));
    assert_eq!(post(r#"{"cmd":"go","game":"duell","infinite":true}"#).json(200)["result"]["reason"], "stopped");
    assert_eq!(post(r#"{"cmd":"show","game":"chess"}"#).json(400)["error"]["code"], "unknown_game");
    for body in ["", "{", "{\"cmd\":\"isready\"}\n{\"cmd\":\"isready\"}", "{\"cmd\":\"is\nready\"}"] {
        assert_eq!(post(body).json(400)["error"]["code"], "bad_json", "{body}");
    }
}

#[test]
fn only_our_own_hosts_and_origins_and_the_named_ones_are_served() {
    let site = Site::start(&["--allow-origin", "HTTPS://gui.example:443/"]);
    let own = format!("Origin: http://{}", site.address);
    for header in [&own, "Host: localhost:1", "Host: [::1]:1", "Host: gui.example", "Origin: https://gui.example"] {
        assert_eq!(site.fetch("POST /rpc", &[header], READY).status, 200, "{header}");
    }
    let strangers = [
        "Host: other.example",
        "Host: localhost.other.example",
        "Origin: null",
        "Origin: http://127.0.0.1:1",
        "Origin: http://gui.example",
    ];
    for (header, route) in strangers.iter().flat_map(|header| ["POST /rpc", "GET /ws", "GET /"].map(|it| (header, it)))
    {
        assert_eq!(site.fetch(route, &[header], "").json(403)["error"]["code"], "unauthorized", "{header}");
    }
    let preflight = site.fetch("OPTIONS /rpc", &["Origin: https://gui.example"], "");
    assert!(preflight.status == 204 && preflight.head.contains("allow-origin: https://gui.example"));
    run(&["web", "--allow-origin", "gui.example/board"]).refused("expected an origin");
}

#[test]
fn every_post_needs_the_token() {
    let site = Site::start(&["--token", "sesame"]);
    for route in ["POST /rpc", "POST /settings/read", "POST /settings/write"] {
        site.fetch(route, &[], READY).json(401);
        site.fetch(route, &["Authorization: Bearer barley"], READY).json(401);
    }
    site.fetch("POST /rpc", &["Authorization: Bearer sesame"], READY).json(200);
    run(&["web", "--host", "0.0.0.0"]).refused("needs --token");
}

#[test]
fn a_client_that_hangs_up_cancels_its_job() {
    let site = Site::start(&["--max-connections", "1"]);
    // The probe may hold the only place just when the job asks for it.
    let job = std::iter::repeat_with(|| site.send("POST /rpc", &[], r#"{"cmd":"perft","game":"checkers","depth":30}"#))
        .take(1000)
        .find(|_| (0..5).all(|_| site.fetch("POST /rpc", &[], READY).status == 503));
    drop(job.unwrap());
    site.await_status(200);
}

#[test]
fn idle_connections_are_capped_and_closed_but_an_admitted_request_may_take_its_time() {
    let site = Site::start(&["--max-connections", "1"]);
    let mut job = site.connect();
    write!(job, "POST /rpc HTTP/1.0\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n", READY.len()).unwrap();
    let idle: Vec<_> = (0..32).map(|_| site.connect()).collect();
    assert_eq!(site.fetch("GET /", &[], "").json(503)["error"]["code"], "busy");
    for mut stream in idle {
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
    assert_eq!(site.fetch("GET /", &[], "").status, 200);
    job.write_all(READY.as_bytes()).unwrap();
    let response = std::io::read_to_string(job).unwrap();
    assert!(response.contains(r#""result":{}"#), "{response}");
}

#[test]
fn settings_are_the_files_that_the_command_line_reads() {
    let (site, folder) = (Site::start(&[]), tempfile::tempdir().unwrap());
    let settings = json!({"game": "checkers", "bot": null, "values": {"order": 3}});
    let written = site.fetch("POST /settings/write", &[], &settings.to_string()).json(200);
    let (text, path) = (written["result"]["text"].as_str().unwrap(), folder.path().join("rules.toml"));
    std::fs::write(&path, text).unwrap();
    assert_eq!(run(&["perft", "checkers", "1", "--json", "--rules", path.to_str().unwrap()]).json()["nodes"], 5);

    let read = |text: &str| site.fetch("POST /settings/read", &[], text);
    assert_eq!(read(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).json(200)["result"], settings);
    assert!(read("version = 1\norder =").json(400)["error"]["message"].as_str().unwrap().contains("line 2"));
}
