//! What the sandbox adds to a start and to a ply, and how many games the league's choice of pairings saves.
//!
//! `cargo bench -p spielwerk --bench league [sandbox|pairings]`

mod simulation;

use std::{
    env,
    process::{Command, ExitCode},
    time::Instant,
};

use simulation::Field;
use spielwerk_arena::league::Goal;
use spielwerk_engine::{Bot, Control, Limits, Task};
use spielwerk_host::{ProcessHost, external::ExternalBot, plugin::HostEvaluation, sandbox};
use spielwerk_resources::{BotSpec, Sandbox, lookup};

const STARTS: usize = 200;
const PLIES: usize = 20_000;
const BOTS: usize = 30;
const FIELDS: u64 = 100;

/// It answers at once, so that the time is the pipe's and the sandbox's.
const ECHO: &str = r#"#include <stdio.h>
int main(void) {
    static char line[1 << 16];
    for (long id = 1; fgets(line, sizeof line, stdin); id++) {
        printf("{\"id\":%ld,\"result\":{\"bestmove\":\"11-15\"}}\n", id);
        fflush(stdout);
    }
}"#;

fn main() -> ExitCode {
    let words = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with('-')));
    // A sandbox is built by the executable that asks for it.
    if words == ["bot", "confine"] {
        return sandbox::launch();
    }
    for (name, measure) in [("sandbox", overhead as fn()), ("pairings", pairings)] {
        if words.iter().all(|word| word == name) {
            measure();
        }
    }
    ExitCode::SUCCESS
}

fn overhead() {
    let folder = tempfile::tempdir().unwrap();
    let (source, program) = (folder.path().join("echo.c"), folder.path().join("echo"));
    std::fs::write(&source, ECHO).unwrap();
    assert!(Command::new("cc").arg("-O2").arg(source).arg("-o").arg(&program).status().unwrap().success());
    let (host, control) = (ProcessHost::new(&[], Default::default()).unwrap(), &Control::default());
    let start = |sandbox| {
        let spec = BotSpec { sandbox, ..format!("exec:{}", program.display()).parse().unwrap() };
        let mut bot = ExternalBot::new(host.prepare(&spec, HostEvaluation::Denied, control).unwrap().1);
        bot.start(control).unwrap();
        bot
    };
    let kinds = [None, Some(Sandbox::default())];
    let [free, confined] = medians(STARTS, |kind| start(kinds[kind]));
    println!(
        "a start: {:.2} ms, in the sandbox {:.2} ms, which adds {:.2} ms",
        free / 1e3,
        confined / 1e3,
        (confined - free) / 1e3
    );

    let (state, mut bots) = (lookup::open("checkers", &Default::default(), None).unwrap(), kinds.map(start));
    let (moves, limits) = (Vec::from_iter(0..state.move_count()), Limits { depth: Some(1), ..Limits::default() });
    let task = Task { limits, control, moves: &moves, multipv: 1, threads: 1, seed: 0, book: false };
    let [free, confined] = medians(PLIES, |kind| bots[kind].go(&*state, &task, &mut drop).unwrap());
    println!("a ply: {free:.1} µs, in the sandbox {confined:.1} µs, which adds {:.1} µs", confined - free);
}

/// The microseconds that each of two kinds of work takes. They take turns, as two bots do.
fn medians<T>(count: usize, mut work: impl FnMut(usize) -> T) -> [f64; 2] {
    let mut samples = [Vec::new(), Vec::new()];
    for kind in (0..2 * count).map(|turn| turn % 2) {
        let began = Instant::now();
        let _kept_until_the_time_is_taken = work(kind);
        samples[kind].push(began.elapsed().as_secs_f64() * 1e6);
    }
    samples.map(|mut samples| *samples.select_nth_unstable_by(count / 2, f64::total_cmp).1)
}

fn pairings() {
    println!("mean rank correlation of {FIELDS} fields of {BOTS} bots");
    println!("deviation  games a pairing  round robin  chosen, a third  round robin, a third");
    for (deviation, games) in [(400.0, 102), (200.0, 102), (400.0, 18), (200.0, 18)] {
        let pairs = games / 2 * (BOTS * (BOTS - 1) / 2) as u64;
        let mean = |(goal, part): (Goal, u64)| {
            (0..FIELDS).map(|seed| Field::new(BOTS, deviation, seed).correlation(goal, pairs / part)).sum::<f64>()
                / FIELDS as f64
        };
        let (all, chosen) = (Goal::RoundRobin(games / 2), Goal::Precision(1.0));
        let [full, third, short] = [(all, 1), (chosen, 3), (all, 3)].map(mean);
        println!("{deviation:9}  {games:15}  {full:11.4}  {third:15.4}  {short:20.4}");
    }
}
