//! What became of a suite's problems. The fields are those of `spielwerk suite --json`.

use serde::Serialize;

use super::problem::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Solved,
    Failed,
    /// A count, asked of a bot that has no move generator to count with.
    Skipped,
    /// The entry cannot be read.
    Error,
}

#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    #[serde(flatten)]
    pub place: Place,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(flatten)]
    pub finding: Finding,
    /// The milliseconds that the problem took.
    pub time: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub status: Status,
    /// What the bot did, for people.
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bestmove: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// When the bot found the answer that it then kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disagreement: Option<Disagreement>,
}

impl Finding {
    pub(super) fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), bestmove: None, score: None, found: None, disagreement: None }
    }
}

/// A point in a search.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Moment {
    pub depth: u32,
    pub nodes: u64,
    /// In milliseconds.
    pub time: u64,
}

/// The first position in which another engine's move generator differs from ours.
#[derive(Clone, Debug, Serialize)]
pub struct Disagreement {
    /// The way there from the problem's position.
    pub moves: Vec<String>,
    pub position: String,
    /// Legal moves that the engine lacks.
    pub missing: Vec<String>,
    /// Moves of the engine's that are illegal, or that it has twice.
    pub extra: Vec<String>,
    /// Our count and the engine's, to this depth.
    pub depth: u32,
    pub expected: u64,
    pub nodes: u64,
}

#[derive(Debug, Default, Serialize)]
pub struct SuiteReport {
    pub file: String,
    pub bot: String,
    pub total: usize,
    pub solved: usize,
    pub failed: usize,
    pub skipped: usize,
    pub errors: usize,
    /// In milliseconds.
    pub time: u64,
    /// What the bot has said that whoever relies on it should know.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<String>,
    pub results: Vec<Verdict>,
}

impl SuiteReport {
    pub fn add(&mut self, verdict: Verdict) {
        *match verdict.finding.status {
            Status::Solved => &mut self.solved,
            Status::Failed => &mut self.failed,
            Status::Skipped => &mut self.skipped,
            Status::Error => &mut self.errors,
        } += 1;
        (self.total, self.time) = (self.total + 1, self.time + verdict.time);
        self.results.push(verdict);
    }
}

impl Verdict {
    /// Such as `line 3: the double corner`.
    pub fn title(&self) -> String {
        self.name.as_ref().map_or_else(|| self.place.to_string(), |name| format!("{}: {name}", self.place))
    }
}
