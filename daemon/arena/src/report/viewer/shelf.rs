//! A list of JSON values that only grows, kept in numbered pages of which only the last is ever rewritten.

use std::{
    fs,
    path::{Path, PathBuf},
};

use spielwerk_files::Target;
use spielwerk_protocol::{Error, ErrorCode};
use spielwerk_resources::wire::file_error;

/// A page is a call with the format's version and the values, one on a line.
const OPENING: &str = "spielwerkPage(1, [\n";
const CLOSING: &str = "\n]);\n";
const SEPARATOR: &str = ",\n";
const MAX_BYTES: u64 = 1 << 30;

pub(super) struct Shelf {
    /// The pages' path without their numbers.
    stem: PathBuf,
    page_size: u64,
    count: u64,
    /// The values of the page that is being filled.
    open: String,
    is_saved: bool,
    /// The first page, if it is embedded in a report instead of being a file.
    embedded: Option<String>,
}

impl Shelf {
    pub(super) fn new(stem: PathBuf, page_size: u64, embeds: bool) -> Self {
        Self { stem, page_size, count: 0, open: String::new(), is_saved: true, embedded: embeds.then(String::new) }
    }

    /// Carries on after so many values of an earlier run. `None` if their pages are missing or damaged.
    pub(super) fn resumed(mut self, count: u64) -> Option<Self> {
        self.count = count;
        let (full, rest) = (count / self.page_size, (count % self.page_size) as usize);
        if rest > 0 {
            let text = fs::read_to_string(self.path(full)).ok()?;
            let values = Vec::from_iter(text.strip_prefix(OPENING)?.strip_suffix(CLOSING)?.split(SEPARATOR));
            self.open = values.get(..rest)?.join(SEPARATOR);
        }
        (0..full).all(|page| self.path(page).is_file()).then_some(self)
    }

    pub(super) fn push(&mut self, json: &str, backups: &mut Vec<PathBuf>) -> Result<(), Error> {
        self.open.extend([if self.open.is_empty() { "" } else { SEPARATOR }, json]);
        (self.count, self.is_saved) = (self.count + 1, false);
        if self.count.is_multiple_of(self.page_size) {
            self.save(backups)?;
            self.open.clear();
        }
        Ok(())
    }

    pub(super) fn save(&mut self, backups: &mut Vec<PathBuf>) -> Result<(), Error> {
        match (self.count.saturating_sub(1) / self.page_size, &mut self.embedded) {
            _ if self.is_saved => {}
            (0, Some(embedded)) => embedded.clone_from(&self.open),
            (page, _) => {
                backups.extend(write_made(&self.path(page), &[OPENING, &self.open, CLOSING].concat(), is_page)?);
            }
        }
        self.is_saved = true;
        Ok(())
    }

    pub(super) fn embedded(&self) -> Option<String> {
        self.embedded.as_ref().map(|values| format!("[{values}]"))
    }

    fn path(&self, page: u64) -> PathBuf {
        self.stem.with_added_extension(format!("{page}.js"))
    }
}

/// Removes the pages of all shelves in a folder, and no other file.
pub(crate) fn remove_pages(folder: &Path) -> Result<(), Error> {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()) {
        if fs::read(&path).is_ok_and(|old| is_page(&old)) {
            let failed = |error| Error::new(ErrorCode::Internal, format!("cannot remove {}: {error}", path.display()));
            fs::remove_file(&path).map_err(failed)?;
        }
    }
    Ok(())
}

fn is_page(file: &[u8]) -> bool {
    file.starts_with(b"spielwerkPage(")
}

/// Writes a file that can be made again, unless it is up to date. If it held something that is not ours, the name
/// under which that is kept is given.
pub(crate) fn write_made(path: &Path, text: &str, is_ours: fn(&[u8]) -> bool) -> Result<Option<PathBuf>, Error> {
    let mut is_fresh = false;
    let mut target = Target::new(path).adopt_if(MAX_BYTES, |old| {
        is_fresh = old == text.as_bytes();
        !is_fresh && is_ours(old)
    });
    if is_fresh {
        return Ok(None);
    }
    let folder = path.parent().expect("a file is in a folder");
    let failed = |error| Error::new(ErrorCode::Internal, format!("cannot create {}: {error}", folder.display()));
    fs::create_dir_all(folder).map_err(failed)?;
    target.write_with_backup(text).map_err(file_error)
}
