//! Entries: folders that hold a bot's code, in any language.
//!
//! A folder is copied as a [`Snapshot`] into the user's cache, under its digest, and is built there once. So what plays
//! never changes, whatever happens to the folder.

mod build;
mod built;
mod cache;
mod files;
mod java;
mod manifest;
mod problem;
mod recipe;
mod snapshot;

pub use built::Entry;
pub use files::{Files, Stamp};
pub use problem::Problem;
pub use snapshot::Snapshot;
