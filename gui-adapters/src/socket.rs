//! The two ends of a connection that a peer has yet to make.

use std::{
    io::{self, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, OnceLock},
};

/// Empty until somebody has called, and `None` if the call could not be taken.
type Caller = Arc<OnceLock<Option<TcpStream>>>;

/// Serves the first caller. The ends wait for it when they are used, so that the daemon is watched meanwhile.
pub fn first_caller(listener: TcpListener) -> (impl Read + Send + 'static, impl Write + 'static) {
    let caller = Caller::default();
    (Incoming { listener: Some(listener), caller: caller.clone() }, Outgoing(caller))
}

fn socket(caller: &Caller) -> io::Result<&TcpStream> {
    caller.wait().as_ref().ok_or_else(|| io::ErrorKind::NotConnected.into())
}

struct Incoming {
    listener: Option<TcpListener>,
    caller: Caller,
}

impl Read for Incoming {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(listener) = self.listener.take() {
            let call = listener.accept().and_then(|(socket, _)| socket.set_nodelay(true).map(|()| socket));
            self.caller.get_or_init(|| call.ok());
        }
        socket(&self.caller)?.read(buffer)
    }
}

struct Outgoing(Caller);

impl Write for Outgoing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        socket(&self.0)?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
