//! Keeping the site up to date, on a thread of its own so that no game waits for it.

use std::{
    path::Path,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use spielwerk_protocol::Error;

use super::{site::Site, store::Season};

const INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct Publisher {
    /// Dropping it asks for the last refresh.
    running: Sender<()>,
    pub(super) warnings: Receiver<String>,
    thread: JoinHandle<Result<(), Error>>,
}

impl Publisher {
    pub(super) fn start(out: &Path) -> Result<Self, Error> {
        let (mut site, season) = (Site::new(out)?, Season::open(out)?);
        let ((running, ended), (warn, warnings)) = (mpsc::channel(), mpsc::channel());
        let mut shown = None;
        // Gives the pause until the next one.
        let mut refresh = move || -> Result<Duration, Error> {
            let (began, revision) = (Instant::now(), season.revision()?);
            if shown.replace(revision) != Some(revision) {
                site.refresh(&season)?.into_iter().for_each(|warning| drop(warn.send(warning)));
            }
            Ok((10 * began.elapsed()).clamp(INTERVAL, 30 * INTERVAL))
        };
        // Whoever is told the site's address must find a page there, which then keeps itself fresh.
        let mut pause = refresh()?;
        let thread = thread::spawn(move || {
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                pause = refresh()?;
            }
            refresh().map(drop)
        });
        Ok(Self { running, warnings, thread })
    }

    /// Then [`finish`](Self::finish) has the error.
    pub(super) fn has_failed(&self) -> bool {
        self.thread.is_finished()
    }

    pub(super) fn finish(self, warn: &mut dyn FnMut(&str)) -> Result<(), Error> {
        drop(self.running);
        self.warnings.iter().for_each(|warning| warn(&warning));
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
