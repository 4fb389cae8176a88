//! Everything that is specific to Unix.

use std::{
    fs::File,
    io::{self, Read, Write},
    os::fd::{AsFd, OwnedFd},
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    process::{Resource, Rlimit, getrlimit, setrlimit},
};
use tokio::signal::unix::{SignalKind, signal};

/// One end of a pipe, a terminal or a file. It blocks even if its other users have made it non-blocking.
pub(crate) struct Stream(File);

impl Stream {
    pub(crate) fn new(end: impl Into<OwnedFd>) -> Self {
        Self(end.into().into())
    }

    /// Standard input and output, unbuffered.
    pub(crate) fn standard() -> io::Result<(Self, Self)> {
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
        self.is_ready(PollFlags::IN, Some(&Timespec::default()))
    }

    /// Writes what can be written without waiting, which may be nothing.
    pub(crate) fn write_now(&self, bytes: &[u8]) -> usize {
        // A pipe that is ready takes this much at once; with more, the write could block.
        let ready = bytes.len() <= rustix::pipe::PIPE_BUF && self.is_ready(PollFlags::OUT, Some(&Timespec::default()));
        if ready { (&self.0).write(bytes).unwrap_or(0) } else { 0 }
    }

    fn is_ready(&self, flags: PollFlags, timeout: Option<&Timespec>) -> bool {
        poll(&mut [PollFd::new(&self.0, flags)], timeout) == Ok(1)
    }

    fn patiently(&self, flags: PollFlags, mut transfer: impl FnMut(&File) -> io::Result<usize>) -> io::Result<usize> {
        loop {
            match transfer(&self.0) {
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
                    self.is_ready(flags, None);
                }
                outcome => return outcome,
            }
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

/// Listens for SIGINT and SIGTERM from now on; the future ends at the first.
pub(crate) fn termination() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Asks for as many open files as the system allows, since the usual 1024 are fewer than the cap on connections.
pub(crate) fn allow_many_files() {
    let most = getrlimit(Resource::Nofile).maximum;
    let _best_effort = setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most });
}
