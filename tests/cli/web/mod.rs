//! `spielwerk web` and `spielwerk play`. The page itself is tested in a browser, by tests/interop/browser.sh.

mod http;
mod play;
mod socket;
mod terminal;

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::support::{PATIENCE, Process, spielwerk};

struct Site {
    _process: Process,
    address: String,
}

struct Response {
    status: u16,
    head: String,
    body: String,
}

impl Site {
    fn start(args: &[&str]) -> Self {
        let mut process =
            Process(spielwerk().args(["web", "--port", "0"]).args(args).stderr(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(process.0.stderr.take().unwrap()).lines().map_while(Result::ok);
        let address = lines.find_map(|line| Some(line.strip_prefix("listening on http://")?.to_owned())).unwrap();
        thread::spawn(move || lines.for_each(|line| eprintln!("{line}")));
        Self { _process: process, address }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    fn send(&self, route: &str, headers: &[&str], body: &str) -> TcpStream {
        let mut head = format!("{route} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n", body.len());
        if !headers.iter().any(|header| header.starts_with("Host:")) {
            head += &format!("Host: {}\r\n", self.address);
        }
        head.extend(headers.iter().flat_map(|header| [header, "\r\n"]));
        let mut stream = self.connect();
        stream.write_all(format!("{head}\r\n{body}").as_bytes()).unwrap();
        stream
    }

    fn fetch(&self, route: &str, headers: &[&str], body: &str) -> Response {
        let mut text = String::new();
        self.send(route, headers, body).read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    /// Waits until `isready` gets this status, which shows whether a place for a connection is free.
    #[track_caller]
    fn await_status(&self, status: u16) {
        let deadline = Instant::now() + PATIENCE;
        while self.fetch("POST /rpc", &[], r#"{"cmd":"isready"}"#).status != status {
            assert!(Instant::now() < deadline, "the status never became {status}");
            thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Response {
    #[track_caller]
    fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}
