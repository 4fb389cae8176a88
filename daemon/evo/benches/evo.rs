//! The simulation, the best replies and the mix beside their plain peers: CPU time on one thread.
//!
//! `cargo bench -p spielwerk-evo` runs all three; `-- simulation`, `-- best` or `-- solve` runs one.

#[path = "../tests/support/mod.rs"]
mod support;

use std::hint::black_box;

use cpu_time::ProcessTime;
use spielwerk_evo::{Overrides, best_replies, simulate, solve};
use support::{Afresh, all_lineups, die_by_die, field_of, highest, random_field, threads};

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, benchmark) in [("simulation", simulation as fn()), ("best", best), ("solve", mix)] {
        if chosen.is_empty() || chosen.iter().any(|choice| choice == name) {
            benchmark();
        }
    }
}

/// The result, and the mean seconds of as many runs as fill a second.
fn timed<T>(mut run: impl FnMut() -> T) -> (T, f64) {
    let (start, mut runs) = (ProcessTime::now(), 0.0);
    loop {
        let result = black_box(run());
        runs += 1.0;
        let seconds = start.elapsed().as_secs_f64();
        if seconds >= 1.0 {
            return (result, seconds / runs);
        }
    }
}

fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim().to_owned()
}

fn simulation() {
    let field = |rounds, every| {
        random_field(200, Overrides { rounds: Some(rounds), report_every: Some(every), ..Overrides::default() })
    };
    let tournament = field(10_000, 0);
    let (_, peer) = timed(|| die_by_die(&tournament, 1));
    println!("200 clubs, 10000 rounds, die by die: {peer:.2} s");
    for (rounds, every) in [(10_000, 0), (10_000, 1_000), (1_000_000_000, 0), (1_000_000_000, 10_000_000)] {
        let tournament = field(rounds, every);
        let (_, seconds) =
            timed(|| simulate(&tournament, 1, threads(1), |table| drop(black_box(table.clone())), |_| {}));
        let ratio = if rounds == 10_000 { format!(", {:.0} times as fast", peer / seconds) } else { String::new() };
        println!(
            "200 clubs, {rounds} rounds, report_every {every}: {seconds:.4} s{ratio}, peak memory {}",
            peak_memory()
        );
    }
}

fn best() {
    for wp in [90, 300] {
        let tournament = random_field(30, Overrides { wp: Some(wp), ..Overrides::default() });
        let (lineups, field) = (all_lineups(&tournament), field_of(&tournament));
        let (most, peer) = timed(|| highest(&Afresh::scores(tournament.rules(), &lineups, &field)));
        let (best, seconds) = timed(|| best_replies(&tournament, 10, threads(1), |_| {}).unwrap());
        assert!((best.lineups[0].points - most).abs() < 1e-9);
        let (count, ratio) = (lineups.len(), peer / seconds);
        println!(
            "best 10 of {count} line-ups of {wp} WP: {seconds:.4} s, afresh {peer:.3} s, {ratio:.1} times as fast"
        );
    }
}

fn mix() {
    for wp in [90, 300] {
        let tournament = random_field(0, Overrides { wp: Some(wp), ..Overrides::default() });
        let (mix, seconds) = timed(|| solve(&tournament, threads(1), |_| {}).unwrap());
        let field: Vec<_> = mix.shares.iter().map(|share| (share.lineup, share.weight)).collect();
        let confirmed = highest(&Afresh::scores(tournament.rules(), &all_lineups(&tournament), &field)) - 1.0;
        let (size, claimed) = (field.len(), mix.exploitability);
        println!(
            "mix of {size} line-ups of {wp} WP: {seconds:.2} s, exploitability {claimed:.1e}, afresh {confirmed:.1e}"
        );
    }
}
