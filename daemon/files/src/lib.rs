//! The one way to read and write a user's file.
//!
//! Reading stops at a limit. Writing is atomic, and never destroys content that the command did not write or read
//! itself: such a file is either left alone or kept under a backup name.
//!
//! ```
//! use spielwerk_files::Target;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("game.pdn");
//! let mut ours = Target::new(&path);
//! ours.write("1. 11-15 *")?;
//! ours.write("1. 11-15 22-18 *")?;
//!
//! let mut another = Target::new(&path);
//! assert!(another.write("1. 9-14 *").is_err());
//! assert_eq!(another.write_with_backup("1. 9-14 *")?, Some(folder.path().join("game.pdn.1.bak")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backup;
mod collection;
mod draft;
mod error;
mod lock;
mod read;
mod target;

pub use backup::write_set;
pub use collection::{Excerpt, read_games};
pub use draft::Draft;
pub use error::{Error, Result};
pub use lock::Lock;
pub use read::{read, read_text};
pub use target::Target;
