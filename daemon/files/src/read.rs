use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use spielwerk_games::text;

use crate::error::{Error, Result};

/// A file's bytes; `-` is standard input. Reading ends at the limit, so an endless file is refused too.
pub fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let too_large = || Error::TooLarge(path.to_owned(), max_bytes);
    let mut bytes = Vec::new();
    let outcome = match path.to_str() {
        Some("-") => io::stdin().take(max_bytes.saturating_add(1)).read_to_end(&mut bytes),
        _ if path.metadata().is_ok_and(|file| file.is_file() && file.len() > max_bytes) => return Err(too_large()),
        _ => File::open(path).and_then(|file| file.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes)),
    };
    match outcome {
        Err(error) => Err(Error::Unreadable(path.to_owned(), error)),
        Ok(read) if read as u64 > max_bytes => Err(too_large()),
        Ok(_) => Ok(bytes),
    }
}

/// A file's text, whatever its encoding and line ends.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String> {
    Ok(text::normalise(&text::decode(&read(path, max_bytes)?)))
}
