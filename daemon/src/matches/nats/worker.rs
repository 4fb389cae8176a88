//! The workers' end of the queue.

use std::{sync::Arc, thread};

use anyhow::{Result, anyhow};
use async_nats::jetstream::{AckKind, Message};
use spielwerk_arena as arena;
use spielwerk_arena::{Entrant, Referee};
use spielwerk_engine::Control;
use tokio::time::{sleep, timeout};
use tokio_stream::StreamExt;

use super::{Answer, BEAT, JOBS, Job, Queue, RESULTS, SILENCE, consumer, publish, stream};
use crate::{
    bots::Bots,
    complaint::printable,
    matches::{MAX_BOTS, MatchHost, Seat, Source, Spec},
};

/// The consumer that all workers share.
pub(super) const WORKERS: &str = "workers";

/// It runs the built-in bots and those of its own command line. A plan only ever picks among these by name.
pub(crate) struct Worker {
    queue: Queue,
    bots: Bots,
    allowed: Vec<Spec>,
    control: Arc<Control>,
}

/// One thread's last match, and its referee or the reason why it has none.
type Engagement = Option<(String, Result<Referee, String>)>;

impl Worker {
    pub(crate) fn connect(url: &str, bots: Bots, allowed: Vec<Spec>, control: Arc<Control>) -> Result<Self> {
        Ok(Self { queue: Queue::connect(url)?, bots, allowed, control })
    }

    /// Plays until the control is stopped.
    pub(crate) fn run(&self, concurrency: usize) {
        thread::scope(|scope| (0..concurrency).for_each(|_| drop(scope.spawn(|| self.work()))));
    }

    fn work(&self) {
        let mut engagement = None;
        while !self.control.is_stopped() {
            if let Err(error) = self.serve(&mut engagement) {
                eprintln!("warning: the queue has failed, and is tried again: {error}");
                thread::sleep(BEAT);
            }
        }
    }

    fn serve(&self, engagement: &mut Engagement) -> Result<()> {
        let Queue { runtime, jetstream } = &self.queue;
        let jobs =
            runtime.block_on(async { consumer(&stream(jetstream, JOBS).await?, WORKERS, String::new()).await })?;
        while !self.control.is_stopped() {
            let fetch = async {
                anyhow::Ok(timeout(SILENCE, jobs.batch().max_messages(1).expires(BEAT).messages().await?.next()).await?)
            };
            let Some(message) = runtime.block_on(fetch)? else { return Ok(()) };
            self.handle(&message.map_err(|error| anyhow!(error))?, engagement)?;
        }
        Ok(())
    }

    fn handle(&self, message: &Message, engagement: &mut Engagement) -> Result<()> {
        let Queue { runtime, jetstream } = &self.queue;
        let acknowledge = |kind| runtime.block_on(message.ack_with(kind)).map_err(|error| anyhow!(error));
        let job = serde_json::from_slice::<Job>(&message.payload).ok();
        let Some(job) = job.filter(|job| job.run.bytes().all(|byte| byte.is_ascii_hexdigit())) else {
            eprintln!("warning: a job on {} cannot be read, and is dropped", printable(&message.subject));
            return acknowledge(AckKind::Term);
        };
        let held = message.clone();
        let keep_alive = runtime.spawn(async move {
            loop {
                sleep(SILENCE / 4).await;
                let _retried_next_time = held.ack_with(AckKind::Progress).await;
            }
        });
        let answer = self.play(&job, engagement);
        keep_alive.abort();
        let Some(answer) = answer else { return acknowledge(AckKind::Nak(None)) };
        runtime.block_on(publish(jetstream, format!("{}.{}", RESULTS.1, job.run), &answer))?;
        if matches!(answer, Answer::Declined(_)) {
            // Else it would spin through all of that match's jobs.
            thread::sleep(BEAT / 10);
            return acknowledge(AckKind::Nak(Some(BEAT)));
        }
        acknowledge(AckKind::Ack)
    }

    /// `None` if it was interrupted.
    fn play(&self, job: &Job, engagement: &mut Engagement) -> Option<Answer> {
        engagement.take_if(|(run, _)| *run != job.run);
        let (_, referee) = engagement.get_or_insert_with(|| {
            let referee =
                self.engage(job).inspect_err(|cause| eprintln!("warning: declining a match: {}", printable(cause)));
            (job.run.clone(), referee)
        });
        let declined =
            |cause: &dyn std::fmt::Display| Some(Answer::Declined(format!("a worker has declined the match: {cause}")));
        match referee.as_mut().map(|referee| referee.play(&job.fixture)) {
            Err(cause) => declined(cause),
            Ok(Err(error @ arena::Error::NeverStarted(_))) => declined(&error),
            Ok(Err(error)) => Some(Answer::Failed(error.to_string())),
            Ok(Ok(result)) => result.map(Answer::Played),
        }
    }

    fn engage(&self, Job { release, plan, .. }: &Job) -> Result<Referee, String> {
        if release != env!("CARGO_PKG_VERSION") {
            return Err(format!("it has release {}, and the match {release}", env!("CARGO_PKG_VERSION")));
        }
        if !(2..=MAX_BOTS).contains(&plan.bots.len()) {
            return Err(format!("a match has 2 to {MAX_BOTS} bots"));
        }
        let seats = plan.bots.iter().map(|entrant| self.seat(entrant, &plan.game)).collect::<Result<_, _>>()?;
        let plan = Arc::new(plan.clone());
        let host =
            MatchHost::new(plan.clone(), seats, &self.bots, self.control.clone()).map_err(|error| error.to_string())?;
        Ok(Referee::new(plan, Arc::new(host)))
    }

    fn seat(&self, Entrant { name, source, options, build, .. }: &Entrant, game: &str) -> Result<Seat, String> {
        let is_built_in = self.bots.built_in_names().contains(&source.as_str());
        let is_called = |spec: &&Spec| spec.name.clone().unwrap_or_else(|| spec.source.short_name()) == *name;
        let spec = if is_built_in {
            Spec::new(Source::Named(source.clone()), options.clone()).map_err(|error| error.to_string())?
        } else {
            self.allowed
                .iter()
                .find(is_called)
                .cloned()
                .ok_or_else(|| format!("no --bot of its own is named `{name}`"))?
        };
        let seat = Seat::new(name.clone(), spec, &self.bots, game).map_err(|error| error.to_string())?;
        match () {
            () if seat.spec.options != *options => Err(format!("its bot `{name}` has other options")),
            () if !is_built_in && seat.build() != *build => Err(format!("its bot `{name}` is another build")),
            () => Ok(seat),
        }
    }
}
