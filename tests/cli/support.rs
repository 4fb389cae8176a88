//! Starting the binary and talking to it.

#![allow(unreachable_pub)]

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use serde_json::Value;

/// Only ever reached by a hang, which must fail a test rather than stall it.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn spielwerk() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spielwerk"));
    command.env_remove("SPIELWERK_TOKEN").env_remove("RUST_BACKTRACE");
    // The user's own plugins are no part of any test.
    command.env_remove("SPIELWERK_BOTS").env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// A path from the repository's root.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn vectors(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(repository("tests/vectors").join(name)).unwrap();
    let rows: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Asserts exit status 2 and a message with these words.
    #[track_caller]
    pub fn refused(self, words: &str) {
        assert!(self.code == Some(2) && self.stderr.contains(words), "{:?}: {}", self.code, self.stderr);
    }
}

pub fn run(args: &[&str]) -> Ran {
    Ran::of(spielwerk().args(args))
}

/// A child that does not outlive its test.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh").arg("-c").arg(format!("kill -s {name} {}", self.0.id())).status().unwrap().success()
        );
    }
}

/// Waits for something that another process does in its own time.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came about");
        thread::sleep(Duration::from_millis(5));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A daemon on TCP.
pub struct Server {
    pub process: Process,
    pub address: String,
}

impl Server {
    pub fn start(args: &[&str]) -> Self {
        let mut process =
            Process(spielwerk().args(["serve", "--tcp", "0"]).args(args).stderr(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(process.0.stderr.take().unwrap()).lines().map_while(Result::ok);
        let address = lines.find_map(|line| Some(line.strip_prefix("listening on ")?.to_owned())).unwrap();
        thread::spawn(move || lines.for_each(|line| eprintln!("{line}")));
        Self { process, address }
    }

    pub fn socket(&self) -> TcpStream {
        let socket = TcpStream::connect(&self.address).unwrap();
        socket.set_nodelay(true).unwrap();
        socket
    }

    pub fn connect(&self) -> Peer {
        let socket = self.socket();
        Peer::new(socket.try_clone().unwrap(), HalfClosing(socket))
    }
}

struct HalfClosing(TcpStream);

impl Write for HalfClosing {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Drop for HalfClosing {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Write);
    }
}

/// One connection, as raw JSON.
pub struct Peer {
    output: Option<Box<dyn Write + Send>>,
    lines: Receiver<String>,
    pub process: Option<Process>,
}

impl Peer {
    /// A daemon of its own, over standard input and output.
    pub fn start() -> Self {
        Self::of(&mut spielwerk())
    }

    pub fn of(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut peer = Self::new(child.stdout.take().unwrap(), child.stdin.take().unwrap());
        peer.process = Some(Process(child));
        peer
    }

    fn new(input: impl Read + Send + 'static, output: impl Write + Send + 'static) -> Self {
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(input).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { output: Some(Box::new(output)), lines, process: None }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.output.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, request: Value) {
        self.write(format!("{request}\n").as_bytes());
    }

    pub fn end_input(&mut self) {
        self.output = None;
    }

    /// The next line, or `None` once the daemon has closed the connection.
    #[track_caller]
    pub fn line(&mut self) -> Option<Value> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => Some(serde_json::from_str(&line).unwrap()),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the daemon hangs"),
        }
    }

    /// The next result or error.
    #[track_caller]
    pub fn reply(&mut self) -> Value {
        std::iter::from_fn(|| self.line()).find(|line| line.get("info").is_none()).expect("the connection was closed")
    }

    /// Every result and error until the connection closes.
    pub fn remaining(&mut self) -> Vec<Value> {
        std::iter::from_fn(|| self.line()).filter(|line| line.get("info").is_none()).collect()
    }

    /// The result of a request that must succeed.
    #[track_caller]
    pub fn ask(&mut self, request: Value) -> Value {
        self.send(request.clone());
        let reply = self.reply();
        reply.get("result").unwrap_or_else(|| panic!("{request} got {reply}")).clone()
    }

    /// The error of a request that must fail with this code and a message with these words.
    #[track_caller]
    pub fn refused(&mut self, request: Value, code: &str, words: &str) -> Value {
        self.send(request);
        let reply = self.reply();
        let message = reply["error"]["message"].as_str().unwrap_or_default();
        assert!(reply["error"]["code"] == code && message.contains(words), "expected {code} with `{words}`: {reply}");
        reply["error"].clone()
    }
}

/// The texts of a `moves` result.
pub fn move_texts(result: &Value) -> Vec<String> {
    result["moves"].as_array().unwrap().iter().map(|entry| entry["move"].as_str().unwrap().to_owned()).collect()
}
