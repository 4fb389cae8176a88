//! Connections over TCP.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use spielwerk_service::daemon::Daemon;
use tokio::{
    net::{TcpListener, TcpSocket},
    time::sleep,
};

use super::network;

/// Serves until SIGINT or SIGTERM.
pub(crate) fn serve(daemon: &Arc<Daemon>, address: SocketAddr) -> io::Result<()> {
    network::serve(daemon, async |door| {
        let listener = listen(address)?;
        eprintln!("listening on {}", listener.local_addr()?);
        loop {
            match listener.accept().await {
                Ok((stream, _)) => {
                    let _best_effort = stream.set_nodelay(true);
                    let (input, output) = stream.into_split();
                    door.admit(input, output);
                }
                Err(error) => {
                    eprintln!("cannot accept a connection: {error}");
                    sleep(Duration::from_millis(100)).await;
                }
            }
        }
    })
}

pub(crate) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows it would let a second daemon take a port that is in use.
    socket.set_reuseaddr(!cfg!(windows))?;
    socket.bind(address)?;
    socket.listen(4096)
}
