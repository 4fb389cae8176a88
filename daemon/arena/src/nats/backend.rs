//! The coordinator's end of the queue.

use std::{
    collections::{BTreeMap, HashSet},
    convert::Infallible,
    sync::{Arc, mpsc},
    time::Duration,
};

use anyhow::{Result, anyhow};
use async_nats::jetstream::{Context, consumer::PullConsumer, stream::Stream};
use spielwerk_protocol::{Error, ErrorCode};
use tokio::{
    sync::watch,
    task::JoinHandle,
    time::{Instant, sleep, timeout},
};
use tokio_stream::StreamExt;

use super::{
    messages::{Answer, Job, Parts},
    queue::{BEAT, JOBS, Queue, RESULTS, SILENCE, WORKERS, consumer, publish, stream},
};
use crate::{
    backend::Backend,
    build::digest,
    plan::{Fixture, Plan},
    results::PairResult,
};

const LEAST_LOOKAHEAD: u64 = 64;

/// The pairs that have been submitted and have no result yet.
type Outstanding = watch::Sender<BTreeMap<u64, Fixture>>;

/// The plan that a pair is played under. It may be forgotten once the pair has its result.
type PlanOf = Arc<dyn Fn(&Fixture) -> Option<Arc<Plan>> + Send + Sync>;

pub struct NatsBackend {
    queue: Queue,
    run: String,
    lookahead: u64,
    outstanding: Outstanding,
    answers: mpsc::Receiver<Answer>,
    pump: JoinHandle<()>,
    plan: Arc<Plan>,
    warned: HashSet<String>,
    warnings: Vec<String>,
}

impl NatsBackend {
    /// `workers` is how many games are expected to run at once.
    pub fn connect(servers: &str, plan: &Arc<Plan>, workers: usize) -> Result<Self, Error> {
        let only = plan.clone();
        Self::with_plans(servers, plan, workers, Arc::new(move |_| Some(only.clone())))
    }

    /// The same for pairs that each have a plan of their own, which is `plan` with other bots.
    pub(crate) fn with_plans(servers: &str, plan: &Arc<Plan>, workers: usize, plan_of: PlanOf) -> Result<Self, Error> {
        let (queue, run) = (Queue::connect(servers)?, digest(serde_json::json!(**plan).to_string().as_bytes()));
        let (outstanding, (sender, answers)) = (Outstanding::default(), mpsc::channel());
        let pump = Pump {
            jetstream: queue.jetstream.clone(),
            run: run.clone(),
            plan_of,
            outstanding: outstanding.clone(),
            answers: sender,
        };
        let (pump, lookahead) = (queue.runtime.spawn(pump.run()), LEAST_LOOKAHEAD.max(4 * workers as u64));
        Ok(Self {
            queue,
            run,
            lookahead,
            outstanding,
            answers,
            pump,
            plan: plan.clone(),
            warned: HashSet::new(),
            warnings: Vec::new(),
        })
    }
}

impl Backend for NatsBackend {
    fn lookahead(&self) -> u64 {
        self.lookahead
    }

    fn submit(&mut self, fixture: Fixture) -> Result<(), Error> {
        self.outstanding.send_modify(|outstanding| drop(outstanding.insert(fixture.pair, fixture)));
        Ok(())
    }

    fn receive(&mut self, patience: Duration) -> Result<Option<PairResult>, Error> {
        match self.answers.recv_timeout(patience) {
            Ok(Answer::Played(result)) => match result.verify(&self.plan) {
                Ok(()) => Ok(Some(*result)),
                Err(fault) => Err(Error::new(ErrorCode::Internal, format!("a worker's result is wrong: {fault}"))),
            },
            Ok(Answer::Failed(cause)) => Err(Error::new(ErrorCode::Internal, cause)),
            Ok(Answer::Declined(cause)) => {
                self.warnings.extend(self.warned.insert(cause.clone()).then_some(cause));
                Ok(None)
            }
            Err(mpsc::RecvTimeoutError::Timeout) => Ok(None),
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                Err(Error::new(ErrorCode::Internal, "the connection to the queue has failed"))
            }
        }
    }

    fn warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }
}

