//! Standard input and output.

use std::{
    fs::File,
    io::{self, Read, Write},
    os::fd::{AsFd, OwnedFd},
};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// One end of a pipe, a terminal or a file. It blocks even if its other users have made it non-blocking.
pub struct Stream(File);

impl Stream {
    fn new(end: impl Into<OwnedFd>) -> Self {
        Self(end.into().into())
    }

    /// Standard input and output, unbuffered.
    pub fn standard() -> io::Result<(Self, Self)> {
        Ok((
            Self::new(io::stdin().as_fd().try_clone_to_owned()?),
            Self::new(io::stdout().as_fd().try_clone_to_owned()?),
        ))
    }

    /// Standard input and output for this caller alone: whatever else in the process reads finds nothing, and what it
    /// prints goes to standard error.
    pub(crate) fn take_standard() -> io::Result<(Self, Self)> {
        let streams = Self::standard()?;
        rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
        rustix::stdio::dup2_stdout(io::stderr())?;
        Ok(streams)
    }

    /// Whether a read would return at once.
    pub(crate) fn has_input(&self) -> bool {
        is_ready(&self.0, PollFlags::IN, Some(Timespec::default()))
    }

    /// Writes what can be written without waiting, which may be nothing.
    pub fn write_now(&self, bytes: &[u8]) -> usize {
        // A pipe that is ready takes this much at once; with more, the write could block.
        let ready =
            bytes.len() <= rustix::pipe::PIPE_BUF && is_ready(&self.0, PollFlags::OUT, Some(Timespec::default()));
        if ready { (&self.0).write(bytes).unwrap_or(0) } else { 0 }
    }

    fn patiently(&self, flags: PollFlags, mut transfer: impl FnMut(&File) -> io::Result<usize>) -> io::Result<usize> {
        loop {
            if let Some(count) = unless_too_early(transfer(&self.0))? {
                return Ok(count);
            }
            is_ready(&self.0, flags, None);
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.patiently(PollFlags::IN, |mut file| file.read(buffer))
    }
}

impl Write for &Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.patiently(PollFlags::OUT, |mut file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn unless_too_early(transfer: io::Result<usize>) -> io::Result<Option<usize>> {
    match transfer {
        Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => Ok(None),
        outcome => outcome.map(Some),
    }
}

pub(super) fn is_ready(end: &File, flags: PollFlags, timeout: Option<Timespec>) -> bool {
    poll(&mut [PollFd::new(end, flags)], timeout.as_ref()) == Ok(1)
}
