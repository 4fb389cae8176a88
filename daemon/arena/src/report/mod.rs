//! What a match leaves beside its journal.

mod files;
mod games;
mod page;
mod plot;
mod records;

pub(crate) use files::{Reports, backup_notes};
pub(crate) use games::Games;
pub use records::records;
