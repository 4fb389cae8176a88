//! The workers' end of the queue.

use std::{
    collections::HashSet,
    path::PathBuf,
    sync::{Arc, Mutex},
    thread,
};

use anyhow::{Result, anyhow};
use async_nats::jetstream::{AckKind, Message};
use spielwerk_engine::Control;
use spielwerk_games::{options::Settings, text::printable};
use spielwerk_protocol::{Error, ErrorCode};
use spielwerk_resources::{BotSpec, Location, Resources};
use tokio::time::{sleep, timeout};
use tokio_stream::StreamExt;

use super::{
    messages::{Answer, Job},
    queue::{BEAT, JOBS, Queue, RESULTS, SILENCE, WORKERS, consumer, publish, stream},
};
use crate::{build, plan::Plan, referee::Referee, request, roster};

/// A worker runs the built-in bots and those of its own command line. A plan only ever picks among these.
pub struct Worker {
    queue: Queue,
    resources: Resources,
    allowed: Vec<BotSpec>,
    /// A copy of a league's entries.
    pub entries: Option<PathBuf>,
    /// Whether entries may run unconfined, if the plan does not confine them.
    pub trusts_entries: bool,
    control: Arc<Control>,
    /// The causes for declining that have been printed.
    told: Mutex<HashSet<String>>,
}

/// One thread's last plan, and its referee or the reason why it has none.
type Engagement = Option<(Plan, Result<Referee, String>)>;

impl Worker {
    pub fn connect(
        servers: &str,
        resources: Resources,
        allowed: Vec<BotSpec>,
        control: Arc<Control>,
    ) -> Result<Self, Error> {
        Ok(Self {
            queue: Queue::connect(servers)?,
            resources,
            allowed,
            entries: None,
            trusts_entries: false,
            control,
            told: Mutex::default(),
        })
    }

