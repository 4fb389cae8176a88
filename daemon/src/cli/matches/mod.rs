//! `spielwerk match`, `report`, `tune` and `worker`.

mod args;
mod config;
mod print;
mod progress;
pub(super) mod report;
pub(super) mod run;
pub(super) mod tune;
#[cfg(feature = "nats")]
pub(super) mod worker;

pub(super) use args::Args;
