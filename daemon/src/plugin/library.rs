//! One file that may be a plugin. Its manifest is read by a child, since loading runs code, and only when it is needed.

use std::{
    path::{Path, PathBuf},
    sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError},
    thread,
    time::{Duration, Instant},
};

use spielwerk_engine::{BotKind, Control};
use spielwerk_protocol::Settings;

use super::{HostEvaluation, Manifest, bot, patience, program};
use crate::external::{Endpoint, ExternalBot, Setup};

const MAX_LOAD_TIME: Duration = Duration::from_secs(3);

pub(crate) struct Library {
    pub(crate) path: PathBuf,
    /// The name from the command line, which replaces the manifest's.
    pub(super) given_name: Option<String>,
    /// The name that it is expected to have, and goes by as long as it has not loaded.
    pub(super) label: String,
    loaded: OnceLock<Loaded>,
    attempt: Mutex<Option<Attempt>>,
    settled: Condvar,
}

pub(crate) struct Loaded {
    pub(crate) path: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) kind: BotKind,
}

struct Attempt {
    began: Instant,
    failure: Option<String>,
}

pub(crate) enum Status {
    Loaded(&'static Loaded),
    /// Since then.
    Loading(Instant),
    Failed(String),
}

/// `libgreedy.so` is expected to hold `greedy`.
pub(crate) fn name_of_file(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_prefix("lib").unwrap_or(&stem).to_owned()
}

impl Library {
    pub(super) fn new(path: PathBuf, given_name: Option<String>) -> std::io::Result<Self> {
        let label = given_name.clone().unwrap_or_else(|| name_of_file(&path));
        let (loaded, attempt, settled) = Default::default();
        Ok(Self { path: path.canonicalize()?, given_name, label, loaded, attempt, settled })
    }

    /// Begins to load it in the background, unless that has been tried.
    pub(crate) fn begin(&'static self) {
        let mut attempt = self.attempt();
        if attempt.is_none() {
            let failure = thread::Builder::new().name("plugin".into()).spawn(|| self.load()).err();
            let failure = failure.map(|error| format!("no thread to load the bot `{}`: {error}", self.label));
            *attempt = Some(Attempt { began: Instant::now(), failure });
        }
    }

    /// Lets a failed one be tried again: it may have been rebuilt, or the machine may have been busy.
    pub(super) fn forgive(&self) {
        self.attempt().take_if(|attempt| attempt.failure.is_some());
    }

    /// Waits for it to load or fail. `deadline` is given the time at which loading began.
    pub(crate) fn status(&'static self, deadline: impl Fn(Instant) -> Option<Instant>) -> Status {
        loop {
            if let Some(loaded) = self.loaded.get() {
                return Status::Loaded(loaded);
            }
            self.begin();
            let attempt = self.attempt();
            let began = match &*attempt {
                Some(Attempt { failure: Some(failure), .. }) => return Status::Failed(failure.clone()),
                Some(Attempt { began, .. }) if self.loaded.get().is_none() => *began,
                _ => continue,
            };
            match deadline(began).map_or(Some(MAX_LOAD_TIME), |end| end.checked_duration_since(Instant::now())) {
                Some(left) => drop(self.settled.wait_timeout(attempt, left)),
                None => return Status::Loading(began),
            }
        }
    }

    fn load(&self) {
        let outcome = self.read_manifest().map(|manifest| {
            let name = self.given_name.as_ref().unwrap_or(&manifest.name);
            Loaded { kind: bot::kind(name, &self.path, &manifest), path: self.path.clone(), manifest }
        });
        let mut attempt = self.attempt();
        match outcome {
            Ok(loaded) => drop(self.loaded.set(loaded)),
            Err(failure) => attempt.as_mut().expect("a running attempt is kept").failure = Some(failure),
        }
        self.settled.notify_all();
    }

    fn read_manifest(&self) -> Result<Manifest, String> {
        let host = program(&self.path, HostEvaluation::Lent, &Settings::new());
        let mut setup = Setup::new(&self.label, Endpoint::Program(host));
        setup.patience.start = patience().start.min(MAX_LOAD_TIME);
        let mut child = ExternalBot::new(setup);
        let greeting = child.start(&Control::default()).map_err(|error| error.to_string())?;
        Manifest::parse(greeting["manifest"].as_str().unwrap_or_default())
    }

    fn attempt(&self) -> MutexGuard<'_, Option<Attempt>> {
        self.attempt.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
