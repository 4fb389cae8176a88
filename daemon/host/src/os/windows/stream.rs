//! Standard input and output.

use std::{
    fs::File,
    io::{self, IsTerminal, Read, Write},
    os::windows::io::{AsHandle, AsRawHandle, IntoRawHandle},
    ptr::null_mut,
};

use windows_sys::Win32::System::{
    Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle},
    Pipes::PeekNamedPipe,
};

use super::checked;

/// One end of a pipe, a console or a file.
pub struct Stream(File);

impl Stream {
    /// Standard input and output, unbuffered.
    pub fn standard() -> io::Result<(Self, Self)> {
        Ok((Self(duplicate(io::stdin())?), Self(duplicate(io::stdout())?)))
    }

    /// Standard input and output for this caller alone: whatever else in the process reads finds nothing, and what it
    /// prints goes to standard error.
    pub(crate) fn take_standard() -> io::Result<(Self, Self)> {
        let (streams, nothing) = (Self::standard()?, File::open("NUL")?);
        let errors = duplicate(io::stderr()).or_else(|_| File::create("NUL"))?;
        for (descriptor, role, file) in [(0, STD_INPUT_HANDLE, nothing), (1, STD_OUTPUT_HANDLE, errors)] {
            let handle = file.into_raw_handle();
            // SAFETY: the handle is never closed, and the streams have their own. The C runtime that is loaded has
            // noted the old handles, and must be told apart from the system, which any later runtime asks.
            unsafe {
                libc::dup2(libc::open_osfhandle(handle as isize, 0), descriptor);
                checked(SetStdHandle(role, handle))?;
            }
        }
        Ok(streams)
    }

    /// Whether a read would return at once. A console never says so.
    pub(crate) fn has_input(&self) -> bool {
        let mut count = 0;
        // SAFETY: without a buffer it only writes the count.
        let peeked =
            unsafe { PeekNamedPipe(self.0.as_raw_handle(), null_mut(), 0, null_mut(), &mut count, null_mut()) };
        checked(peeked).map_or_else(|_a_file_or_the_end| !self.0.is_terminal(), |()| count > 0)
    }

    /// Writes what can be written without waiting. That is nothing, since a pipe does not tell how much room it has.
    pub fn write_now(&self, _: &[u8]) -> usize {
        0
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for &Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn duplicate(stream: impl AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