    /// Plays until the control is stopped.
    pub fn run(&self, concurrency: usize) {
        let concurrency = if self.allowed.iter().any(|bot| bot.location.is_single()) { 1 } else { concurrency };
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
        let Some(job) = job.filter(Job::is_harmless) else {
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
        for part in answer.parts(jetstream.client().server_info().max_payload) {
            runtime.block_on(publish(jetstream, format!("{}.{}", RESULTS.1, job.run), part))?;
        }
        if matches!(answer, Answer::Declined(_)) {
            // Else it would spin through all of that match's jobs.
            thread::sleep(BEAT / 10);
            return acknowledge(AckKind::Nak(Some(BEAT)));
        }
        acknowledge(AckKind::Ack)
    }

    /// `None` if it was interrupted.
    fn play(&self, job: &Job, engagement: &mut Engagement) -> Option<Answer> {
        // An entry starts afresh for each pair, and may have arrived here since it was declined.
        let has_entries =
            self.entries.is_some() && job.plan.bots.iter().any(|bot| matches!(bot.location, Location::Entry(_)));
        engagement.take_if(|(plan, _)| *plan != job.plan || has_entries);
        let (_, referee) = engagement.get_or_insert_with(|| {
            let referee = self.engage(job).inspect_err(|cause| {
                if self.told.lock().is_ok_and(|mut told| told.insert(cause.clone())) {
                    eprintln!("warning: declining a match: {}", printable(cause));
                }
            });
            (job.plan.clone(), referee)
        });
        let declined =
            |cause: &dyn std::fmt::Display| Some(Answer::Declined(format!("a worker has declined the match: {cause}")));
        match referee.as_mut().map(|referee| referee.play(&job.fixture)) {
            Err(cause) => declined(cause),
            Ok(Err(error)) if error.code == ErrorCode::BotFailed => declined(&error),
            Ok(Err(error)) => Some(Answer::Failed(error.to_string())),
            Ok(Ok(result)) => result.map(|result| Answer::Played(result.into())),
        }
    }

    fn engage(&self, Job { release, plan, .. }: &Job) -> Result<Referee, String> {
        if release != env!("CARGO_PKG_VERSION") {
            return Err(format!("it has release {}, and the match {release}", env!("CARGO_PKG_VERSION")));
        }
        request::check_bot_count(plan.bots.len()).map_err(|error| error.message)?;
        let bots: Vec<BotSpec> = plan.bots.iter().map(|bot| self.own_bot(bot, &plan.game)).collect::<Result<_, _>>()?;
        let tables = self.resources.endgames().files(&plan.game);
        if tables != plan.tables && bots.iter().any(|bot| self.resources.is_built_in(bot)) {
            return Err(format!("its --tables are {tables:?}, and the match's {:?}", plan.tables));
        }
        // A bot that cannot start here is this machine's fault, and must not forfeit for it.
        let strict = Plan { bots, skip_broken: false, ..plan.clone() };
        roster::try_bots(&strict, &self.resources, &[], &self.control).map_err(|error| error.to_string())?;
        let plan = Arc::new(Plan { skip_broken: plan.skip_broken, ..strict });
        Ok(Referee::new(plan, &self.resources, &[], self.control.clone()))
    }

    /// The folder among this machine's entries that has the name of an entry's, if there is one.
    fn copy_of(&self, wanted: &BotSpec) -> Result<Vec<BotSpec>, String> {
        let (Location::Entry(folder), Some(entries)) = (&wanted.location, &self.entries) else { return Ok(Vec::new()) };
        let Some(copy) = folder.file_name().map(|name| entries.join(name)).filter(|copy| copy.is_dir()) else {
            return Ok(Vec::new());
        };
        if wanted.sandbox.is_none() && !self.trusts_entries {
            return Err("the entries are to run unconfined, and it was not started with --trust".to_owned());
        }
        let spec = BotSpec::new(Location::Entry(copy), Default::default()).map_err(|error| error.message)?;
        Ok(vec![BotSpec { name: wanted.name.clone(), ..spec }])
    }

    /// The bot of this machine that is the same as one of the match.
    fn own_bot(&self, wanted: &BotSpec, game: &str) -> Result<BotSpec, String> {
        let (name, is_built_in) = (wanted.name(), self.resources.is_built_in(wanted));
        let candidates =
            if is_built_in { vec![wanted.clone()] } else { [self.copy_of(wanted)?, self.allowed.clone()].concat() };
        // Numbers may come from the queue, as they do in tuning. Any other option could name a file.
        let words = |bot: &BotSpec| {
            Settings::from_iter(bot.options.clone().into_iter().filter(|(_, value)| !value.is_number()))
        };
        let judge = |own: &BotSpec| {
            let build = build::of(own, &self.resources);
            // Within one release the built-in bots are the same on every kind of machine.
            let is_same_program = is_built_in || build.program == wanted.build.program;
            let has_inputs = wanted.build.inputs.values().all(|digest| build.inputs.values().any(|own| own == digest));
            let is_same_remote = build.program.is_some() || own.location == wanted.location || own.name() == name;
            match () {
                () if !is_same_program || !has_inputs || !is_same_remote => {
                    Err(format!("its bot `{name}` is another build"))
                }
                () if words(own) != words(wanted) => Err(format!("its bot `{name}` has other options")),
                () => Ok(BotSpec {
                    location: own.location.clone(),
                    token: own.token.clone(),
                    name: Some(name.clone()),
                    build,
                    ..wanted.clone()
                }),
            }
        };
        let namesake = candidates.iter().find(|own| own.name() == name || own.location == wanted.location);
        let verdict = namesake.map_or(Err(format!("no --bot or entry of its own is named `{name}`")), judge);
        let own = verdict.or_else(|refusal| candidates.iter().find_map(|own| judge(own).ok()).ok_or(refusal))?;
        request::check_bot(&own, &[], &self.resources, game).map(|()| own).map_err(|error| error.to_string())
    }
}
