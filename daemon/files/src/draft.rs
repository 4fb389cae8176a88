use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Seek, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use sha2::{Digest as _, Sha256};

use crate::error::{Error, Result};

const MAX_LINKS: usize = 40;

pub(crate) type Digest = [u8; 32];

/// A file's next content, written beside it. Dropping it leaves no trace.
pub struct Draft {
    /// The name that the user gave.
    pub(crate) path: PathBuf,
    /// Where that name leads through symbolic links, which stay as they are.
    pub(crate) place: PathBuf,
    file: BufWriter<AtomicWriteFile>,
    hasher: Sha256,
}

impl Draft {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let attempt = || {
            let place = follow_links(path)?;
            match fs::metadata(&place) {
                Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
                Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
                _ => {}
            }
            // The new file gets the permissions and the owner of the old one.
            let file = BufWriter::new(AtomicWriteFile::options().read(true).open(&place)?);
            Ok(Self { path: path.to_owned(), place, file, hasher: Sha256::new() })
        };
        attempt().map_err(|error| Error::Unwritable(path.to_owned(), error))
    }

    pub(crate) fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut draft = Self::open(path)?;
        draft.write_all(bytes).map_err(|error| draft.failed(error))?;
        Ok(draft)
    }

    /// Waits for the disk now, so that other writers need not wait for it during the rename.
    pub(crate) fn sync(&mut self) -> Result<()> {
        self.flush().and_then(|()| self.file.get_ref().sync_all()).map_err(|error| self.failed(error))
    }

    /// Whether the file holds something that would be gone: neither what is `known`, nor the beginning of this draft.
    pub(crate) fn would_destroy(&mut self, known: Option<Digest>) -> Result<bool> {
        let Some((old, length)) = present_content(&self.place)? else { return Ok(false) };
        if known == Some(old) {
            return Ok(false);
        }
        let mut file = self.file.get_ref().as_file();
        let beginning = file.rewind().and_then(|()| digest_of(file.take(length)));
        Ok(beginning.map_err(|error| self.failed(error))?.0 != old)
    }

    pub(crate) fn commit(self) -> Result<Digest> {
        let committed = self.file.into_inner().map_err(io::Error::from).and_then(AtomicWriteFile::commit);
        committed.map(|()| self.hasher.finalize().into()).map_err(|error| Error::Failed(self.path, error))
    }

    pub(crate) fn failed(&self, error: io::Error) -> Error {
        Error::Failed(self.path.clone(), error)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|&written| self.hasher.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub(crate) fn digest(bytes: &[u8]) -> Digest {
    Sha256::digest(bytes).into()
}

/// The digest and the length of a file that exists and is not empty.
pub(crate) fn present_content(path: &Path) -> Result<Option<(Digest, u64)>> {
    match File::open(path).and_then(digest_of) {
        Ok(content) => Ok(Some(content).filter(|&(_, length)| length > 0)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::Unreadable(path.to_owned(), error)),
    }
}

fn digest_of(mut reader: impl Read) -> io::Result<(Digest, u64)> {
    let mut hasher = Sha256::new();
    let length = io::copy(&mut reader, &mut hasher)?;
    Ok((hasher.finalize().into(), length))
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut place = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&place) else { return Ok(place) };
        place.pop();
        place.push(next);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}
