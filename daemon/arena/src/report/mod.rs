//! What a match leaves beside its journal.

mod page;
mod plot;
mod records;

pub use page::page;
pub use records::records;
