//! Why an entry cannot play.

use std::{fmt, io};

/// How much of a log's end goes into a message.
const QUOTED_LINES: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// A sentence that quotes none of the entry's code.
    pub reason: String,
    /// What the build or the program wrote to standard error.
    pub log: String,
}

impl Problem {
    pub fn new(reason: impl ToString) -> Self {
        Self { reason: reason.to_string(), log: String::new() }
    }

    /// The last lines of the log.
    pub fn log_end(&self) -> String {
        let lines = Vec::from_iter(self.log.trim_end().lines());
        let short = |line: &&str| spielwerk_games::text::printable(&String::from_iter(line.chars().take(300)));
        Vec::from_iter(lines[lines.len().saturating_sub(QUOTED_LINES)..].iter().map(short)).join("\n")
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.log_end() {
            log if log.is_empty() => f.write_str(&self.reason),
            log => write!(f, "{}:\n{log}", self.reason),
        }
    }
}
