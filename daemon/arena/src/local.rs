//! Pairs played on this machine's threads.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use crate::{Error, Fixture, Host, PairResult, Plan, Referee, Venue};

/// Dropping it interrupts the games and waits until every player is gone.
pub struct LocalVenue {
    host: Arc<dyn Host>,
    fixtures: Option<Sender<Fixture>>,
    results: Receiver<Result<PairResult, Error>>,
    threads: Vec<JoinHandle<()>>,
}

impl LocalVenue {
    pub fn new(plan: &Arc<Plan>, host: Arc<dyn Host>, concurrency: usize) -> Result<Self, Error> {
        let ((fixtures, waiting), (finished, results)) = (mpsc::channel::<Fixture>(), mpsc::channel());
        let waiting = Arc::new(Mutex::new(waiting));
        let mut venue = Self { host, fixtures: Some(fixtures), results, threads: Vec::new() };
        for _ in 0..concurrency {
            let (mut referee, waiting, finished) =
                (Referee::new(plan.clone(), venue.host.clone()), waiting.clone(), finished.clone());
            let next = move || waiting.lock().ok()?.recv().ok();
            let work = move || {
                while let Some(outcome) = next().and_then(|fixture| referee.play(&fixture).transpose()) {
                    let _nobody_listens = finished.send(outcome);
                }
            };
            let thread = thread::Builder::new().name("referee".into()).spawn(work);
            venue.threads.push(thread.map_err(|error| Error::Failed(format!("cannot start a thread: {error}")))?);
        }
        Ok(venue)
    }
}

impl Venue for LocalVenue {
    fn lookahead(&self) -> u64 {
        16 * self.threads.len() as u64
    }

    fn submit(&mut self, fixture: Fixture) -> Result<(), Error> {
        let sent = self.fixtures.as_ref().and_then(|fixtures| fixtures.send(fixture).ok());
        sent.ok_or_else(|| Error::Failed("every referee has stopped".to_owned()))
    }

    fn receive(&mut self, patience: Duration) -> Result<Option<PairResult>, Error> {
        self.results.recv_timeout(patience).ok().transpose()
    }
}

impl Drop for LocalVenue {
    fn drop(&mut self) {
        self.host.interrupt();
        self.fixtures = None;
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
