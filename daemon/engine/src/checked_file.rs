//! The envelope of our binary files: weights, endgame tables, dataset shards and checkpoints.
//!
//! A line `spielwerk KIND VERSION`, a line of JSON, the payload's length in 8 bytes, the payload, and the CRC-32 of all
//! that in 4 bytes. Numbers are little-endian.

use serde::{Serialize, de::DeserializeOwned};
use spielwerk_games::text::excerpt;

const MAGIC: &str = "spielwerk ";

/// One kind of file, in the version that this release writes.
pub struct Format {
    pub kind: &'static str,
    pub version: u32,
}

/// Why a file is refused. The message follows the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("it is not a Spielwerk {0} file")]
    Foreign(&'static str),
    #[error("it is a Spielwerk {found} file, not a {wanted} file")]
    OtherKind { found: String, wanted: &'static str },
    #[error("it has version {found} of its format, and this release reads version {known}")]
    OtherVersion { found: String, known: u32 },
    #[error("it is cut short")]
    Truncated,
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    #[error("its header is unreadable: {0}")]
    Header(String),
}

impl Format {
    pub fn write(&self, header: &impl Serialize, payload: &[u8]) -> Vec<u8> {
        let header = serde_json::to_string(header).expect("a header is plain data");
        let mut bytes = format!("{MAGIC}{} {}\n{header}\n", self.kind, self.version).into_bytes();
        bytes.reserve_exact(payload.len() + 12);
        bytes.extend((payload.len() as u64).to_le_bytes());
        bytes.extend(payload);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Whether a file says that it is of this kind and version.
    pub fn is_of(&self, bytes: &[u8]) -> bool {
        bytes.starts_with(format!("{MAGIC}{} {}\n", self.kind, self.version).as_bytes())
    }

    /// The header and the payload of a file that is whole.
    pub fn read<'a, H: DeserializeOwned>(&self, bytes: &'a [u8]) -> Result<(H, &'a [u8]), Damage> {
        let (header, payload) = self.split(bytes)?;
        let (content, checksum) = bytes.split_last_chunk().ok_or(Damage::Truncated)?;
        if crc32fast::hash(content) != u32::from_le_bytes(*checksum) {
            return Err(Damage::Checksum);
        }
        Ok((parse(header)?, payload))
    }

    /// The header and the payload of a file that is not cut short, for a payload that has checksums of its own.
    pub(crate) fn read_unchecked<'a, H: DeserializeOwned>(&self, bytes: &'a [u8]) -> Result<(H, &'a [u8]), Damage> {
        self.split(bytes).and_then(|(header, payload)| Ok((parse(header)?, payload)))
    }

    fn split<'a>(&self, bytes: &'a [u8]) -> Result<(&'a [u8], &'a [u8]), Damage> {
        let (title, rest) = line(bytes.strip_prefix(MAGIC.as_bytes()).ok_or(Damage::Foreign(self.kind))?)?;
        self.check_title(&String::from_utf8_lossy(title))?;
        let (header, rest) = line(rest)?;
        let (length, rest) = rest.split_first_chunk().ok_or(Damage::Truncated)?;
        let (payload, _checksum) = rest.split_last_chunk::<4>().ok_or(Damage::Truncated)?;
        if (payload.len() as u64) < u64::from_le_bytes(*length) {
            Err(Damage::Truncated)
        } else {
            Ok((header, payload))
        }
    }

    fn check_title(&self, title: &str) -> Result<(), Damage> {
        // A file that was copied as text ends its lines in CRLF, and then fails its checksum.
        match title.trim_end().split_once(' ') {
            None => Err(Damage::Foreign(self.kind)),
            Some((kind, _)) if kind != self.kind => {
                Err(Damage::OtherKind { found: excerpt(kind).into(), wanted: self.kind })
            }
            Some((_, version)) if version != self.version.to_string() => {
                Err(Damage::OtherVersion { found: excerpt(version).into(), known: self.version })
            }
            Some(_) => Ok(()),
        }
    }
}

fn parse<H: DeserializeOwned>(header: &[u8]) -> Result<H, Damage> {
    serde_json::from_slice(header).map_err(|error| Damage::Header(error.to_string()))
}

fn line(bytes: &[u8]) -> Result<(&[u8], &[u8]), Damage> {
    let end = bytes.iter().position(|&byte| byte == b'\n').ok_or(Damage::Truncated)?;
    Ok((&bytes[..end], &bytes[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { kind: "weights", version: 1 };

    #[test]
    fn no_cut_and_no_flipped_bit_goes_unnoticed() {
        let file = FORMAT.write(&[1, 2], b"pay\nload");
        assert_eq!(FORMAT.read(&file), Ok(([1, 2], &b"pay\nload"[..])));
        for length in MAGIC.len()..file.len() {
            assert_eq!(FORMAT.read::<[u8; 2]>(&file[..length]), Err(Damage::Truncated), "{length}");
        }
        for bit in 0..8 * file.len() {
            let mut damaged = file.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(FORMAT.read::<[u8; 2]>(&damaged).is_err(), "{bit}");
        }
    }

    #[test]
    fn another_kind_or_version_is_named() {
        let refusal = |kind, version| FORMAT.read::<()>(&Format { kind, version }.write(&(), &[])).unwrap_err();
        assert_eq!(refusal("table", 1).to_string(), "it is a Spielwerk table file, not a weights file");
        assert_eq!(refusal("weights", 2), Damage::OtherVersion { found: "2".into(), known: 1 });
    }
}
