//! A plugin's reports, on their way to becoming `info` and the result.

use std::time::{Duration, Instant};

use serde::Serialize;
use spielwerk_bot::abi;
use spielwerk_engine::Cursor;
use spielwerk_protocol::Empty;

use super::channel::{self, fail};

/// A search that is over sooner sends only its result.
const QUIET_START: Duration = Duration::from_micros(100);
/// So many infos go out as they come. After them, the newest does once in each pause.
const PROMPT_INFOS: u32 = 32;
const PAUSE: Duration = Duration::from_millis(50);
const MAX_LINE_PLIES: usize = 256;

/// An `info`, or with a reason the result.
#[derive(Default, Serialize)]
pub(super) struct Found {
    #[serde(skip_serializing_if = "Option::is_none")]
    bestmove: Option<String>,
    depth: u32,
    nodes: u64,
    #[serde(flatten)]
    best: Option<Line>,
    /// Only where there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Line>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) seed: Option<u64>,
}

#[derive(Clone, Serialize)]
struct Line {
    #[serde(skip)]
    child: u32,
    #[serde(rename = "move")]
    first: String,
    pv: Vec<String>,
    score: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate_plies: Option<i32>,
}

impl Found {
    pub(super) fn is_proven(&self) -> bool {
        self.best.as_ref().is_some_and(|line| line.mate_plies.is_some())
    }
}

pub(super) struct Progress<'a> {
    /// At the root, to turn paths into text.
    reader: &'a mut dyn Cursor,
    wanted: usize,
    lines: Vec<Line>,
    depth: u32,
    nodes: u64,
    counts_itself: bool,
    is_news: bool,
    infos: u32,
    last_info: Instant,
}

impl<'a> Progress<'a> {
    pub(super) fn new(reader: &'a mut dyn Cursor, wanted: usize, began: Instant) -> Self {
        let (lines, depth, nodes, counts_itself, is_news, infos) = Default::default();
        Self { reader, wanted, lines, depth, nodes, counts_itself, is_news, infos, last_info: began }
    }

    pub(super) fn take_in(&mut self, report: &abi::Report, path: &[u32], counted: u64) {
        if !report.score.is_finite() {
            fail(format_args!("a report with the score {}", report.score));
        }
        let line = self.line(path, report.score, Some(report.mate_plies).filter(|&plies| plies != 0));
        if report.rank == 0 {
            self.lines.clear();
            (self.depth, self.counts_itself) = (report.depth, report.nodes > 0);
            self.nodes = if self.counts_itself { report.nodes } else { counted };
        }
        if self.lines.len() < self.wanted {
            self.lines.push(line);
            self.is_news = true;
        }
    }

    /// Sends the newest report or a mere sign of life, if either is due.
    pub(super) fn tell(&mut self) {
        let silence = self.last_info.elapsed();
        let is_prompt = self.is_news && self.infos < PROMPT_INFOS && (self.infos > 0 || silence >= QUIET_START);
        if is_prompt || silence >= PAUSE {
            if std::mem::take(&mut self.is_news) {
                self.infos += 1;
                channel::inform(self.found(self.lines.clone()));
            } else {
                channel::inform(Empty::default());
            }
            self.last_info = Instant::now();
        }
    }

    pub(super) fn finish(mut self, child: u32, counted: u64) -> Found {
        let mut lines = std::mem::take(&mut self.lines);
        match lines.iter().position(|line| line.child == child || child == abi::REPORTED) {
            Some(rank) => lines[..=rank].rotate_right(1),
            None if child == abi::REPORTED => fail("SPIELWERK_REPORTED was returned, but nothing was reported"),
            None => lines = vec![self.line(&[child], 0.0, None)],
        }
        let nodes = if self.counts_itself { self.nodes } else { counted };
        Found { bestmove: Some(lines[0].first.clone()), nodes, ..self.found(lines) }
    }

    fn found(&self, mut lines: Vec<Line>) -> Found {
        let best = if lines.len() == 1 { lines.pop() } else { lines.first().cloned() };
        Found { depth: self.depth, nodes: self.nodes, best, lines, ..Found::default() }
    }

    fn line(&mut self, path: &[u32], score: f64, mate_plies: Option<i32>) -> Line {
        let step = |&child: &u32| {
            let text = self.reader.move_text(child as usize)?;
            self.reader.push(child as usize).map(|()| text)
        };
        let pv: Result<Vec<String>, _> = path.iter().take(MAX_LINE_PLIES).map(step).collect();
        let pv = pv.unwrap_or_else(|error| fail(error));
        self.reader.rewind();
        Line { child: path[0], first: pv[0].clone(), pv, score: score + 0.0, mate_plies }
    }
}
