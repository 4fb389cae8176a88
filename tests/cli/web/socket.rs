use std::{io::Write, net::TcpStream};

use serde_json::{Value, json};
use tungstenite::{
    Message, WebSocket,
    protocol::frame::{
        Frame,
        coding::{CloseCode, Data, OpCode},
    },
};

use super::Site;

struct Socket(WebSocket<TcpStream>);

impl Socket {
    fn open(site: &Site) -> Self {
        Self(tungstenite::client(format!("ws://{}/ws", site.address), site.connect()).unwrap().0)
    }

    fn send(&mut self, request: Value) {
        self.0.send(Message::text(format!("{request:#}"))).unwrap();
    }

    fn send_fragment(&mut self, text: &'static str, kind: Data, is_final: bool) {
        self.0.send(Message::Frame(Frame::message(text, OpCode::Data(kind), is_final))).unwrap();
    }

    /// Announces a message of a terabyte, and sends so many bytes of it.
    fn begin_endless(&mut self, bytes: usize) {
        let frame = [&[0x81, 0xff][..], &(1u64 << 40).to_be_bytes(), &[0; 4], &vec![b'x'; bytes]].concat();
        self.0.get_mut().write_all(&frame).unwrap();
    }

    fn close_code(&mut self) -> CloseCode {
        let Message::Close(Some(close)) = self.0.read().unwrap() else { panic!("the socket is not closed") };
        close.code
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
    assert_eq!(socket.ask(json!({"cmd": "import", "text": "x".repeat(18 << 20)}))["error"]["code"], "too_large");
    assert_eq!(socket.ask(json!({"cmd": "quit"}))["result"], json!({}));
    assert_eq!(socket.close_code(), CloseCode::Normal);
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

#[test]
fn the_limits_apply_while_a_message_arrives() {
    for (args, bytes, code) in [(["--token", "sesame"], 5000, "too_large"), (["--max-input", "1"], 2 << 20, "busy")] {
        let site = Site::start(&args);
        let mut socket = Socket::open(&site);
        socket.begin_endless(bytes);
        assert_eq!(socket.next()["error"]["code"], code);
    }
}

#[test]
fn fragments_are_joined_around_a_ping_and_a_close_is_answered() {
    let site = Site::start(&[]);
    let mut socket = Socket::open(&site);
    socket.send_fragment(r#"{"cmd":"is"#, Data::Text, false);
    socket.0.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(socket.0.read().unwrap(), Message::Pong("there?".into()));
    socket.send_fragment(r#"ready"}"#, Data::Continue, true);
    assert_eq!(socket.next()["result"], json!({}));
    // It arrives in many pieces, whose lengths do not fit the mask's.
    let id = "0123456789".repeat(10);
    let padded = format!(r#"{{"cmd":"isready",{}"id":"{id}"}}"#, " \n\t".repeat(100_000));
    socket.0.send(Message::binary(padded)).unwrap();
    assert_eq!(socket.next(), json!({"id": id, "result": {}}));
    socket.0.close(None).unwrap();
    assert_eq!(socket.close_code(), CloseCode::Normal);
}

#[test]
fn a_forbidden_frame_closes_the_socket() {
    let site = Site::start(&[]);
    let (unmasked, stray_fragment, long_ping) = ([0x81, 0], [0x80, 0x80, 0, 0, 0, 0], [0x89, 0xfe, 1, 0, 0, 0, 0, 0]);
    for frame in [&unmasked[..], &stray_fragment, &long_ping] {
        let mut socket = Socket::open(&site);
        socket.0.get_mut().write_all(frame).unwrap();
        assert_eq!(socket.close_code(), CloseCode::Protocol, "{frame:?}");
    }
    assert_eq!(site.fetch("GET /ws", &[], "").json(400)["error"]["code"], "bad_request");
}
