//! Game review: judging each move of a record, summing up each player, and presenting the findings.

mod annotate;
mod conclusion;
pub(crate) mod cube;
mod graph;
mod judge;
mod page;
mod performance;
mod steps;
mod trend;
pub mod words;

pub(crate) use conclusion::conclude;
pub(crate) use judge::{Judge, counts_material, line};
pub use page::{ReviewedGame, page, trend_page};
pub use performance::by_name;
pub(crate) use steps::{Cursor, Finding, Step, steps};
pub use trend::{Session, Trend};
