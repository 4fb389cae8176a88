//! Reading and writing folders whose content is someone else's.

use std::{
    fs::{self, DirBuilder, File, Metadata, Permissions},
    io::{self, Read},
    os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, symlink},
    path::{Component, Path, PathBuf},
};

use rustix::fs::{Mode, OFlags, open, openat};

/// Whatever the umask, a sandbox's user can read it. Archives lose the bit that makes a file a program, so all get it.
const OPEN_TO_ALL: u32 = 0o755;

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

pub(crate) fn add_file(root: &Path, path: &Path, mut content: impl Read) -> io::Result<()> {
    let mut file = File::create_new(make_room(root, path)?)?;
    file.set_permissions(Permissions::from_mode(OPEN_TO_ALL))?;
    io::copy(&mut content, &mut file).map(drop)
}

pub(crate) fn add_link(root: &Path, path: &Path, target: &Path) -> io::Result<()> {
    symlink(target, make_room(root, path)?)
}

pub(crate) fn add_folder(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        fs::create_dir(path)?;
    }
    fs::set_permissions(path, Permissions::from_mode(OPEN_TO_ALL))
}

/// Makes the folders down to a file. The path cannot lead out of the root, by `..` or through a link.
fn make_room(root: &Path, path: &Path) -> io::Result<PathBuf> {
    path.components().filter(|part| *part != Component::CurDir).try_fold(root.to_owned(), |folder, part| match part {
        Component::Normal(name) => add_folder(&folder).map(|()| folder.join(name)),
        _ => Err(io::Error::other(format!("{} leads out of its folder", path.display()))),
    })
}

/// Makes a folder that only this user can enter, unless it is there.
pub fn private_folder(path: &Path) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Unlike the time of modification, no program can set it back.
pub(crate) fn change_mark(metadata: &Metadata) -> (u64, u64, i64, i64) {
    (metadata.ino(), metadata.len(), metadata.ctime(), metadata.ctime_nsec())
}

/// The files that processes have open for writing, as far as Linux lets this user know.
pub(crate) fn open_for_writing() -> impl Iterator<Item = PathBuf> {
    let list = |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten();
    let open = list("/proc".into()).flat_map(move |process| list(process.path().join("fd")));
    open.filter(|link| link.metadata().is_ok_and(|link| link.mode() & 0o200 != 0))
        .flat_map(|link| link.path().read_link())
}
