//! Files and folders. What is made in the user's profile is private already.

use std::{
    fs::{self, File, Metadata},
    hash::Hash,
    io, iter,
    os::windows::fs::{MetadataExt, OpenOptionsExt},
    path::{Path, PathBuf},
};

pub(crate) use std::os::windows::fs::symlink_file as symlink;

use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_BACKUP_SEMANTICS, FILE_WRITE_ATTRIBUTES};

/// Opens a plain file. Unlike on Unix, a part of the path could be swapped for a link meanwhile; but here an entry runs
/// with the user's rights anyway.
pub(crate) fn open_without_links(path: &Path) -> io::Result<File> {
    if path.symlink_metadata()?.is_file() { File::open(path) } else { Err(io::Error::other("it is not a plain file")) }
}

/// Opens a folder so that its times can be set.
pub(crate) fn open_folder(path: &Path) -> io::Result<File> {
    File::options().access_mode(FILE_WRITE_ATTRIBUTES).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)
}

/// Any file can be run.
pub(crate) fn open_to_all(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Makes a folder with the rights of the one that it is in, unless it is there.
pub fn private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Differs when the file has been written or replaced.
pub(crate) fn change_mark(metadata: &Metadata) -> impl Hash {
    (metadata.creation_time(), metadata.len(), metadata.last_write_time())
}

/// Windows does not list them.
pub(crate) fn open_for_writing() -> impl Iterator<Item = PathBuf> {
    iter::empty()
}
