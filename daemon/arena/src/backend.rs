//! Where pairs are played: on this machine's threads, unless a queue hands them to workers.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use spielwerk_engine::Control;
use spielwerk_protocol::{Error, ErrorCode};

use crate::{plan::Fixture, referee::Referee, results::PairResult};

pub trait Backend {
    /// How many pairs may be out beyond those counted. It bounds the memory, and the work that a crash loses.
    fn lookahead(&self) -> u64;

    fn submit(&mut self, fixture: Fixture) -> Result<(), Error>;

    /// Results come in any order, and may come twice.
    fn receive(&mut self, patience: Duration) -> Result<Option<PairResult>, Error>;

    /// What the user should hear of since the last call.
    fn warnings(&mut self) -> Vec<String> {
        Vec::new()
    }
}

/// Referees on threads of this process. Dropping it interrupts the games and waits until every bot is gone.
pub struct LocalBackend {
    control: Arc<Control>,
    fixtures: Option<Sender<Fixture>>,
    results: Receiver<Result<PairResult, Error>>,
    threads: Vec<JoinHandle<()>>,
}

impl LocalBackend {
    /// `referee` makes each thread's referee, which must obey the control that it is given.
    pub fn new(concurrency: usize, referee: impl Fn(Arc<Control>) -> Referee) -> Result<Self, Error> {
        Self::of_players(concurrency, |control| {
            let mut referee = referee(control);
            move |fixture: &Fixture| referee.play(fixture)
        })
    }

    /// The same with any function in place of [`Referee::play`], for pairs that share no plan.
    pub(crate) fn of_players<Play>(concurrency: usize, player: impl Fn(Arc<Control>) -> Play) -> Result<Self, Error>
    where
        Play: FnMut(&Fixture) -> Result<Option<PairResult>, Error> + Send + 'static,
    {
        let ((fixtures, waiting), (finished, results)) = (mpsc::channel::<Fixture>(), mpsc::channel());
        let waiting = Arc::new(Mutex::new(waiting));
        let mut backend = Self { control: Arc::default(), fixtures: Some(fixtures), results, threads: Vec::new() };
        for _ in 0..concurrency {
            let (mut play, waiting, finished) = (player(backend.control.clone()), waiting.clone(), finished.clone());
            let next = move || waiting.lock().ok()?.recv().ok();
            let work = move || {
                while let Some(outcome) = next().and_then(|fixture| play(&fixture).transpose()) {
                    let _nobody_listens = finished.send(outcome);
                }
            };
            let thread = thread::Builder::new().name("referee".into()).spawn(work);
            let thread = thread.map_err(|error| Error::new(ErrorCode::Busy, format!("cannot start a thread: {error}")));
            backend.threads.push(thread?);
        }
        Ok(backend)
    }
}

impl Backend for LocalBackend {
    fn lookahead(&self) -> u64 {
        16 * self.threads.len() as u64
    }

    fn submit(&mut self, fixture: Fixture) -> Result<(), Error> {
        let sent = self.fixtures.as_ref().and_then(|fixtures| fixtures.send(fixture).ok());
        sent.ok_or_else(|| Error::new(ErrorCode::Internal, "every referee has stopped"))
    }

    fn receive(&mut self, patience: Duration) -> Result<Option<PairResult>, Error> {
        self.results.recv_timeout(patience).ok().transpose()
    }
}

impl Drop for LocalBackend {
    fn drop(&mut self) {
        self.control.stop();
        self.fixtures = None;
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
