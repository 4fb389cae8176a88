//! Connections that others can reach, over any asynchronous byte stream. The token rule and the caps hold for each.

use std::{
    future::poll_fn,
    io,
    pin::Pin,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Context, Poll, Waker},
    time::Duration,
};

use spielwerk_host::os;
use spielwerk_protocol::ErrorCode;
use spielwerk_service::{
    connection::{Connection, Flow, Peer, Replies, Step},
    daemon::{Daemon, READ_BYTES},
};
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite},
    sync::watch,
    task::{JoinHandle, block_in_place},
    time::{Instant, sleep, sleep_until, timeout},
};

/// How long a connection may hold its place without sending the token.
const TOKEN_DEADLINE: Duration = Duration::from_secs(10);
/// How long peers get to read their last replies.
const FAREWELL: Duration = Duration::from_secs(2);
const TIDYING_PAUSE: Duration = Duration::from_secs(10);

pub(crate) trait Input: AsyncRead + Unpin + Send + 'static {}
impl<T: AsyncRead + Unpin + Send + 'static> Input for T {}

/// It must not buffer.
pub(crate) trait Output: AsyncWrite + Unpin + Send + 'static {}
impl<T: AsyncWrite + Unpin + Send + 'static> Output for T {}

/// Where a transport hands in its streams.
pub(crate) struct Door {
    pub(crate) daemon: Arc<Daemon>,
    shutdown: watch::Sender<()>,
}

impl Door {
    pub(crate) fn admit(&self, input: impl Input, output: impl Output) -> JoinHandle<()> {
        tokio::spawn(converse(self.daemon.clone(), input, output, self.shutdown.subscribe()))
    }
}

/// Runs a transport until SIGINT or SIGTERM, and then stops every job and writes its result.
pub(crate) fn serve(daemon: &Arc<Daemon>, transport: impl AsyncFnOnce(Door) -> io::Result<()>) -> io::Result<()> {
    os::allow_many_files();
    os::hoard_less_memory();
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    let runtime = builder.max_blocking_threads(daemon.caps.max_connections as usize + 1).enable_all().build()?;
    let outcome = runtime.block_on(async {
        let (shutdown, termination) = (watch::Sender::new(()), os::termination()?);
        tokio::select! {
            () = termination => {}
            () = tidy_up() => {}
            outcome = transport(Door { daemon: daemon.clone(), shutdown: shutdown.clone() }) => outcome?,
        }
        shutdown.send_replace(());
        let _patience = timeout(FAREWELL, shutdown.closed()).await;
        Ok(())
    });
    runtime.shutdown_background();
    outcome
}

async fn tidy_up() {
    loop {
        sleep(TIDYING_PAUSE).await;
        os::return_free_memory();
    }
}

async fn converse(daemon: Arc<Daemon>, mut input: impl Input, output: impl Output, mut shutdown: watch::Receiver<()>) {
    let output = Arc::new(Mutex::new(output));
    let shortcut = Arc::downgrade(&output);
    let write_now = move |bytes: &[u8]| shortcut.upgrade().and_then(|output| try_write(&output, bytes)).unwrap_or(0);
    let (connection, replies) = Connection::open(&daemon, Peer::Network, Box::new(write_now));
    let replies = Arc::new(replies);
    // A task of its own, so that a slow command does not hold up a job's replies.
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
async fn read_requests(mut connection: Connection, input: &mut impl Input) -> bool {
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

async fn write_replies(replies: Arc<Replies>, output: Arc<Mutex<impl Output>>) {
    loop {
        match replies.next_step() {
            Step::Write(bytes) if write_all(&output, &bytes).await.is_err() => return replies.abandon(),
            Step::Write(_) => {}
            Step::Wait(work, Some(limit)) => drop(timeout(limit, work).await),
            Step::Wait(work, None) => work.await,
            Step::Finish => return drop(poll_fn(|cx| Pin::new(&mut *lock(&output)).poll_shutdown(cx)).await),
        }
    }
}

/// The outbox calls it only while the writer has nothing in flight, so it displaces no waker.
fn try_write(output: &Mutex<impl Output>, bytes: &[u8]) -> Option<usize> {
    match Pin::new(&mut *lock(output)).poll_write(&mut Context::from_waker(Waker::noop()), bytes) {
        Poll::Ready(written) => written.ok(),
        Poll::Pending => None,
    }
}

async fn write_all(output: &Mutex<impl Output>, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        let written = poll_fn(|cx| Pin::new(&mut *lock(output)).poll_write(cx, bytes)).await?;
        bytes = &bytes[written..];
    }
    Ok(())
}

fn lock<T>(output: &Mutex<T>) -> MutexGuard<'_, T> {
    output.lock().unwrap_or_else(PoisonError::into_inner)
}
