use std::path::{Path, PathBuf};

use crate::{
    backup,
    draft::{Digest, Draft, digest, present_content},
    error::{Error, Result},
    lock::Lock,
    read::read,
};

/// A file that a command writes, once or many times.
///
/// A write replaces the file only if nothing is lost by that: the file is missing or empty, or the new content begins
/// with the old, or the file still holds what this `Target` last wrote, read or adopted.
#[derive(Clone, Debug)]
pub struct Target {
    path: PathBuf,
    known: Option<Digest>,
}

impl Target {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), known: None }
    }

    /// A target for a command that carries the file's present content on, however large that is.
    pub fn adopted(path: impl Into<PathBuf>) -> Result<Self> {
        let path = path.into();
        Ok(Self { known: present_content(&path)?.map(|(content, _)| content), path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the file for a command that carries its content on, and may therefore replace it.
    pub fn read(&mut self, max_bytes: u64) -> Result<Vec<u8>> {
        read(&self.path, max_bytes).inspect(|bytes| self.known = Some(digest(bytes)))
    }

    /// Allows the present content to be replaced if `is_ours` recognises it as this command's earlier output.
    #[must_use]
    pub fn adopt_if(mut self, max_bytes: u64, is_ours: impl FnOnce(&[u8]) -> bool) -> Self {
        let bytes = self.path.is_file().then(|| read(&self.path, max_bytes).ok()).flatten();
        self.known = bytes.filter(|bytes| is_ours(bytes)).map(|bytes| digest(&bytes));
        self
    }

    /// Refuses, before any long work, a path that takes no file. It leaves no trace.
    pub fn check_writable(&self) -> Result<()> {
        self.draft().map(drop)
    }

    /// As [`check_writable`](Self::check_writable), and refuses a file that holds something else too.
    pub fn check_free(&self) -> Result<()> {
        self.check_writable()?;
        match present_content(&self.path)? {
            Some((content, _)) if Some(content) != self.known => Err(Error::Occupied(self.path.clone())),
            _ => Ok(()),
        }
    }

    /// Writes the file whole or not at all. If it holds something else, the error is [`Error::Occupied`].
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.commit(Draft::holding(&self.path, bytes.as_ref())?)
    }

    /// Writes the file whole or not at all. If it holds something else, that is kept under the name returned.
    pub fn write_with_backup(&mut self, bytes: impl AsRef<[u8]>) -> Result<Option<PathBuf>> {
        self.commit_with_backup(Draft::holding(&self.path, bytes.as_ref())?)
    }

    /// Begins content that is too large to hold in memory.
    pub fn draft(&self) -> Result<Draft> {
        Draft::open(&self.path)
    }

    /// As [`write`](Self::write), for a [`draft`](Self::draft).
    pub fn commit(&mut self, draft: Draft) -> Result<()> {
        self.replace(draft, |path| Err(Error::Occupied(path.to_owned()))).map(drop)
    }

    /// As [`write_with_backup`](Self::write_with_backup), for a [`draft`](Self::draft).
    pub fn commit_with_backup(&mut self, draft: Draft) -> Result<Option<PathBuf>> {
        self.replace(draft, |path| Ok(backup::keep(&[path])?.pop()))
    }

    fn replace(&mut self, mut draft: Draft, rescue: fn(&Path) -> Result<Option<PathBuf>>) -> Result<Option<PathBuf>> {
        draft.sync()?;
        let _turn = Lock::turn_to_write(&draft.place)?;
        let backup = if draft.would_destroy(self.known)? { rescue(&draft.path)? } else { None };
        self.known = Some(draft.commit()?);
        Ok(backup)
    }
}
