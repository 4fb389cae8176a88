//! A league as its organiser follows it.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;
use spielwerk_arena::league::{Detail, Event, LeftOut, Row, Summary};

use crate::cli::output::{self, printable};

/// Without a terminal there is a line this often.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub(super) const TOO_FEW: &str = "a league needs two entries or reference bots that can play";

pub(super) struct Progress {
    json: bool,
    bar: ProgressBar,
    logged: Instant,
}

impl Progress {
    pub(super) fn new(json: bool) -> Self {
        Self { json, bar: output::progress_bar(1).with_message("building the entries"), logged: Instant::now() }
    }

    pub(super) fn hear(&mut self, event: Event<'_>) {
        let news = match event {
            Event::Warning(warning) => format!("warning: {}", printable(warning)),
            Event::Admitted { name, number, kind } => format!("entered: {name} ({kind}, version {number})"),
            Event::Withdrawn(name) => format!("withdrawn: {name}"),
            Event::LeftOut(LeftOut { name, reason, log, .. }) => {
                log.lines().fold(format!("left out: {name}: {reason}"), |text, line| text + "\n    " + line)
            }
            Event::Idle(standings) => {
                let _closed_pipe = (!self.json).then(|| self.bar.suspend(|| summary(standings, false)));
                let state = if standings.standings.len() < 2 { TOO_FEW } else { "all games are played" };
                format!("{state}; waiting for changes")
            }
            Event::Progress { played, left } => {
                let state =
                    format!("{played} games played{}", left.map_or(String::new(), |left| format!(", {left} to go")));
                self.bar.set_length(left.map_or(u64::MAX, |left| played + left));
                self.bar.set_position(played);
                self.bar.set_message(state.clone());
                if !self.bar.is_hidden() || self.logged.elapsed() < LOG_INTERVAL {
                    return;
                }
                self.logged = Instant::now();
                state
            }
        };
        self.bar.suspend(|| eprintln!("{news}"));
    }
}

pub(super) fn summary(summary: &Summary, json: bool) -> Result<()> {
    if json {
        return output::json(summary);
    }
    let headings: &[&str] = match &*summary.game {
        "evo" => &["", "name", "rounds", "points", "goals", "score", "forfeits"],
        _ => &["", "name", "Elo", "games", "won", "drawn", "lost", "score", "forfeits"],
    };
    output::line(output::headed(headings, summary.standings.iter().map(cells), 2))?;
    for LeftOut { name, reason, log_file, .. } in &summary.left_out {
        output::line(format_args!(
            "\nleft out: {name}: {reason}\n    log: {}",
            printable(&log_file.to_string_lossy())
        ))?;
    }
    output::line(format_args!("\n{} games played in this run", summary.played))
}

fn cells(row: &Row) -> Vec<String> {
    let figures = match row.detail {
        Detail::Games { wins, draws, losses, .. } => {
            let elo = row.elo_error.map_or("-".to_owned(), |error| format!("{:+.0} ± {error:.0}", row.elo));
            [elo].into_iter().chain([row.games, wins, draws, losses].map(|count| count.to_string())).collect()
        }
        Detail::Evo { rounds, points, goals } => {
            vec![rounds.to_string(), format!("{}:{}", points[0], points[1]), format!("{}:{}", goals[0], goals[1])]
        }
    };
    let last = [format!("{:.1}%", 100.0 * row.score), row.forfeits.to_string()];
    [row.rank.to_string(), row.name.clone()].into_iter().chain(figures).chain(last).collect()
}
