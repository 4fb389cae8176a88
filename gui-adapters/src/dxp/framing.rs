//! A stream of DXP's messages as one of lines.

use std::io::{self, Read, Write};

use super::message::swap_terminators;

pub(super) struct Lines<S>(pub(super) S);

impl<S: Read> Read for Lines<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| swap_terminators(&mut buffer[..count]))
    }
}

impl<S: Write> Write for Lines<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut bytes = bytes.to_vec();
        swap_terminators(&mut bytes);
        self.0.write(&bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
