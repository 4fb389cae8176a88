//! One file that may be a plugin. Its manifest is read by a child, since loading runs code, and only when it is needed.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError},
    thread,
    time::{Duration, Instant},
};

use spielwerk_engine::{Bot, BotKind, Control};
use spielwerk_games::{GameState, options::Options};
use spielwerk_protocol::Settings;
use spielwerk_resources::{Plugin, PluginStatus, name_of_library, settings::lasting};

use super::{
    allowance::{Allowance, HostEvaluation},
    manifest::Manifest,
};
use crate::external::{ExternalBot, Setup};

const MAX_LOAD_TIME: Duration = Duration::from_secs(3);

pub struct Library {
    pub path: PathBuf,
    /// The name from the command line, which replaces the manifest's.
    pub(super) given_name: Option<String>,
    /// The name that it is expected to have, and goes by as long as it has not loaded.
    pub(super) label: String,
    allowance: Allowance,
    loaded: OnceLock<Arc<Plugin>>,
    attempt: Mutex<Option<Attempt>>,
    settled: Condvar,
}

struct Attempt {
    began: Instant,
    failure: Option<String>,
}

impl Library {
    pub(super) fn new(path: &Path, given_name: Option<String>, allowance: Allowance) -> io::Result<Arc<Self>> {
        let label = given_name.clone().unwrap_or_else(|| name_of_library(path));
        let (loaded, attempt, settled) = Default::default();
        Ok(Arc::new(Self { path: path.canonicalize()?, given_name, label, allowance, loaded, attempt, settled }))
    }

    /// Begins to load it in the background, unless that has been tried.
    pub fn begin(self: &Arc<Self>) {
        let mut attempt = self.attempt();
        if attempt.is_none() {
            let library = self.clone();
            let failure = thread::Builder::new().name("plugin".into()).spawn(move || library.load()).err();
            let failure = failure.map(|error| format!("no thread to load the bot `{}`: {error}", self.label));
            *attempt = Some(Attempt { began: Instant::now(), failure });
        }
    }

    /// Lets a failed one be tried again: it may have been rebuilt, or the machine may have been busy.
    pub(super) fn forgive(&self) {
        self.attempt().take_if(|attempt| attempt.failure.is_some());
    }

    /// Waits for it to load or fail. `deadline` is given the time at which loading began.
    pub fn status(self: &Arc<Self>, deadline: impl Fn(Instant) -> Option<Instant>) -> PluginStatus {
        loop {
            if let Some(loaded) = self.loaded.get() {
                return PluginStatus::Loaded(loaded.clone());
            }
            self.begin();
            let attempt = self.attempt();
            let began = match &*attempt {
                Some(Attempt { failure: Some(failure), .. }) => return PluginStatus::Failed(failure.clone()),
                Some(Attempt { began, .. }) if self.loaded.get().is_none() => *began,
                _ => continue,
            };
            match deadline(began).map_or(Some(MAX_LOAD_TIME), |end| end.checked_duration_since(Instant::now())) {
                Some(left) => drop(self.settled.wait_timeout(attempt, left)),
                None => return PluginStatus::Loading(began),
            }
        }
    }

    fn load(&self) {
        let outcome = self.read_manifest().map(|manifest| Arc::new(self.plugin(manifest)));
        let mut attempt = self.attempt();
        match outcome {
            Ok(loaded) => drop(self.loaded.set(loaded)),
            Err(failure) => attempt.as_mut().expect("a running attempt is kept").failure = Some(failure),
        }
        self.settled.notify_all();
    }

    fn read_manifest(&self) -> Result<Manifest, String> {
        let mut setup = self.allowance.setup(&self.label, &self.path, HostEvaluation::Lent, &Settings::new());
        setup.patience.start = setup.patience.start.min(MAX_LOAD_TIME);
        let mut child = ExternalBot::new(setup);
        let greeting = child.start(&Control::default()).map_err(|error| error.to_string())?;
        Manifest::parse(greeting["manifest"].as_str().unwrap_or_default())
    }

    fn plugin(&self, Manifest { name, version, about, unit, games, options }: Manifest) -> Plugin {
        let name = self.given_name.clone().unwrap_or(name);
        let (own_name, library, allowance) = (name.clone(), self.path.clone(), self.allowance);
        let create = move |_: &dyn GameState, options: &Options| {
            let setup = allowance.setup(&own_name, &library, HostEvaluation::Lent, options.settings());
            Ok(Box::new(ExternalBot::new(Setup { options: lasting(options.settings()), ..setup })) as Box<dyn Bot>)
        };
        let kind =
            BotKind { name: name.into(), about: about.into(), unit: unit.into(), options, create: Arc::new(create) };
        Plugin { path: self.path.clone(), version, games, kind: kind.into() }
    }

    fn attempt(&self) -> MutexGuard<'_, Option<Attempt>> {
        self.attempt.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
