use std::{
    fs::{self, File, TryLockError},
    path::Path,
    thread,
    time::{Duration, Instant},
};

use crate::error::{Error, Result};

/// A writer holds a folder only to compare and rename, so one that holds it for this long is stuck.
const PATIENCE: Duration = Duration::from_secs(60);

/// Keeps other runs away until it is dropped or its process ends.
#[derive(Debug)]
#[must_use]
pub struct Lock {
    _held: Option<File>,
}

impl Lock {
    /// Creates a folder if there is none, and occupies it through the file `.lock` in it.
    pub fn folder(path: &Path) -> Result<Self> {
        let open = |()| File::options().read(true).create(true).append(true).open(path.join(".lock"));
        let file = fs::create_dir_all(path).and_then(open).map_err(|error| Error::Unwritable(path.into(), error))?;
        occupy(&file, path)?;
        Ok(Self { _held: Some(file) })
    }

    /// Opens a file that only ever grows, such as a journal, to append to it. It is locked until it is closed.
    #[cfg(not(windows))]
    pub fn appending(path: &Path) -> Result<File> {
        let file = File::options().read(true).append(true).create(true).open(path);
        let file = file.map_err(|error| Error::Unwritable(path.to_owned(), error))?;
        occupy(&file, path)?;
        Ok(file)
    }

    /// On Windows a lock would keep readers out too, and a file that is opened to append cannot be cut short. So it is
    /// opened as its only writer, at its end; whoever cuts it short must seek.
    #[cfg(windows)]
    pub fn appending(path: &Path) -> Result<File> {
        use std::{
            io::{Seek, SeekFrom},
            os::windows::fs::OpenOptionsExt,
        };
        const FILE_SHARE_READ: u32 = 1;
        const ERROR_SHARING_VIOLATION: i32 = 32;
        let file = File::options().write(true).create(true).truncate(false).share_mode(FILE_SHARE_READ).open(path);
        file.and_then(|mut file| file.seek(SeekFrom::End(0)).map(|_| file)).map_err(|error| {
            match error.raw_os_error() {
                Some(ERROR_SHARING_VIOLATION) => Error::InUse(path.to_owned()),
                _ => Error::Unwritable(path.to_owned(), error),
            }
        })
    }

    /// Waits until no other writer is replacing files beside this one. The lock is on the folder itself, so it leaves
    /// no file behind; where a folder cannot be locked, as on Windows or a network drive, writing goes ahead.
    pub(crate) fn turn_to_write(file: &Path) -> Result<Self> {
        let Ok(folder) = File::open(file.with_file_name(".")) else { return Ok(Self { _held: None }) };
        let deadline = Instant::now() + PATIENCE;
        while matches!(folder.try_lock(), Err(TryLockError::WouldBlock)) {
            if Instant::now() > deadline {
                return Err(Error::InUse(file.to_owned()));
            }
            thread::sleep(Duration::from_millis(2));
        }
        Ok(Self { _held: Some(folder) })
    }
}

fn occupy(file: &File, path: &Path) -> Result<()> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => Error::InUse(path.to_owned()),
        TryLockError::Error(error) => Error::Failed(path.to_owned(), error),
    })
}
