use std::{
    io,
    path::{Path, PathBuf},
};

use spielwerk_games::text::printable;

pub type Result<T> = std::result::Result<T, Error>;

/// Why a file was not read or written. The message names the file.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {}", shown(.0), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("{} has over {} bytes", shown(.0), .1)]
    TooLarge(PathBuf, u64),
    /// Writing would have destroyed what the file holds.
    #[error("{} exists and holds something else; choose another name, or move it away", shown(.0))]
    Occupied(PathBuf),
    #[error("{} is in use by another run", shown(.0))]
    InUse(PathBuf),
    /// No file can be put at this path.
    #[error("cannot write {}: {}", shown(.0), .1)]
    Unwritable(PathBuf, io::Error),
    /// Writing began and failed, as on a full disk.
    #[error("cannot write {}: {}", shown(.0), .1)]
    Failed(PathBuf, io::Error),
}

impl Error {
    /// Whether the user named the wrong file, as opposed to a failure of the system.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Self::Failed(..))
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
