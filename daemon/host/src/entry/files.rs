//! The files of an entry. A link among them is never followed: it could lead to another entry, or to the organiser's.

use std::{
    ffi::OsStr,
    fs::{self, File, Metadata},
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Read},
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};
use spielwerk_games::text;
use walkdir::{DirEntry, WalkDir};

use crate::os::tree;

pub(super) const MAX_FILES: usize = 10_000;
pub(super) const MAX_BYTES: u64 = 256 << 20;
const MAX_TEXT_BYTES: u64 = 4 << 20;
/// What tools leave in a folder, and no bot needs.
#[rustfmt::skip]
const LITTER: &[&str] = &[
    ".git", ".hg", ".svn", ".idea", ".vscode", ".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini",
    "__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".ipynb_checkpoints",
];
/// How browsers and file transfers name what they are still writing.
const UNFINISHED: [&str; 4] = ["part", "filepart", "crdownload", "partial"];

/// A listing, in the order of the paths.
pub struct Files {
    pub(super) root: PathBuf,
    items: Vec<(PathBuf, Metadata)>,
}

/// Differs whenever a file has been touched, without any being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64);

impl Files {
    /// A path to a file gives an entry of that one file.
    pub fn list(path: &Path) -> io::Result<Self> {
        let path = path.canonicalize()?;
        let root = path.parent().filter(|_| path.is_file()).unwrap_or(&path).to_owned();
        let (mut items, mut bytes) = (Vec::new(), 0);
        for item in WalkDir::new(&path).sort_by_file_name().into_iter().filter_entry(|item| !is_litter(item)) {
            let item = item.map_err(|error| {
                unreadable(error.path().and_then(|path| path.strip_prefix(&root).ok()), error.io_error())
            })?;
            if item.file_type().is_file() || item.file_type().is_symlink() {
                let metadata = item.metadata()?;
                bytes += metadata.len();
                items.push((item.path().strip_prefix(&root).unwrap_or(item.path()).to_owned(), metadata));
            }
            if items.len() > MAX_FILES || bytes > MAX_BYTES {
                return Err(io::Error::other(format!("it has over {MAX_FILES} files or {} MiB", MAX_BYTES >> 20)));
            }
        }
        Ok(Self { root, items })
    }

    /// The same files without the folders that all of them are in, as an unpacked archive has.
    pub(super) fn unwrapped(mut self) -> Self {
        while let Some(outer) = self.items.first().and_then(|(path, _)| path.iter().next()).map(PathBuf::from)
            && self.paths().all(|path| path.starts_with(&outer) && path != outer)
        {
            self.items.iter_mut().for_each(|(path, _)| *path = path.iter().skip(1).collect());
            self.root.push(outer);
        }
        self
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.items.iter().map(|(path, _)| path.as_path())
    }

    /// The file of that name at the top, in whatever case.
    pub fn named(&self, name: &str) -> Option<&Path> {
        let exact = self.paths().find(|&path| path == Path::new(name));
        exact.or_else(|| self.paths().find(|path| path.as_os_str().eq_ignore_ascii_case(name)))
    }

    pub(super) fn ending_in(&self, ending: &str) -> impl Iterator<Item = &Path> {
        self.paths().filter(move |path| path.extension().is_some_and(|own| own == ending))
    }

    pub fn stamp(&self) -> Stamp {
        let mut hasher = DefaultHasher::new();
        self.items.iter().for_each(|(path, metadata)| (path, tree::change_mark(metadata)).hash(&mut hasher));
        Stamp(hasher.finish())
    }

    /// Whether a copy is known to be under way, however long it has paused.
    pub fn is_being_written(&self) -> bool {
        UNFINISHED.iter().any(|ending| self.ending_in(ending).next().is_some())
            || tree::open_for_writing()
                .any(|open| open.strip_prefix(&self.root).is_ok_and(|open| self.paths().any(|path| path == open)))
    }

    /// It covers the paths and the contents, and neither times nor permissions.
    pub fn digest(&self) -> io::Result<String> {
        let mut all = Sha256::new();
        for (path, metadata) in &self.items {
            let mut own = Sha256::new_with_prefix([u8::from(metadata.is_symlink())]);
            match metadata.is_symlink() {
                true => own.update(fs::read_link(self.root.join(path))?.as_os_str().as_encoded_bytes()),
                false => drop(io::copy(&mut self.open(path)?.take(metadata.len()), &mut own)?),
            }
            let path = Vec::from_iter(path.iter().map(OsStr::as_encoded_bytes)).join(&b'/');
            all.update([&path[..], b"\0", &own.finalize()].concat());
        }
        Ok(format!("{:x}", all.finalize())[..32].to_owned())
    }

    /// A file's text, whatever its encoding and line ends.
    pub fn text(&self, path: &Path) -> io::Result<String> {
        Ok(text::normalise(&text::decode(&self.bytes(path)?)))
    }

    pub(super) fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.take(MAX_TEXT_BYTES).read_to_end(&mut bytes).map(|_| bytes)
    }

    pub(super) fn copy_to(&self, folder: &Path) -> io::Result<()> {
        self.items.iter().try_for_each(|(path, metadata)| match metadata.is_symlink() {
            true => tree::add_link(folder, path, &fs::read_link(self.root.join(path))?),
            false => tree::add_file(folder, path, self.open(path)?.take(metadata.len())),
        })
    }

    fn open(&self, path: &Path) -> io::Result<File> {
        tree::open_without_links(&self.root.join(path)).map_err(|error| unreadable(Some(path), Some(&error)))
    }
}

fn is_litter(item: &DirEntry) -> bool {
    let (name, path) = (item.file_name().to_string_lossy(), item.path());
    // Cargo's `target` and a virtual environment are made for one machine.
    let is_local =
        || name == "target" && path.with_file_name("Cargo.toml").exists() || path.join("pyvenv.cfg").exists();
    item.depth() > 0 && (LITTER.contains(&&*name) || name.starts_with("._") || item.file_type().is_dir() && is_local())
}

fn unreadable(path: Option<&Path>, cause: Option<&io::Error>) -> io::Error {
    let path = path.filter(|path| *path != Path::new("")).map_or("the folder".into(), Path::to_string_lossy);
    io::Error::other(format!("cannot read {path}{}", cause.map_or(String::new(), |cause| format!(": {cause}"))))
}
