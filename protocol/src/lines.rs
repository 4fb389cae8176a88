//! Cutting a byte stream into lines, without ever storing one that is too long.

use std::{borrow::Cow, mem};

const HEAD: usize = 64;

/// A line was over the limit. The rest of it is skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlong {
    /// Its first few bytes.
    pub head: Vec<u8>,
}

/// Takes bytes as they arrive and yields lines, without their line ends and byte order marks. It skips blank ones.
#[derive(Debug, Default)]
pub struct LineSplitter {
    unfinished: Vec<u8>,
    skipping: bool,
}

impl LineSplitter {
    /// Consumes `input` up to the end of the next line, or all of it if no line ends there.
    pub fn next<'a>(&mut self, input: &mut &'a [u8], limit: usize) -> Option<Result<Cow<'a, [u8]>, Overlong>> {
        while !input.is_empty() {
            let end = memchr::memchr(b'\n', input);
            let piece = &input[..end.unwrap_or(input.len())];
            *input = &input[end.map_or(input.len(), |end| end + 1)..];
            if self.skipping {
                self.skipping = end.is_none();
                continue;
            }
            let carriage_return = piece.last().or(self.unfinished.last()) == Some(&b'\r');
            if self.unfinished.len() + piece.len() - usize::from(carriage_return) > limit {
                self.skipping = end.is_none();
                let head = mem::take(&mut self.unfinished).iter().chain(piece).take(HEAD).copied().collect();
                return Some(Err(Overlong { head }));
            }
            let line = if end.is_some() && self.unfinished.is_empty() {
                content(piece).map(Cow::Borrowed)
            } else {
                self.unfinished.extend_from_slice(piece);
                end.and_then(|_| self.finish()).map(Cow::Owned)
            };
            if line.is_some() {
                return line.map(Ok);
            }
        }
        None
    }

    /// The last line, if the input ended without a line feed.
    pub fn finish(&mut self) -> Option<Vec<u8>> {
        content(&mem::take(&mut self.unfinished)).map(<[u8]>::to_vec)
    }

    /// The bytes held of a line that has not ended.
    pub fn buffered(&self) -> usize {
        self.unfinished.len()
    }
}

fn content(line: &[u8]) -> Option<&[u8]> {
    Some(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii_end()).filter(|line| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_however_the_bytes_arrive() {
        let stream = b"\xef\xbb\xbfone\r\n\r\n \n12345678\r\n123456789\nabcdefghijklmnop\ntwo\nlast";
        for size in 1..=stream.len() {
            let (mut splitter, mut lines) = (LineSplitter::default(), Vec::new());
            for mut chunk in stream.chunks(size) {
                while let Some(line) = splitter.next(&mut chunk, 8) {
                    lines.push(line.map_or("too long".to_owned(), |line| String::from_utf8_lossy(&line).into()));
                }
                assert!(splitter.buffered() <= 9);
            }
            lines.extend(splitter.finish().map(|line| String::from_utf8(line).unwrap()));
            assert_eq!(lines, ["one", "12345678", "too long", "too long", "two", "last"], "chunks of {size}");
        }
    }
}
