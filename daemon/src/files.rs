//! Reading and writing the user's files.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use spielwerk_games::text;

use crate::complaint::bad_input;

/// `-` is standard input. Reading ends at the limit, so an endless file is refused too.
pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let too_large = || bad_input(format!("{} has over {max_bytes} bytes", path.display()));
    let mut bytes = Vec::new();
    let outcome = match path.to_str() {
        Some("-") => io::stdin().take(max_bytes + 1).read_to_end(&mut bytes),
        _ if path.metadata().is_ok_and(|file| file.is_file() && file.len() > max_bytes) => return Err(too_large()),
        _ => File::open(path).and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes)),
    };
    match outcome {
        Err(error) => Err(bad_input(format!("cannot read {}: {error}", path.display()))),
        Ok(read) if read as u64 > max_bytes => Err(too_large()),
        Ok(_) => Ok(bytes),
    }
}

/// Whatever its encoding and line ends.
pub(crate) fn read_text(path: &Path, max_bytes: u64) -> Result<String> {
    Ok(text::normalise(&text::decode(&read(path, max_bytes)?)))
}

/// Leaves no trace.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let attempt = AtomicWriteFile::open(path).and_then(AtomicWriteFile::discard);
    attempt.map_err(|error| bad_input(format!("cannot write {}: {error}", path.display())))
}

/// The file is either as it was or whole, whatever happens.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}
