//! Ctrl-C during long work.

use std::{io, process, thread};

use spielwerk_host::os;

/// The first SIGINT or SIGTERM calls `stop`, and the second ends the process.
pub(super) fn on_interrupt(stop: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let first = runtime.block_on(async { os::termination() })?;
    let listen = async move {
        first.await;
        let second = os::termination();
        stop();
        if let Ok(second) = second {
            second.await;
        }
        process::exit(1)
    };
    thread::Builder::new().name("signals".into()).spawn(move || runtime.block_on(listen)).map(drop)
}