impl Drop for NatsBackend {
    /// Withdraws the jobs that are left, so that the workers do not play for nobody.
    fn drop(&mut self) {
        self.pump.abort();
        let (jetstream, run) = (&self.queue.jetstream, &self.run);
        let tidy = async {
            stream(jetstream, JOBS).await?.purge().filter(format!("{}.{run}.*", JOBS.1)).await?;
            let results = stream(jetstream, RESULTS).await?;
            results.delete_consumer(run).await?;
            results.purge().filter(format!("{}.{run}", RESULTS.1)).await?;
            anyhow::Ok(())
        };
        let _best_effort = self.queue.runtime.block_on(async { timeout(BEAT, tidy).await });
    }
}

/// Keeps the queue holding exactly the outstanding pairs, and fetches the answers.
struct Pump {
    jetstream: Context,
    run: String,
    plan_of: PlanOf,
    outstanding: Outstanding,
    answers: mpsc::Sender<Answer>,
}

impl Pump {
    async fn run(self) {
        loop {
            let Err(error) = self.session().await;
            let _nobody_listens =
                self.answers.send(Answer::Declined(format!("the queue has failed, and is tried again: {error}")));
            sleep(BEAT).await;
        }
    }

    /// Begins by replacing whatever an earlier session has left.
    async fn session(&self) -> Result<Infallible> {
        let jobs = stream(&self.jetstream, JOBS).await?;
        let results = stream(&self.jetstream, RESULTS).await?;
        let results = consumer(&results, &self.run, format!("{}.{}", RESULTS.1, self.run)).await?;
        jobs.purge().filter(self.subject("*")).await?;
        tokio::select! {
            failure = self.publish_jobs() => failure,
            failure = self.fetch_answers(&jobs, &results) => failure,
        }
    }

    fn subject(&self, pair: impl std::fmt::Display) -> String {
        format!("{}.{}.{pair}", JOBS.1, self.run)
    }

    async fn publish_jobs(&self) -> Result<Infallible> {
        let (mut changes, mut next) = (self.outstanding.subscribe(), 0);
        loop {
            let due = changes.borrow_and_update().range(next..).next().map(|(_, fixture)| fixture.clone());
            let Some(fixture) = due else {
                changes.changed().await?;
                continue;
            };
            next = fixture.pair + 1;
            let Some(plan) = (self.plan_of)(&fixture) else { continue };
            let (subject, release) = (self.subject(fixture.pair), env!("CARGO_PKG_VERSION").to_owned());
            let job = Job { run: self.run.clone(), release, plan: (*plan).clone(), fixture };
            publish(&self.jetstream, subject, serde_json::to_vec(&job)?).await?;
        }
    }

    async fn fetch_answers(&self, jobs: &Stream, results: &PullConsumer) -> Result<Infallible> {
        let (mut oldest, mut since, mut parts) = (None, Instant::now(), Parts::default());
        loop {
            let mut batch = results.batch().max_messages(256).expires(BEAT).messages().await?;
            while let Some(message) = timeout(SILENCE, batch.next()).await? {
                let message = message.map_err(|error| anyhow!(error))?;
                let unreadable = |error| Some(Answer::Declined(format!("a worker's answer cannot be read: {error}")));
                if let Some(answer) = parts.add(&message.payload).unwrap_or_else(unreadable) {
                    if let Answer::Played(result) = &answer {
                        self.outstanding.send_modify(|outstanding| drop(outstanding.remove(&result.pair)));
                    }
                    self.answers.send(answer)?;
                }
                message.ack().await.map_err(|error| anyhow!(error))?;
            }
            // The server syncs to disk rarely, so it may have lost the job that everything waits for.
            let waited_for = self.outstanding.borrow().keys().next().copied();
            if waited_for != oldest {
                (oldest, since) = (waited_for, Instant::now());
            } else if let Some(pair) = oldest.filter(|_| since.elapsed() >= SILENCE) {
                jobs.get_last_raw_message_by_subject(&self.subject(pair)).await?;
                if jobs.consumer_info(WORKERS).await.map_or(true, |info| info.num_ack_pending == 0) {
                    self.answers.send(Answer::Declined(
                        "no worker is playing; start `spielwerk worker --nats URL`".to_owned(),
                    ))?;
                }
                since = Instant::now();
            }
        }
    }
}
