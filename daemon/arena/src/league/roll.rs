//! Who is in the league now: the entries by their folders, and the reference bots.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use spielwerk_games::text::printable;
use spielwerk_host::entry::Snapshot;
use spielwerk_protocol::Error;
use spielwerk_resources::MAX_NAME_CHARS;

use super::{
    discipline::{Candidate, Member},
    examiner::Verdict,
    logs,
    options::Event,
    store::{Arrival, Store, Version},
    summary::LeftOut,
};

pub(super) struct Roll {
    references: Vec<Version>,
    /// Those of this run's reference bots and of earlier ones, so that an entry's name does not depend on the run.
    reference_names: Vec<String>,
    names: BTreeMap<PathBuf, String>,
    entries: BTreeMap<PathBuf, Result<Member, (Version, LeftOut)>>,
    /// Whether the store has yet to hear of a change.
    has_changed: bool,
}

impl Roll {
    pub(super) fn new(references: Vec<Version>, store: &Store) -> Result<Self, Error> {
        let known = store.versions()?.into_iter().filter(|version| version.is_reference);
        let (reference_names, names) = (known.map(|version| version.entry).collect(), BTreeMap::new());
        Ok(Self { references, reference_names, names, entries: BTreeMap::new(), has_changed: true })
    }

    /// An entry is named after its folder, with a number if a reference bot or another folder has that name.
    pub(super) fn name(&mut self, origin: &Path, tell: &mut dyn FnMut(Event<'_>)) -> String {
        let own = if origin.is_file() { origin.file_stem() } else { origin.file_name() };
        let own = String::from_iter(printable(&own.unwrap_or_default().to_string_lossy()).chars().take(MAX_NAME_CHARS));
        let taken = Vec::from_iter(self.reference_names.iter().chain(self.names.values()));
        let mut numbered = (1..).map(|number| if number == 1 { own.clone() } else { format!("{own} #{number}") });
        let free = numbered.find(|name| !taken.contains(&name)).expect("the numbers never end");
        if free != own && !self.names.contains_key(origin) {
            tell(Event::Warning(&format!("{} is called `{free}`, because its name is taken", origin.display())));
        }
        self.names.entry(origin.to_owned()).or_insert(free).clone()
    }

    pub(super) fn enter(
        &mut self,
        verdict: Verdict,
        store: &Store,
        tell: &mut dyn FnMut(Event<'_>),
    ) -> Result<(), Error> {
        let Verdict { name, origin, snapshot, outcome } = verdict;
        let digest = snapshot.as_ref().map_or("unreadable", |snapshot| &snapshot.digest);
        let kind = *outcome.as_ref().unwrap_or(&snapshot.as_ref().map_or("unknown", Snapshot::kind));
        let version = store.register(Arrival { entry: &name, digest, kind, is_reference: false })?;
        let entry = match outcome {
            Ok(_) => {
                let was_playing =
                    self.entries.get(&origin).map_or(version.is_current && version.problem.is_none(), |earlier| {
                        earlier.as_ref().is_ok_and(|earlier| earlier.version.id == version.id)
                    });
                if !was_playing {
                    tell(Event::Admitted { name: &name, number: version.number, kind });
                }
                let snapshot = snapshot.expect("what has passed its trial has been copied");
                Ok(Member { version, candidate: Candidate { name, origin: origin.clone(), snapshot } })
            }
            Err(problem) => {
                let log_file = store.log_file(&version);
                logs::append(&log_file, format!("=== left out: {}\n{}", problem.reason, problem.log).as_bytes());
                let left_out = LeftOut { name, reason: printable(&problem.reason), log: problem.log_end(), log_file };
                tell(Event::LeftOut(&left_out));
                Err((version, left_out))
            }
        };
        self.entries.insert(origin, entry);
        self.has_changed = true;
        Ok(())
    }

    pub(super) fn withdraw(&mut self, origin: &Path, tell: &mut dyn FnMut(Event<'_>)) {
        self.names.remove(origin).iter().for_each(|name| tell(Event::Withdrawn(name)));
        self.has_changed |= self.entries.remove(origin).is_some();
    }

    /// If the roll has changed, stores it and gives the entries that play.
    pub(super) fn commit(&mut self, store: &Store) -> Result<Option<Vec<Member>>, Error> {
        if !std::mem::take(&mut self.has_changed) {
            return Ok(None);
        }
        let entries = self.entries.values().map(|entry| match entry {
            Ok(member) => (member.version.id, None),
            Err((version, left_out)) => (version.id, Some(&*left_out.reason)),
        });
        store.set_current(&Vec::from_iter(self.references.iter().map(|bot| (bot.id, None)).chain(entries)))?;
        Ok(Some(self.entries.values().flatten().cloned().collect()))
    }

    pub(super) fn left_out(&self) -> Vec<LeftOut> {
        self.entries.values().filter_map(|entry| Some(entry.as_ref().err()?.1.clone())).collect()
    }
}
