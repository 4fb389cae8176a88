use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::Site;

struct Socket(WebSocket<TcpStream>);

impl Socket {
    fn open(site: &Site) -> Self {
        Self(tungstenite::client(format!("ws://{}/ws", site.address), site.connect()).unwrap().0)
    }

    fn send(&mut self, request: Value) {
        self.0.send(Message::text(format!("{request:#}"))).unwrap();
    }

    fn next(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }

    fn reply(&mut self) -> Value {
        std::iter::repeat_with(|| self.next()).find(|reply| reply.get("info").is_none()).unwrap()
    }

    fn ask(&mut self, request: Value) -> Value {
        self.send(request);
        self.reply()
    }
}

#[test]
fn a_socket_keeps_its_game_and_can_stop_its_job() {
    let site = Site::start(&[]);
    let mut socket = Socket::open(&site);
    socket.ask(json!({"cmd": "newgame", "game": "checkers"}));
    assert_eq!(socket.ask(json!({"cmd": "play", "moves": ["11-15"]}))["result"]["turn"], "white");
    socket.send(json!({"id": 1, "cmd": "go", "infinite": true}));
    assert!(socket.next()["info"].is_object());
    assert_eq!(socket.ask(json!({"cmd": "stop"}))["result"]["stopped"], json!([1]));
    assert_eq!(socket.reply()["result"]["reason"], "stopped");
    assert_eq!(socket.ask(json!({"cmd": "import", "text": "x".repeat(16 << 20)}))["error"]["code"], "too_large");
    assert_eq!(socket.ask(json!({"cmd": "quit"}))["result"], json!({}));
    assert!(socket.0.read().unwrap().is_close());
}

#[test]
fn a_socket_needs_the_token_in_hello() {
    let site = Site::start(&["--token", "sesame"]);
    let mut socket = Socket::open(&site);
    assert_eq!(socket.ask(json!({"cmd": "isready"}))["error"]["code"], "unauthorized");
    assert_eq!(socket.ask(json!({"cmd": "hello", "token": "x".repeat(5000)}))["error"]["code"], "too_large");
    assert_eq!(socket.ask(json!({"cmd": "hello", "token": "sesame"}))["result"]["name"], "spielwerk");
    assert_eq!(socket.ask(json!({"cmd": "isready"}))["result"], json!({}));
}

#[test]
fn a_vanished_browser_cancels_its_job_and_frees_its_place() {
    let site = Site::start(&["--max-connections", "1"]);
    let mut socket = Socket::open(&site);
    socket.send(json!({"cmd": "perft", "game": "checkers", "depth": 30}));
    assert!(socket.next()["info"].is_object());
    assert_eq!(Socket::open(&site).next()["error"]["code"], "busy");
    drop(socket);
    site.await_status(200);
}
