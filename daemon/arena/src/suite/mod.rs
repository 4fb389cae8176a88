//! Test suites: positions with expected answers, put to one bot.
//!
//! [`read`] gives a file's problems one at a time, an [`Examiner`] gives each its [`Verdict`], and a [`SuiteReport`]
//! sums them up.

mod examiner;
mod junit;
mod perft;
mod problem;
mod reader;
mod records;
mod rows;
mod search;
mod verdict;

pub use examiner::Examiner;
pub use junit::{is_our_junit, junit};
pub use problem::{Entry, Place};
pub use reader::{MAX_SUITE_BYTES, read};
pub use search::Thresholds;
pub use verdict::{Disagreement, Finding, Moment, Status, SuiteReport, Verdict};
