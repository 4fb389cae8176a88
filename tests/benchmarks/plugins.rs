//! What a plugin pays for the cursor and for its own process, and what plugins cost an idle daemon.
//!
//! `cargo bench -p spielwerk --bench plugins`

use std::{
    env::consts::DLL_EXTENSION,
    fs,
    hint::black_box,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    time::Instant,
};

use serde_json::{Value, json};
use spielwerk_games::{
    Game,
    checkers::{Checkers, Standard},
};

const WALK_DEPTH: u32 = 8;
const WALKS: usize = 100;
const ROUND_TRIPS: usize = 20_000;
const STARTS: usize = 50;

struct Peer {
    child: Child,
    replies: BufReader<ChildStdout>,
    line: String,
}

impl Peer {
    fn of(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(child.stdout.take().unwrap()), child, line: String::new() }
    }

    fn daemon(plugins: &Path) -> Self {
        Self::of(Command::new(env!("CARGO_BIN_EXE_spielwerk")).env("SPIELWERK_BOTS", plugins))
    }

    /// The microseconds until the final reply.
    fn time(&mut self, request: &Value) -> f64 {
        let (request, began) = (format!("{request}\n"), Instant::now());
        self.child.stdin.as_mut().unwrap().write_all(request.as_bytes()).unwrap();
        self.line.clear();
        while self.line.is_empty() || self.line.contains("\"info\":") {
            self.line.clear();
            assert!(self.replies.read_line(&mut self.line).unwrap() > 0);
        }
        let taken = began.elapsed().as_secs_f64() * 1e6;
        assert!(!self.line.contains("\"error\":"), "{}", self.line);
        taken
    }

    fn ask(&mut self, request: Value) -> Value {
        self.time(&request);
        serde_json::from_str::<Value>(&self.line).unwrap()["result"].take()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.child.wait().unwrap();
    }
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Plays every move, the last ply's too, as the plugin does.
fn walk<G: Game>(game: &G, position: &G::Position, depth: u32, moves: &mut Vec<G::Move>) -> u64 {
    let (first, mut nodes) = (moves.len(), 0);
    game.generate(position, moves).unwrap();
    for index in first..moves.len() {
        let child = game.play(position, &moves[index]);
        black_box(&child);
        nodes += 1 + if depth > 1 { walk(game, &child, depth - 1, moves) } else { 0 };
    }
    moves.truncate(first);
    nodes
}

/// The best of many short walks in turn, which leaves out those that other work has disturbed.
fn cursor(plugins: &Path) {
    let (mut daemon, game) = (Peer::daemon(plugins), Checkers::new(Standard));
    let (mut native, mut lent) = (f64::MAX, f64::MAX);
    for _ in 0..WALKS {
        let began = Instant::now();
        let nodes = walk(&game, &black_box(game.start()), WALK_DEPTH, &mut Vec::new());
        native = native.min(began.elapsed().as_secs_f64() * 1e9 / nodes as f64);
        let options = json!({"act": "walk"});
        let walked = daemon
            .ask(json!({"cmd": "go", "game": "checkers", "bot": "sampler", "options": options, "depth": WALK_DEPTH}));
        assert_eq!(walked["nodes"], nodes);
        lent = lent.min(walked["score"].as_f64().unwrap() * 1e9 / nodes as f64);
    }
    println!(
        "a node: native {native:.1} ns, through the cursor {lent:.1} ns: {:.1} ns more (target: 20)",
        lent - native
    );
}

/// Medians, in blocks that take turns.
fn moves(plugins: &Path, plies: usize) {
    let mut peers = [Peer::of(&mut Command::new("cat")), Peer::daemon(plugins), Peer::daemon(plugins)];
    let mut played = Vec::new();
    for _ in 0..plies {
        let go = json!({"cmd": "go", "game": "checkers", "moves": played, "depth": 4});
        played.push(peers[1].ask(go)["bestmove"].take());
    }
    peers[1..]
        .iter_mut()
        .for_each(|peer| drop(peer.ask(json!({"cmd": "position", "game": "checkers", "moves": played}))));
    let requests = ["random", "random", "sampler"].map(|bot| json!({"id": 1, "cmd": "go", "bot": bot, "depth": 1}));
    let mut samples = [const { Vec::new() }; 3];
    for _ in 0..ROUND_TRIPS / 100 {
        for ((peer, request), samples) in peers.iter_mut().zip(&requests).zip(&mut samples) {
            samples.extend((0..100).map(|_| peer.time(request)));
        }
    }
    let [pipe, random, plugin] = samples.map(median);
    println!(
        "a move after {plies} plies: pipe {pipe:.1} us, random {random:.1} us, plugin {plugin:.1} us: {:.1} round trips more (target: 3)",
        (plugin - random) / pipe
    );
}

fn start(plugins: &Path) {
    for cmd in ["isready", "hello"] {
        let mut memory = String::new();
        let start = |_| {
            let began = Instant::now();
            let mut daemon = Peer::daemon(plugins);
            daemon.time(&json!({"cmd": cmd}));
            let taken = began.elapsed().as_secs_f64() * 1e3;
            let status = fs::read_to_string(format!("/proc/{}/status", daemon.child.id())).unwrap_or_default();
            memory = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or("unknown").trim().to_owned();
            taken
        };
        let time = median((0..STARTS).map(start).collect());
        println!("start to the reply to {cmd}, with three plugins: {time:.1} ms (target: 20), then {memory} resident");
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["greedy", "mcts", "sampler"] {
        let file = format!("lib{name}.{DLL_EXTENSION}");
        fs::copy(std::env::current_exe().unwrap().with_file_name(&file), folder.path().join(file)).unwrap();
    }
    cursor(folder.path());
    moves(folder.path(), 0);
    moves(folder.path(), 40);
    start(folder.path());
}
