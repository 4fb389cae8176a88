//! The daemon's speed, each figure beside its peer: `cargo bench -p spielwerk --bench speed [-- NAME...]`.

use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_spielwerk");

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if arguments == ["instant-bot"] {
        return instant_bot();
    }
    let benchmarks: [(&str, fn()); _] =
        [("perft", perft), ("threads", threads), ("latency", latency), ("arena", arena)];
    for (name, benchmark) in benchmarks {
        if arguments.is_empty() || arguments.iter().any(|wanted| wanted == name) {
            benchmark();
        }
    }
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn output(program: impl AsRef<Path>, arguments: &[&str]) -> String {
    let output = Command::new(program.as_ref()).args(arguments).stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

fn perft() {
    for (game, depth) in [("checkers", "12"), ("duell", "5")] {
        let source = format!("{}/../tests/benchmarks/baselines/{game}_perft.rs", env!("CARGO_MANIFEST_DIR"));
        let baseline = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(game);
        output("rustc", &["-O", "-C", "target-cpu=native", &source, "-o", baseline.to_str().unwrap()]);
        let round = |_| {
            let (ours, theirs) =
                (timed(|| output(BINARY, &["perft", game, depth])), timed(|| output(&baseline, &[depth])));
            assert_eq!(ours.0, theirs.0);
            (ours.1, theirs.1)
        };
        let (ours, theirs) = (0..5).map(round).unzip();
        let (ours, theirs) = (median(ours), median(theirs));
        println!("{game} perft {depth}: {ours:.3} s, baseline {theirs:.3} s, {:.2} times as fast", theirs / ours);
    }
}

fn threads() {
    let speed = |threads| {
        let result: Value =
            serde_json::from_str(&output(BINARY, &["bench", "checkers", "--json", "--threads", threads])).unwrap();
        result["games"][0]["nps"].as_f64().unwrap() / 1e6
    };
    let (one, two) = (0..5).map(|_| (speed("1"), speed("2"))).unzip();
    let (one, two) = (median(one), median(two));
    println!("checkers search: {one:.1} M nodes/s on one thread, {two:.1} on two, {:.2} times", two / one);
}

struct Piped {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    line: String,
}

impl Piped {
    fn start(program: &str) -> Self {
        let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        Self { child, input, output, line: String::new() }
    }

    /// The seconds from sending the line to reading one with those words.
    fn exchange(&mut self, request: &str, awaited: &str) -> f64 {
        let start = Instant::now();
        self.input.write_all(request.as_bytes()).unwrap();
        self.line.clear();
        while !self.line.contains(awaited) {
            self.line.clear();
            assert!(self.output.read_line(&mut self.line).unwrap() > 0);
        }
        start.elapsed().as_secs_f64()
    }
}

impl Drop for Piped {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

const MOVES: &str = "{\"id\":1,\"cmd\":\"moves\",\"game\":\"checkers\",\"moves\":[\"11-15\"]}\n";

fn round_trip(peer: &mut Piped, awaited: &str) -> f64 {
    median((0..2_000).map(|_| peer.exchange(MOVES, awaited)).collect())
}

fn peak_mebibytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM"))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
}

fn latency() {
    let start = |_| timed(|| Piped::start(BINARY).exchange(MOVES, "result")).1;
    println!("start to first reply, and exit: {:.1} ms", 1e3 * median((0..21).map(start).collect()));
    let (mut daemon, mut cat) = (Piped::start(BINARY), Piped::start("cat"));
    let (ours, theirs) = (0..9).map(|_| (round_trip(&mut daemon, "result"), round_trip(&mut cat, "moves"))).unzip();
    let (ours, theirs) = (1e6 * median(ours), 1e6 * median(theirs));
    println!("moves round trip: {ours:.1} us, cat {theirs:.1} us, {:.2} times", ours / theirs);
    println!("idle daemon: {:.1} MiB", peak_mebibytes(daemon.child.id()).unwrap());

    let stop = |_| {
        daemon
            .exchange("{\"cmd\":\"go\",\"game\":\"checkers\",\"infinite\":true,\"options\":{\"threads\":2}}\n", "info");
        std::thread::sleep(Duration::from_millis(30));
        1e3 * daemon.exchange("{\"cmd\":\"stop\"}\n", "bestmove")
    };
    let times: Vec<f64> = (0..51).map(stop).collect();
    let worst = times.iter().copied().fold(0.0, f64::max);
    println!("stop to result, two threads: {:.2} ms, at worst {worst:.2} ms", median(times));
}

/// Plays the first move on offer, without parsing more than it must.
fn instant_bot() {
    let mut output = std::io::stdout().lock();
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let after = |key: &str, end| line.split_once(key).and_then(|(_, rest)| rest.split(end).next());
        let (id, first) = (after("\"id\":", ',').unwrap(), after("\"searchmoves\":[\"", '"').unwrap_or_default());
        output.write_all(format!("{{\"id\":{id},\"result\":{{\"bestmove\":\"{first}\"}}}}\n").as_bytes()).unwrap();
    }
}

/// `BASELINE` may name another build's binary, whose plies are then timed in turn with ours.
fn arena() {
    let bot = format!("exec:'{}' instant-bot", std::env::current_exe().unwrap().display());
    let play = |binary: &str, bot: &str, games: &str| {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(binary);
        command.args([
            "match", "checkers", "--bot", bot, "--bot", bot, "--games", games, "--seed", "1", "--json", "--out",
        ]);
        let mut child = command.arg(folder.path()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut peak = 0.0;
        while child.try_wait().unwrap().is_none() {
            peak = peak_mebibytes(child.id()).unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(20));
        }
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        let (journal, summary) = (read("journal.jsonl"), serde_json::from_str::<Value>(&read("summary.json")).unwrap());
        let plies_of = |line: &str| {
            let pair: Value = serde_json::from_str(line).unwrap();
            (0..2).map(|leg| pair["contests"][leg]["games"][0]["moves"].as_array().unwrap().len()).sum::<usize>()
        };
        // The openings' plies are not the bots', and there are fewer than ten in each game.
        let plies = journal.lines().skip(1).map(|line| plies_of(line).saturating_sub(20)).sum::<usize>();
        (1e3 * summary["time"].as_f64().unwrap() / plies as f64, peak)
    };
    let binaries = Vec::from_iter([BINARY.to_owned()].into_iter().chain(std::env::var("BASELINE")));
    let round = |_| Vec::from_iter(binaries.iter().map(|binary| play(binary, &bot, "400").0));
    let (rounds, pipe) = (Vec::from_iter((0..21).map(round)), 1e6 * round_trip(&mut Piped::start("cat"), "moves"));
    for (place, binary) in binaries.iter().enumerate() {
        let ply = median(rounds.iter().map(|round| round[place]).collect());
        println!("a ply of instant exec: bots: {ply:.1} us, cat {pipe:.1} us, {:.2} times, with {binary}", ply / pipe);
    }
    println!(
        "arena's peak memory: {:.1} MiB for 10,000 games, {:.1} for 100,000",
        play(BINARY, "random", "10000").1,
        play(BINARY, "random", "100000").1
    );
}
