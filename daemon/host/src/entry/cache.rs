//! The user's cache of entries: a folder for each digest, with the source and what has been built from it.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Once,
    time::{Duration, SystemTime},
};

use crate::os::{self, tree};

/// What has not been used for this long is deleted.
const LIFETIME: Duration = Duration::from_secs(30 * 24 * 3600);

/// Only the user can enter it, since it holds other people's code.
pub(super) fn root() -> io::Result<PathBuf> {
    static PRUNED: Once = Once::new();
    let cache = os::cache_folder().ok_or(io::Error::other("there is no cache folder; set XDG_CACHE_HOME"))?;
    let root = cache.join("spielwerk/entries");
    let unusable =
        |error| io::Error::other(format!("cannot keep builds in {}: {error}; set XDG_CACHE_HOME", root.display()));
    let root = os::private_folder(&root).and_then(|()| root.canonicalize()).map_err(unusable)?;
    PRUNED.call_once(|| prune(&root));
    Ok(root)
}

/// Notes that a digest's folder is in use.
pub(super) fn touch(folder: &Path) -> io::Result<()> {
    tree::open_folder(folder)?.set_modified(SystemTime::now())
}

/// Makes a folder by filling another and renaming that, so that it is whole if it is there. Whoever comes second waits.
pub(super) fn make_once<E: From<io::Error>>(folder: &Path, fill: impl FnOnce(&Path) -> Result<(), E>) -> Result<(), E> {
    if folder.exists() {
        return Ok(());
    }
    fs::create_dir_all(folder.with_file_name(""))?;
    let (lock, draft) = (File::create(folder.with_extension("lock"))?, folder.with_extension("draft"));
    lock.lock()?;
    if !folder.exists() {
        let _only_after_a_kill = fs::remove_dir_all(&draft);
        tree::add_folder(&draft)?;
        fill(&draft)?;
        fs::rename(draft, folder)?;
    }
    Ok(())
}

fn prune(root: &Path) {
    for folder in root.read_dir().into_iter().flatten().flatten() {
        let age = folder.metadata().and_then(|folder| folder.modified()).map(|time| time.elapsed().unwrap_or_default());
        // Half of it must never be found under its digest.
        let doomed = folder.path().with_extension("old");
        if age.is_ok_and(|age| age > LIFETIME) && fs::rename(folder.path(), &doomed).is_ok() {
            let _tried_again_next_time = fs::remove_dir_all(doomed);
        }
    }
}
