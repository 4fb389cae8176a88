//! Finding a tournament's file, and putting the results beside it.

use std::{
    ffi::{OsStr, OsString},
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::{cli::output::printable, complaint::bad_input};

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

/// Returns the backups of the earlier files.
pub(super) fn save(files: &[(PathBuf, String)]) -> Result<Vec<PathBuf>> {
    for folder in files.iter().filter_map(|(path, _)| path.parent()) {
        fs::create_dir_all(folder).with_context(|| format!("cannot write into {}", shown(folder)))?;
    }
    Ok(spielwerk_files::write_set(files)?)
}
