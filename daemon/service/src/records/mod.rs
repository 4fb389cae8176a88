//! Records between their files and the protocol: `import` and `export`.

mod export;
mod formats;
mod import;
mod notes;

pub use export::write;
pub(crate) use export::{complete, write_records};
pub(crate) use formats::{MAX_RECORDS, too_many_records};
pub use import::{Entry, Source};
pub(crate) use import::{describe, from_base64, import};
