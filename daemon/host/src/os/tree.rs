//! Reading and writing folders whose content is someone else's.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

pub(crate) use super::system::files::{change_mark, open_folder, open_for_writing, open_without_links};
use super::system::files::{open_to_all, symlink};

pub(crate) fn add_file(root: &Path, path: &Path, mut content: impl Read) -> io::Result<()> {
    let place = make_room(root, path)?;
    io::copy(&mut content, &mut File::create_new(&place)?)?;
    open_to_all(&place)
}

pub(crate) fn add_link(root: &Path, path: &Path, target: &Path) -> io::Result<()> {
    symlink(target, make_room(root, path)?)
}

pub(crate) fn add_folder(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        fs::create_dir(path)?;
    }
    open_to_all(path)
}

/// Makes the folders down to a file. The path cannot lead out of the root, by `..` or through a link.
fn make_room(root: &Path, path: &Path) -> io::Result<PathBuf> {
    path.components().filter(|part| *part != Component::CurDir).try_fold(root.to_owned(), |folder, part| match part {
        Component::Normal(name) => add_folder(&folder).map(|()| folder.join(name)),
        _ => Err(io::Error::other(format!("{} leads out of its folder", path.display()))),
    })
}
