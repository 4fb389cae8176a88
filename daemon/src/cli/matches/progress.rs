//! A match as people follow it while it runs.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use spielwerk_arena::{Event, PairResult, Tally, summary};
use spielwerk_protocol::Standing;

use super::print;
use crate::cli::output;

const REFRESH: Duration = Duration::from_millis(200);
/// Without a terminal, such as in a pipeline's log, there is a line this often.
pub(super) const LOG_INTERVAL: Duration = Duration::from_secs(10);
const MAX_FORFEIT_LINES: u32 = 20;

pub(super) struct Progress {
    json: bool,
    bar: ProgressBar,
    shown: Instant,
    logged: Instant,
    forfeits: u32,
}

impl Progress {
    pub(super) fn new(json: bool) -> Self {
        Self { json, bar: ProgressBar::hidden(), shown: Instant::now(), logged: Instant::now(), forfeits: 0 }
    }

    pub(super) fn hear(&mut self, event: Event<'_>) {
        match event {
            Event::Warning(warning) => self.say(&format!("warning: {warning}")),
            Event::Begun(tally) => self.begin(tally),
            Event::Counted(result) => self.note_forfeits(result),
            Event::Tick(tally) if self.shown.elapsed() >= REFRESH => self.show(tally),
            Event::Tick(_) => {}
            Event::Ended(summary) => {
                self.bar.finish_and_clear();
                // The verdict and the files must not depend on whether anybody still reads the output.
                let _closed_pipe = print::result(summary, self.json);
            }
        }
    }

    fn begin(&mut self, tally: &Tally) {
        if tally.pairs() > 0 {
            eprintln!("resuming after {} games", 2 * tally.pairs());
        }
        self.bar = output::progress_bar(2 * tally.plan().pairs().unwrap_or(0));
        if tally.plan().games.is_none() {
            let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}").expect("the template is valid");
            self.bar.set_style(style);
        }
    }

    fn show(&mut self, tally: &Tally) {
        let summary = summary(tally, false);
        let leader = summary.standings.iter().max_by(|a, b| a.elo.total_cmp(&b.elo));
        let Standing { name, wins, draws, losses, elo, elo_error, .. } =
            leader.filter(|_| summary.standings.len() > 2).unwrap_or(&summary.standings[0]);
        let test = summary
            .sprt
            .as_ref()
            .map_or(String::new(), |sprt| format!(", LLR {:.2} in ({:.2}, {:.2})", sprt.llr, sprt.lower, sprt.upper));
        let line =
            format!("{} games: {name} +{wins} ={draws} -{losses}, Elo {elo:+.0} ± {elo_error:.0}{test}", summary.games);
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            eprintln!("{line}");
        }
        self.bar.set_position(summary.games);
        self.bar.set_message(line);
        self.shown = Instant::now();
    }

    fn note_forfeits(&mut self, result: &PairResult) {
        for (game, contest) in (2 * result.pair + 1..).zip(&result.contests) {
            let Some(forfeit) = contest.forfeit.as_ref().filter(|_| self.forfeits < MAX_FORFEIT_LINES) else {
                continue;
            };
            self.forfeits += 1;
            let last = if self.forfeits == MAX_FORFEIT_LINES { " (further forfeits are only counted)" } else { "" };
            self.say(&format!("game {game} is forfeited ({}): {}{last}", forfeit.cause.name(), forfeit.detail));
        }
    }

    fn say(&self, line: &str) {
        self.bar.suspend(|| eprintln!("{}", output::printable(line)));
    }
}
