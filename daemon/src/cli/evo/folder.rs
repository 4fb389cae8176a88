//! Finding a tournament's file, and putting the results beside it.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

use crate::cli::{bad_input, output::printable};

pub(super) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// As under DOS, case does not matter and `.DAT` may be left out. What cannot be found is left for reading to refuse.
pub(super) fn find(asked: &Path) -> Result<PathBuf> {
    let is_file = |path: &Path| path.exists() && !path.is_dir();
    let Some(name) = asked.file_name().filter(|_| asked != Path::new("-") && !is_file(asked)) else {
        return Ok(asked.to_owned());
    };
    let folded = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let wanted = [folded(name), folded(name) + ".dat"];
    let entries = fs::read_dir(asked.with_file_name(".")).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name()).filter(|name| wanted.contains(&folded(name)));
    let mut found: Vec<_> = names.map(|name| asked.with_file_name(name)).filter(|path| is_file(path)).collect();
    if found.iter().any(|path| path.file_stem() == Some(name)) {
        found.retain(|path| path.file_stem() == Some(name));
    }
    found.sort();
    match &found[..] {
        [] => Ok(asked.to_owned()),
        [path] => Ok(path.clone()),
        [one, other, ..] => {
            Err(bad_input(format!("{} could be {} or {}; say which", shown(asked), shown(one), shown(other))))
        }
    }
}

/// The `NAME` of `NAME.DAT`. Another ending stays, so that `liga.2025` and `liga.2026` keep their results apart.
pub(super) fn tournament_name(input: &Path) -> &OsStr {
    let is_usual =
        input.extension().is_some_and(|ending| ["dat", "txt"].iter().any(|e| ending.eq_ignore_ascii_case(e)));
    let name = if is_usual { input.file_stem() } else { input.file_name() };
    name.filter(|name| *name != "-").unwrap_or(OsStr::new("EVO"))
}

pub(super) fn with_suffix(path: impl Into<OsString>, suffix: &str) -> PathBuf {
    let mut path = path.into();
    path.push(suffix);
    path.into()
}

/// Refuses, before any work is done, the places where results must not or cannot go.
pub(super) fn check_targets(input: &Path, targets: &[PathBuf]) -> Result<()> {
    for target in targets {
        if target.canonicalize().is_ok_and(|target| input.canonicalize().is_ok_and(|input| input == target)) {
            return Err(bad_input(format!("{} is the tournament's own file; use --out", shown(target))));
        }
        if target.exists() && !target.is_file() {
            return Err(bad_input(format!("cannot write {}: it is not a plain file", shown(target))));
        }
        if let Some(blocked) = target.ancestors().skip(1).find(|folder| folder.exists() && !folder.is_dir()) {
            return Err(bad_input(format!("cannot write into {}: it is not a folder", shown(blocked))));
        }
    }
    Ok(())
}

/// Replaces no file until every new one is on the disk and every earlier one is kept. Returns the backups.
pub(super) fn save(files: &[(PathBuf, String)]) -> Result<Vec<PathBuf>> {
    let cannot_write = |path: &Path| format!("cannot write {}", shown(path));
    let staged = files.iter().map(|(path, text)| stage(path, text).with_context(|| cannot_write(path)));
    let staged = staged.collect::<Result<Vec<_>>>()?;
    let is_changed = |(path, text): &(PathBuf, String)| fs::read(path).ok().as_deref() != Some(text.as_bytes());
    let earlier: Vec<_> = files.iter().filter(|(path, _)| path.exists()).collect();
    let mut backups = Vec::new();
    if earlier.iter().copied().any(is_changed) {
        // One run's files share a number.
        let backup = |path: &Path, number: u64| with_suffix(path, &format!(".{number}.bak"));
        let is_free = |&number: &u64| files.iter().all(|(path, _)| backup(path, number).symlink_metadata().is_err());
        let number = (1..).find(is_free).expect("a folder is finite");
        for (path, _) in earlier {
            let backup = backup(path, number);
            copy_to_new(path, &backup).with_context(|| format!("cannot keep {} as {}", shown(path), shown(&backup)))?;
            backups.push(backup);
        }
    }
    for (file, (path, _)) in staged.into_iter().zip(files) {
        file.commit().with_context(|| cannot_write(path))?;
    }
    Ok(backups)
}

fn stage(path: &Path, text: &str) -> io::Result<AtomicWriteFile> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    Ok(file)
}

/// The copy is as private as the original, whose line-ups may be secret.
fn copy_to_new(from: &Path, to: &Path) -> io::Result<()> {
    let (mut original, mut copy) = (File::open(from)?, File::create_new(to)?);
    let _not_on_every_file_system = copy.set_permissions(original.metadata()?.permissions());
    io::copy(&mut original, &mut copy).and_then(|_| copy.sync_all()).inspect_err(|_| drop(fs::remove_file(to)))
}
