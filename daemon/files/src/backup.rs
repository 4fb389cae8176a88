use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use crate::{
    draft::Draft,
    error::{Error, Result},
    lock::Lock,
};

/// Writes files that belong together in one folder, and returns the backups that it made.
///
/// If any of them held something else, all the earlier ones are kept as `NAME.1.bak`, or under the next free number.
/// None is replaced until every new one is on the disk and every earlier one is kept.
pub fn write_set(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<Vec<PathBuf>> {
    let drafts = files.iter().map(|(path, bytes)| Draft::holding(path, bytes.as_ref()));
    let mut drafts = drafts.collect::<Result<Vec<_>>>()?;
    drafts.iter_mut().try_for_each(Draft::sync)?;
    let _turn = drafts.first().map(|draft| Lock::turn_to_write(&draft.place)).transpose()?;
    let mut is_needed = false;
    for draft in &mut drafts {
        is_needed |= draft.would_destroy(None)?;
    }
    let backups = if is_needed { keep(&Vec::from_iter(drafts.iter().map(|draft| &*draft.path)))? } else { Vec::new() };
    drafts.into_iter().try_for_each(|draft| draft.commit().map(drop))?;
    Ok(backups)
}

/// Copies those of the files that exist, all under one number.
pub(crate) fn keep(paths: &[&Path]) -> Result<Vec<PathBuf>> {
    let is_free = |&number: &u64| paths.iter().all(|path| backup_name(path, number).symlink_metadata().is_err());
    let number = (1..).find(is_free).expect("a folder is finite");
    let copy = |path: &&Path| {
        let backup = backup_name(path, number);
        copy_to_new(path, &backup).map_err(|error| Error::Failed(backup.clone(), error)).map(|()| backup)
    };
    paths.iter().filter(|path| path.exists()).map(copy).collect()
}

fn backup_name(path: &Path, number: u64) -> PathBuf {
    path.with_added_extension(format!("{number}.bak"))
}

/// The copy is as private as the original.
fn copy_to_new(from: &Path, to: &Path) -> io::Result<()> {
    let (mut original, mut copy) = (File::open(from)?, File::create_new(to)?);
    let _not_on_every_file_system = copy.set_permissions(original.metadata()?.permissions());
    io::copy(&mut original, &mut copy).and_then(|_| copy.sync_all()).inspect_err(|_| drop(fs::remove_file(to)))
}
