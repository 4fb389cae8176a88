//! Copying, building and trying entries on threads of their own, so that the games go on meanwhile.

use std::{
    collections::{BTreeSet, VecDeque},
    path::{Path, PathBuf},
    sync::Arc,
    thread::{self, JoinHandle},
};

use spielwerk_engine::Control;
use spielwerk_host::entry::{Files, Problem, Snapshot, Stamp};

use super::discipline::{Candidate, Trial};

/// An entry that is to be examined.
pub(super) struct Case {
    pub(super) name: String,
    pub(super) origin: PathBuf,
    /// What the folder must still be like when it has been copied, if it is watched.
    pub(super) stamp: Option<Stamp>,
}

pub(super) struct Verdict {
    pub(super) name: String,
    pub(super) origin: PathBuf,
    /// `None` if the folder could not be copied.
    pub(super) snapshot: Option<Snapshot>,
    /// The entry's kind.
    pub(super) outcome: Result<&'static str, Problem>,
}

/// Dropping it ends the builds.
pub(super) struct Examiner {
    trial: Trial,
    control: Arc<Control>,
    concurrency: usize,
    waiting: VecDeque<Case>,
    running: Vec<(PathBuf, JoinHandle<Option<Verdict>>)>,
    busy: BTreeSet<PathBuf>,
}

impl Examiner {
    pub(super) fn new(trial: Trial, concurrency: usize) -> Self {
        let (control, waiting, running, busy) = Default::default();
        // One build that hangs must not hold up all the others.
        Self { trial, control, concurrency: concurrency.max(2), waiting, running, busy }
    }

    pub(super) fn add(&mut self, case: Case) {
        self.busy.insert(case.origin.clone());
        self.waiting.push_back(case);
    }

    pub(super) fn is_busy_with(&self, origin: &Path) -> bool {
        self.busy.contains(origin)
    }

    pub(super) fn is_idle(&self) -> bool {
        self.busy.is_empty()
    }

    /// The verdicts since the last call. An entry that changed while it was copied gets none, and comes again.
    pub(super) fn verdicts(&mut self) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        for (origin, thread) in self.running.extract_if(.., |(_, thread)| thread.is_finished()) {
            self.busy.remove(&origin);
            verdicts.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        while self.running.len() < self.concurrency
            && let Some(case) = self.waiting.pop_front()
        {
            let (trial, control) = (self.trial.clone(), self.control.clone());
            self.running.push((case.origin.clone(), thread::spawn(move || examine(case, &trial, &control))));
        }
        verdicts
    }
}

impl Drop for Examiner {
    fn drop(&mut self) {
        self.control.stop();
        self.running.drain(..).for_each(|(_, thread)| drop(thread.join()));
    }
}

fn examine(Case { name, origin, stamp }: Case, trial: &Trial, control: &Control) -> Option<Verdict> {
    let snapshot = Files::list(&origin).and_then(|files| Snapshot::take(&files));
    if stamp.is_some() && Files::list(&origin).ok().map(|files| files.stamp()) != stamp {
        return None;
    }
    let (snapshot, outcome) = match snapshot {
        Ok(snapshot) => {
            let candidate = Candidate { name: name.clone(), origin: origin.clone(), snapshot: snapshot.clone() };
            (Some(snapshot), trial(&candidate, control))
        }
        Err(error) => (None, Err(error.into())),
    };
    Some(Verdict { name, origin, snapshot, outcome })
}
