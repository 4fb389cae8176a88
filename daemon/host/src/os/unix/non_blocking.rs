//! Our ends of the pipes and sockets to bots.

use std::{
    fs::File,
    io::{self, Read, Write},
    net::TcpStream,
    os::fd::OwnedFd,
    process::Command,
    time::Instant,
};

use rustix::event::{PollFlags, Timespec};

use super::stream::{is_ready, unless_too_early};

/// One end of a pipe or a socket of our own. Reading and writing never wait.
pub(crate) struct NonBlocking(File);

impl NonBlocking {
    /// The ends to read the command's output from and to write its input to. Drop the command once it has started.
    pub(crate) fn of_command(command: &mut Command) -> io::Result<(Self, Self)> {
        let ((incoming, output), (input, outgoing)) = (io::pipe()?, io::pipe()?);
        command.stdin(input).stdout(output);
        Ok((Self::new(incoming)?, Self::new(outgoing)?))
    }

    /// The ends to read from and to write to.
    pub(crate) fn of_socket(socket: TcpStream) -> io::Result<(Self, Self)> {
        Ok((Self::new(socket.try_clone()?)?, Self::new(socket)?))
    }

    fn new(end: impl Into<OwnedFd>) -> io::Result<Self> {
        let end = end.into();
        rustix::io::ioctl_fionbio(&end, true)?;
        Ok(Self(end.into()))
    }

    /// `None` if nothing has arrived, and 0 at the end.
    pub(crate) fn read(&mut self, buffer: &mut [u8]) -> io::Result<Option<usize>> {
        unless_too_early(self.0.read(buffer))
    }

    /// `None` if there is no room. The next call must then bring the same bytes.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<Option<usize>> {
        unless_too_early(self.0.write(bytes))
    }

    /// Says whether there is something to read, if only the end, by the deadline.
    pub(crate) fn wait_for_input(&mut self, deadline: Instant) -> bool {
        is_ready(&self.0, PollFlags::IN, time_until(deadline))
    }

    pub(crate) fn wait_for_room(&mut self, deadline: Instant) {
        is_ready(&self.0, PollFlags::OUT, time_until(deadline));
    }
}

fn time_until(deadline: Instant) -> Option<Timespec> {
    Timespec::try_from(deadline.saturating_duration_since(Instant::now())).ok()
}
