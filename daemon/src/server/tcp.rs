//! Connections over TCP.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use spielwerk_protocol::ErrorCode;
use tokio::{
    io::AsyncReadExt,
    net::{
        TcpSocket, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    sync::watch,
    task::{JoinSet, block_in_place},
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{
    Daemon, READ_BYTES,
    connection::{Connection, Flow, Peer, Replies},
    outbox::Step,
};
use crate::os;

/// How long a connection may hold its place without sending the token.
const TOKEN_DEADLINE: Duration = Duration::from_secs(10);
/// How long peers get to read their last replies.
const FAREWELL: Duration = Duration::from_secs(2);

/// Serves until SIGINT or SIGTERM, and then stops every job and writes its result.
pub(crate) fn serve(daemon: &Arc<Daemon>, address: SocketAddr) -> io::Result<()> {
    os::allow_many_files();
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    let runtime = builder.max_blocking_threads(daemon.caps.max_connections as usize + 1).enable_all().build()?;
    let outcome = runtime.block_on(listen(daemon, address));
    runtime.shutdown_background();
    outcome
}

async fn listen(daemon: &Arc<Daemon>, address: SocketAddr) -> io::Result<()> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    let listener = socket.listen(4096)?;
    let mut termination = std::pin::pin!(os::termination()?);
    eprintln!("listening on {}", listener.local_addr()?);

    let (shutdown, _) = watch::channel(());
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            () = &mut termination => break,
            Some(_) = connections.join_next() => {}
            accepted = listener.accept() => match accepted {
                Ok((stream, _)) => drop(connections.spawn(converse(daemon.clone(), stream, shutdown.subscribe()))),
                Err(error) => {
                    eprintln!("cannot accept a connection: {error}");
                    sleep(Duration::from_millis(100)).await;
                }
            },
        }
    }
    drop((listener, shutdown));
    let _patience = timeout(FAREWELL, async { while connections.join_next().await.is_some() {} }).await;
    Ok(())
}

async fn converse(daemon: Arc<Daemon>, stream: TcpStream, mut shutdown: watch::Receiver<()>) {
    let _best_effort = stream.set_nodelay(true);
    let (mut input, output) = stream.into_split();
    let output = Arc::new(output);
    let shortcut = Arc::downgrade(&output);
    let write_now = move |bytes: &[u8]| shortcut.upgrade().and_then(|output| output.try_write(bytes).ok()).unwrap_or(0);
    let (connection, replies) = Connection::open(&daemon, Peer::Network, Box::new(write_now));
    let replies = Arc::new(replies);
    // A task of its own, so that a slow command does not hold up a job's replies. Its end shuts the socket for writing.
    let mut writer = tokio::spawn(write_replies(replies.clone(), output));

    let place = daemon.connections.take(1);
    let reading = async {
        let admitted = if place.is_some() {
            read_requests(connection, &mut input).await
        } else {
            let message = format!("the daemon has its limit of {} connections", daemon.caps.max_connections);
            connection.refuse(ErrorCode::Busy, &message);
            drop(connection);
            false
        };
        if admitted {
            std::future::pending().await
        }
    };
    let cut_short = tokio::select! {
        () = reading => true,
        _ = shutdown.changed() => true,
        _ = &mut writer => false,
    };
    if cut_short {
        replies.stop_jobs();
        if timeout(FAREWELL, &mut writer).await.is_err() {
            writer.abort();
            replies.abandon();
        }
    }
    drop(place);
    // Closing a socket with unread input resets it, and the peer would lose the replies that it has not read yet.
    let _patience = timeout(FAREWELL, tokio::io::copy(&mut input, &mut tokio::io::sink())).await;
}

/// Says whether the peer is there and entitled to have its jobs run to their end.
async fn read_requests(mut connection: Connection, input: &mut OwnedReadHalf) -> bool {
    let deadline = Instant::now() + TOKEN_DEADLINE;
    let mut buffer = Vec::with_capacity(READ_BYTES);
    loop {
        buffer.clear();
        let read = tokio::select! {
            biased;
            () = sleep_until(deadline), if !connection.is_authorized() => {
                connection.refuse(ErrorCode::Unauthorized, "no token was sent in time");
                return false;
            }
            read = input.read_buf(&mut buffer) => read,
        };
        match read {
            Ok(0) => {
                let authorized = connection.is_authorized();
                block_in_place(|| connection.end_input());
                return authorized;
            }
            Ok(_) => {}
            Err(_) => return false,
        }
        let mut bytes = &buffer[..];
        loop {
            match block_in_place(|| connection.receive(&mut bytes)) {
                Flow::Read => break,
                Flow::Wait(room) if connection.is_authorized() => room.await,
                Flow::Wait(_) => return false,
                Flow::Close => return true,
            }
        }
    }
}

async fn write_replies(replies: Arc<Replies>, output: Arc<OwnedWriteHalf>) {
    loop {
        match replies.outbox.next_step() {
            Step::Write(bytes) if write_all(&output, &bytes).await.is_err() => return replies.abandon(),
            Step::Write(_) => {}
            Step::Wait(work, Some(limit)) => drop(timeout(limit, work).await),
            Step::Wait(work, None) => work.await,
            Step::Finish => return,
        }
    }
}

async fn write_all(output: &OwnedWriteHalf, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        output.writable().await?;
        match output.try_write(bytes) {
            Ok(written) => bytes = &bytes[written..],
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
