//! Our ends of the pipes and sockets to bots.

use std::{
    io::{self, Read, Write},
    net::TcpStream,
    os::windows::io::AsRawSocket,
    process::Command,
    time::Instant,
};

use windows_sys::Win32::Networking::WinSock::{POLLRDNORM, POLLWRNORM, SOCKET, WSAPOLLFD, WSAPoll};

use super::pipe::Pipe;

/// One end of a pipe or a socket of our own. Reading and writing never wait.
pub(crate) enum NonBlocking {
    Pipe(Pipe),
    Socket(TcpStream),
}

impl NonBlocking {
    /// The ends to read the command's output from and to write its input to. Drop the command once it has started.
    pub(crate) fn of_command(command: &mut Command) -> io::Result<(Self, Self)> {
        let ((incoming, output), (outgoing, input)) = (Pipe::new()?, Pipe::new()?);
        command.stdin(input).stdout(output);
        Ok((Self::Pipe(incoming), Self::Pipe(outgoing)))
    }

    /// The ends to read from and to write to.
    pub(crate) fn of_socket(socket: TcpStream) -> io::Result<(Self, Self)> {
        let end = |socket: TcpStream| socket.set_nonblocking(true).map(|()| Self::Socket(socket));
        Ok((end(socket.try_clone()?)?, end(socket)?))
    }

    /// `None` if nothing has arrived, and 0 at the end.
    pub(crate) fn read(&mut self, buffer: &mut [u8]) -> io::Result<Option<usize>> {
        match self {
            Self::Pipe(pipe) => pipe.read(buffer),
            Self::Socket(socket) => unless_too_early(socket.read(buffer)),
        }
    }

    /// `None` if there is no room. The next call must then bring the same bytes.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<Option<usize>> {
        match self {
            Self::Pipe(pipe) => pipe.write(bytes),
            Self::Socket(socket) => unless_too_early(socket.write(bytes)),
        }
    }

    /// Says whether there is something to read, if only the end, by the deadline.
    pub(crate) fn wait_for_input(&mut self, deadline: Instant) -> bool {
        match self {
            Self::Pipe(pipe) => pipe.wait_for_input(milliseconds_until(deadline)),
            Self::Socket(socket) => is_ready(socket, POLLRDNORM, deadline),
        }
    }

    pub(crate) fn wait_for_room(&mut self, deadline: Instant) {
        match self {
            Self::Pipe(pipe) => pipe.wait(milliseconds_until(deadline)),
            Self::Socket(socket) => is_ready(socket, POLLWRNORM, deadline),
        };
    }
}

fn unless_too_early(transfer: io::Result<usize>) -> io::Result<Option<usize>> {
    match transfer {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Rounded up, or the last millisecond would be spent spinning.
fn milliseconds_until(deadline: Instant) -> u32 {
    deadline.saturating_duration_since(Instant::now()).as_micros().div_ceil(1000).min(i32::MAX as u128) as u32
}

fn is_ready(socket: &TcpStream, events: i16, deadline: Instant) -> bool {
    let mut wish = WSAPOLLFD { fd: socket.as_raw_socket() as SOCKET, events, revents: 0 };
    // SAFETY: it is given one struct, with an open socket.
    unsafe { WSAPoll(&mut wish, 1, milliseconds_until(deadline) as i32) == 1 }
}
