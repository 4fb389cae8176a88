//! What a match leaves beside its journal.

mod files;
mod games;
mod page;
pub(crate) mod page_frame;
pub(crate) mod page_tables;
mod plot;
mod records;
#[cfg_attr(
    not(feature = "league"),
    allow(dead_code, unused_imports, reason = "only a league resumes a library of games")
)]
pub(crate) mod viewer;

pub(crate) use files::{Reports, backup_notes};
pub(crate) use games::Games;
pub use page_frame::{document, is_document};
pub use plot::{Plot, Series};
pub use records::records;
