//! A match from its request to its summary.

use std::{fs, path::PathBuf, sync::Arc, time::Instant};

use spielwerk_engine::Control;
use spielwerk_protocol::{Error, ErrorCode, Match, MatchSummary, Opening};
use spielwerk_resources::{BotSpec, Log, Resources};

use crate::{
    backend::{Backend, LocalBackend},
    build,
    coordinator::Coordinator,
    folder::Folder,
    plan::Plan,
    referee::Referee,
    request,
    results::PairResult,
    resume, roster,
    summary::summary,
    tally::Tally,
};

/// A match that has been checked as far as it can be without starting a bot.
pub struct Runner {
    pub plan: Plan,
    /// The most games at once.
    pub concurrency: usize,
    request: Match,
    book: Vec<Opening>,
    resources: Resources,
}

/// Where a match's games are played, and what is kept of them.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// The folder for the journal, the games, the reports and the logs.
    pub folder: Option<PathBuf>,
    /// Whether the logs get every line sent and received.
    pub trace: bool,
    /// The NATS servers through which workers play the games.
    pub nats: Option<String>,
}

/// What a match tells while it runs.
pub enum Event<'a> {
    Warning(&'a str),
    /// The games begin, or go on after those of the journal.
    Begun(&'a Tally),
    /// A pair is in the journal and the tally.
    Counted(&'a PairResult),
    /// This comes every few milliseconds.
    Tick(&'a Tally),
    /// The result, which comes before the files are written, so that a full disk does not hide it.
    Ended(&'a MatchSummary),
}

impl Runner {
    /// `specs` stands for the request's `bots`.
    pub fn new(request: &Match, specs: Vec<BotSpec>, resources: &Resources) -> Result<Self, Error> {
        let (plan, book) = request::plan(request, specs, resources)?;
        let (concurrency, request) = (request::concurrency(request)?, request.clone());
        let concurrency = if plan.bots.iter().any(|bot| bot.location.is_single()) { 1 } else { concurrency };
        Ok(Self { plan, concurrency, request, book, resources: resources.clone() })
    }

    /// Plays until the match is complete or the control is stopped.
    pub fn run(
        mut self,
        output: &Output,
        control: &Control,
        tell: &mut dyn FnMut(Event<'_>),
    ) -> Result<MatchSummary, Error> {
        let began = Instant::now();
        let mut folder = output.folder.as_deref().map(|path| Folder::open(path, &self.plan)).transpose()?;
        let logs = self.settle_plan(folder.as_ref(), output, control)?;
        self.plan.skipped.iter().for_each(|bot| tell(Event::Warning(&format!("left out: {}", bot.cause))));
        let mut tally = match &mut folder {
            Some(folder) => folder.resume(&mut self.plan, &self.resources)?,
            None => Tally::new(&self.plan),
        };

        if !tally.is_complete() {
            let pairs = tally.pairs()..self.plan.pairs().unwrap_or(u64::MAX);
            let (first, mut coordinator) = (pairs.start, Coordinator::new(self.backend(output, &logs)?, pairs));
            let book = self.ordered_book();
            tell(Event::Begun(&tally));
            while !tally.is_complete() && !control.is_stopped() {
                if let Some(result) = coordinator.next(|pair| self.plan.fixture(pair, &book))? {
                    if let Some(folder) = &mut folder {
                        if result.pair == first {
                            folder.forget_outputs(&self.plan, &self.resources)?;
                        }
                        folder.append(&self.plan, &result)?;
                    }
                    tally.add(self.plan.bots_of(result.pair), &result)?;
                    tell(Event::Counted(&result));
                }
                coordinator.backend.warnings().iter().for_each(|warning| tell(Event::Warning(warning)));
                folder.iter_mut().for_each(|folder| folder.refresh(&tally, began));
                tell(Event::Tick(&tally));
            }
            drop(coordinator);
            folder.iter_mut().try_for_each(|folder| folder.forget_outputs(&self.plan, &self.resources))?;
        }

        let mut summary = summary(&tally, true);
        summary.time = began.elapsed().as_millis() as u64;
        tell(Event::Ended(&summary));
        if let Some(folder) = &mut folder {
            folder.finish(&tally, &summary)?.iter().for_each(|warning| tell(Event::Warning(warning)));
        }
        Ok(summary)
    }

    /// Notes the bots' builds, starts each once, names them and leaves out the broken ones. Gives the logs of the rest.
    fn settle_plan(&mut self, folder: Option<&Folder>, output: &Output, control: &Control) -> Result<Vec<Log>, Error> {
        let (plan, earlier) = (&mut self.plan, folder.and_then(|folder| folder.journal.plan()));
        let (given, is_kept) = (plan.bots.clone(), folder.is_some() || output.nats.is_some());
        for spec in plan.bots.iter_mut().filter(|spec| is_kept || !self.resources.is_built_in(spec)) {
            spec.build = build::of(spec, &self.resources);
        }
        earlier.inspect(|earlier| resume::adopt_defaults(plan, &self.request, earlier));
        // The same bots take part as before and under the same names, whichever of them start today.
        let earlier_roster = earlier.filter(|earlier| earlier.bots.len() + earlier.skipped.len() == given.len());
        let name_bots = |plan: &mut Plan, own_names: &[Option<String>]| {
            let names = earlier_roster.map_or_else(|| roster::names(&given, own_names), Plan::names_as_given);
            let renamed = plan.bots.iter_mut().zip(&given).zip(names);
            renamed.for_each(|((spec, given), name)| spec.name = given.name.clone().or(Some(name)));
            let log = |folder: &Folder, (place, spec)| Log { path: folder.log(place, spec), trace: output.trace };
            folder.map_or(Vec::new(), |folder| plan.bots.iter().enumerate().map(|bot| log(folder, bot)).collect())
        };

        let first_logs = name_bots(plan, &[]);
        let starts = roster::try_bots(plan, &self.resources, &first_logs, control)?;
        let logs = name_bots(plan, &Vec::from_iter(starts.iter().map(|start| start.clone().ok().flatten())));
        for (first, log) in first_logs.iter().zip(&logs).filter(|(_, log)| !log.path.exists()) {
            let _only_if_it_was_written = fs::rename(&first.path, &log.path);
        }

        plan.skipped = earlier_roster.map_or_else(|| roster::broken(plan, &starts), |earlier| earlier.skipped.clone());
        plan.bots = roster::without(&plan.skipped, std::mem::take(&mut plan.bots));
        if plan.bots.len() < 2 {
            let causes = Vec::from_iter(plan.skipped.iter().map(|bot| &*bot.cause)).join("; ");
            return Err(Error::new(ErrorCode::BotFailed, format!("fewer than two bots are left: {causes}")));
        }
        Ok(roster::without(&plan.skipped, logs))
    }

    pub(crate) fn backend(&self, output: &Output, logs: &[Log]) -> Result<Box<dyn Backend>, Error> {
        let plan = Arc::new(self.plan.clone());
        match &output.nats {
            #[cfg(feature = "nats")]
            Some(servers) => Ok(Box::new(crate::nats::NatsBackend::connect(servers, &plan, self.concurrency)?)),
            #[cfg(not(feature = "nats"))]
            Some(_) => Err(Error::new(ErrorCode::BadRequest, "this build lacks the feature `nats`")),
            None => {
                let referee = |control| Referee::new(plan.clone(), &self.resources, logs, control);
                Ok(Box::new(LocalBackend::new(self.concurrency, referee)?))
            }
        }
    }

    pub(crate) fn ordered_book(&mut self) -> Vec<Opening> {
        self.plan.order(std::mem::take(&mut self.book))
    }
}
