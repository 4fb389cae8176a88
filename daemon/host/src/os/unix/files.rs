//! Files and folders.

pub(crate) use std::os::unix::fs::symlink;
use std::{
    fs::{self, DirBuilder, File, Metadata, Permissions},
    hash::Hash,
    io,
    os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt},
    path::{Path, PathBuf},
};

use rustix::fs::{Mode, OFlags, open, openat};

/// Opens a plain file by an absolute path in which no part is a link, even if parts are swapped meanwhile.
pub(crate) fn open_without_links(path: &Path) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    let passing = OFlags::PATH | OFlags::DIRECTORY;
    #[cfg(not(target_os = "linux"))]
    let passing = OFlags::DIRECTORY;
    let (flags, mut parts) = (OFlags::NOFOLLOW | OFlags::CLOEXEC, path.iter());
    let name = parts.next_back().ok_or(io::ErrorKind::InvalidInput)?;
    let root = open("/", flags | passing, Mode::empty())?;
    let folder = parts.try_fold(root, |folder, part| openat(folder, part, flags | passing, Mode::empty()))?;
    let file = File::from(openat(folder, name, flags | OFlags::NONBLOCK, Mode::empty())?);
    if file.metadata()?.is_file() { Ok(file) } else { Err(io::Error::other("it is not a plain file")) }
}

/// Opens a folder so that its times can be set.
pub(crate) fn open_folder(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Whatever the umask, a sandbox's user can read it. Archives lose the bit that makes a file a program, so all get it.
pub(crate) fn open_to_all(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

/// Makes a folder that only this user can enter, unless it is there.
pub fn private_folder(path: &Path) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Unlike the time of modification, no program can set it back.
pub(crate) fn change_mark(metadata: &Metadata) -> impl Hash {
    (metadata.ino(), metadata.len(), metadata.ctime(), metadata.ctime_nsec())
}

/// The files that processes have open for writing, as far as Linux lets this user know.
pub(crate) fn open_for_writing() -> impl Iterator<Item = PathBuf> {
    let list = |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten();
    let open = list("/proc".into()).flat_map(move |process| list(process.path().join("fd")));
    open.filter(|link| link.metadata().is_ok_and(|link| link.mode() & 0o200 != 0))
        .flat_map(|link| link.path().read_link())
}
