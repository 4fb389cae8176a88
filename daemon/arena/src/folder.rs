//! The folder of `--out`. Its journal is the match; the other files are made from that.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use spielwerk_files::Lock;
use spielwerk_protocol::{Error, ErrorCode, MatchSummary};
use spielwerk_resources::{BotSpec, Resources, wire::file_error};

use crate::{
    build,
    journal::Journal,
    plan::Plan,
    report::{Games, Reports, backup_notes},
    results::PairResult,
    resume,
    summary::summary,
    tally::Tally,
};

pub(crate) const JOURNAL: &str = "journal.jsonl";

pub(crate) struct Folder {
    path: PathBuf,
    pub(crate) journal: Journal,
    reports: Reports,
    _lock: Lock,
}

impl Folder {
    pub(crate) fn open(path: &Path, plan: &Plan) -> Result<Self, Error> {
        let reports = Reports::new(path);
        if !fs::metadata(path.join(JOURNAL)).is_ok_and(|journal| journal.len() > 0) {
            reports.check_free()?;
            Games::check_free(path, plan)?;
        }
        let lock = Lock::folder(path).map_err(file_error)?;
        let failed = |error| Error::new(ErrorCode::Internal, format!("cannot create {}: {error}", path.display()));
        fs::create_dir_all(path.join("logs")).map_err(failed)?;
        Ok(Self {
            path: path.to_owned(),
            journal: Journal::open(&path.join(JOURNAL))?,
            reports: reports.adopted(),
            _lock: lock,
        })
    }

    /// A name is a user's text, so only its harmless characters reach the file system.
    pub(crate) fn log(&self, place: usize, bot: &BotSpec) -> PathBuf {
        let harmless = bot.name().replace(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-', "");
        self.path.join("logs").join(format!("{}-{harmless}.log", place + 1))
    }

    /// What has been played so far. The journal must be new, or this very match's. The plan keeps the builds that the
    /// journal has noted.
    pub(crate) fn resume(&mut self, plan: &mut Plan, resources: &Resources) -> Result<Tally, Error> {
        let mut tally = Tally::new(plan);
        if let Some(earlier) = self.journal.plan().cloned() {
            if let Some(difference) = resume::difference(&earlier, plan) {
                return Err(self.refusal(&difference));
            }
            self.journal.replay(|result| {
                let bots = earlier.bots_of(result.pair);
                tally.add_verified(bots, &result)?;
                self.reports.add(&earlier, bots, &result)
            })?;
            if plan.pairs().is_some_and(|pairs| pairs < tally.pairs()) {
                return Err(self.refusal(&format!("it has {} games already", 2 * tally.pairs())));
            }
            // An upgrade changes the built-in bots, and must not keep anybody from a finished match's reports.
            let is_archived = tally.is_complete() && self.journal.is_of_an_earlier_release();
            if let Some(rebuilt) = resume::rebuilt(&earlier, plan, resources, is_archived).filter(|_| tally.pairs() > 0)
            {
                return Err(self.refusal(&rebuilt));
            }
            if is_archived {
                return Ok(tally);
            }
            if tally.pairs() > 0 && !self.journal.is_of_an_earlier_release() {
                plan.bots.iter_mut().zip(earlier.bots).for_each(|(now, then)| now.build = then.build);
            }
        }
        self.journal.set_plan(plan)?;
        Ok(tally)
    }

    pub(crate) fn append(&mut self, plan: &Plan, result: &PairResult) -> Result<(), Error> {
        self.journal.append(result)?;
        let advised =
            |error: Error| Error::new(error.code, format!("{}; the same command resumes the match", error.message));
        self.reports.add(plan, plan.bots_of(result.pair), result).map_err(advised)
    }

    /// Takes the files that the bots have written to out of their builds.
    pub(crate) fn forget_outputs(&mut self, plan: &Plan, resources: &Resources) -> Result<(), Error> {
        let mut noted = self.journal.plan().expect("the match has begun").clone();
        for (noted, spec) in noted.bots.iter_mut().zip(&plan.bots).filter(|(_, spec)| spec.location.program().is_some())
        {
            build::forget_outputs(&mut noted.build, &build::of(spec, resources));
        }
        self.journal.set_plan(&noted)
    }

    /// Keeps the summary and the report fresh while the match runs.
    pub(crate) fn refresh(&mut self, tally: &Tally, began: Instant) {
        if self.reports.are_due(tally) {
            let mut summary = summary(tally, false);
            summary.time = began.elapsed().as_millis() as u64;
            self.reports.refresh(tally, &summary);
        }
    }

    /// Writes every file, and says which earlier ones were kept under another name.
    pub(crate) fn finish(&mut self, tally: &Tally, summary: &MatchSummary) -> Result<Vec<String>, Error> {
        self.journal.sync()?;
        self.reports.write(tally, summary)?;
        let (plan, mut games) = (tally.plan(), Games::new(&self.path, tally.plan())?);
        self.journal.replay(|result| games.add(plan, plan.bots_of(result.pair), &result))?;
        Ok(backup_notes([self.reports.take_backups(), games.finish()?].concat()))
    }

    fn refusal(&self, difference: &str) -> Error {
        let advice = "Use another --out; `spielwerk report` shows this one's results";
        Error::new(
            ErrorCode::BadRequest,
            format!("{} holds another match: {difference}. {advice}", self.path.display()),
        )
    }
}
