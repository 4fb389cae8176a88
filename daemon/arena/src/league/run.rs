//! A league from its options to its summary.

use std::{
    collections::{BTreeMap, BTreeSet},
    thread,
};

use spielwerk_engine::Control;
use spielwerk_files::Lock;
use spielwerk_host::{entry::Snapshot, os, sandbox};
use spielwerk_protocol::{Error, ErrorCode};
use spielwerk_resources::{
    settings::text_of,
    wire::{bad_request, file_error},
};

use super::{
    discipline::{Discipline, PATIENCE},
    examiner::{Case, Examiner},
    intake::{Change, Intake},
    options::{Event, Options},
    publisher::Publisher,
    roll::Roll,
    store::{Store, Terms, logs_folder},
    summary::Summary,
};

/// A season that is open, and that no other run can open meanwhile.
pub struct League<D> {
    options: Options,
    discipline: D,
    store: Store,
    publisher: Publisher,
    _lock: Lock,
}

impl<D: Discipline> League<D> {
    pub fn open(options: Options, discipline: D) -> Result<Self, Error> {
        let Options { entries, out, .. } = &options;
        let unusable =
            |what: &std::path::Path, error| Error::new(ErrorCode::BadFile, format!("{}: {error}", what.display()));
        let entries =
            entries.read_dir().and_then(|_| entries.canonicalize()).map_err(|error| unusable(entries, error))?;
        if out.canonicalize().is_ok_and(|out| entries.starts_with(out)) {
            return Err(bad_request("--out", "this folder is made to be published, so the entries must not be in it"));
        }
        if options.sandbox.is_some() {
            let refusal = |why| format!("{why}. With --trust the entries run unconfined, with all of your rights");
            sandbox::check().map_err(|why| Error::new(ErrorCode::BadRequest, refusal(why)))?;
        }
        Snapshot::check_cache().map_err(|error| Error::new(ErrorCode::BadFile, error.to_string()))?;

        let lock = Lock::folder(out).map_err(file_error)?;
        let terms = with_limits(discipline.terms(), &options);
        let store = Store::open(out, &terms)?;
        match difference(&store.terms()?, &terms) {
            Some(change) if store.game_count()? > 0 || !store.rounds()?.is_empty() => {
                let message =
                    format!("the season in {} {change}; give the same again, or another --out", out.display());
                return Err(Error::new(ErrorCode::BadRequest, message));
            }
            Some(_) => store.set_terms(&terms)?,
            None => {}
        }
        store.set_publishes_logs(options.publishes_logs)?;
        os::private_folder(&logs_folder(out)).map_err(|error| unusable(&logs_folder(out), error))?;
        Ok(Self { publisher: Publisher::start(out)?, options, discipline, store, _lock: lock })
    }

    /// Plays until nothing is left to play, or if the entries are watched, until the control is stopped.
    pub fn run(mut self, control: &Control, tell: &mut dyn FnMut(Event<'_>)) -> Result<Summary, Error> {
        let summary = self.play(control, tell);
        let published = self.publisher.finish(&mut |text| tell(Event::Warning(text)));
        summary.and_then(|summary| published.map(|()| summary))
    }

    fn play(&mut self, control: &Control, tell: &mut dyn FnMut(Event<'_>)) -> Result<Summary, Error> {
        let Self { options: Options { entries, out, watch, concurrency, .. }, discipline, store, publisher, .. } = self;
        let mut roll = Roll::new(discipline.resume(store, control)?, store)?;
        let own = [&*out, &logs_folder(out)].into_iter().flat_map(|folder| folder.canonicalize()).collect();
        let mut intake = Intake::new(entries, own, D::TAKES_FILES, *watch);
        let mut examiner = Examiner::new(discipline.trial(), *concurrency);
        // The first games wait for all the entries that are there at the start.
        let (mut has_begun, mut is_idle) = (false, false);
        while !(control.is_stopped() || publisher.has_failed() || is_idle && watch.is_none()) {
            for change in intake.changes(|path| examiner.is_busy_with(path), &mut |text| tell(Event::Warning(text)))? {
                match change {
                    Change::Settled(origin, stamp) => {
                        examiner.add(Case {
                            name: roll.name(&origin, tell),
                            origin,
                            stamp: stamp.filter(|_| watch.is_some()),
                        });
                    }
                    Change::Gone(origin) => roll.withdraw(&origin, tell),
                }
            }
            publisher.warnings.try_iter().for_each(|warning| tell(Event::Warning(&warning)));
            examiner.verdicts().into_iter().try_for_each(|verdict| roll.enter(verdict, store, tell))?;
            has_begun |= intake.has_seen_all && examiner.is_idle();
            if has_begun && let Some(members) = roll.commit(store)? {
                discipline.seat(members, store)?;
                is_idle = false;
            }
            if !has_begun || is_idle {
                thread::sleep(PATIENCE);
                continue;
            }
            is_idle = !discipline.step(store, control, &mut |text| tell(Event::Warning(text)))?;
            let (played, left) = discipline.progress();
            tell(Event::Progress { played, left });
            if is_idle && watch.is_some() {
                tell(Event::Idle(&Summary::of(store, played, roll.left_out(), true)?));
            }
        }
        discipline.close(store)?;
        Summary::of(store, discipline.progress().0, roll.left_out(), is_idle)
    }
}

fn with_limits(mut terms: Terms, options: &Options) -> Terms {
    let settings = match options.sandbox {
        Some(limits) => vec![
            ("sandbox", "on".to_owned()),
            ("memory", format!("{} MiB", limits.memory)),
            ("processes", limits.processes.to_string()),
            ("scratch", format!("{} MiB", limits.scratch)),
        ],
        None => vec![("sandbox", "off".to_owned())],
    };
    terms.settings.extend(settings.into_iter().map(|(name, value)| (name.to_owned(), value)));
    terms
}

/// How the terms have changed, as the rest of a sentence about the season.
fn difference(then: &Terms, now: &Terms) -> Option<String> {
    if then.game != now.game {
        return Some(format!("is one of {}, not of {}", then.game, now.game));
    }
    // A rule option that is newer than the season had its default then.
    let rules = then.plan.as_ref().and_then(|plan| plan.open(None).ok()).map(|state| state.rules()).unwrap_or_default();
    let mut earlier = BTreeMap::from_iter(rules.iter().map(|(name, value)| (format!("rule {name}"), text_of(value))));
    earlier.extend(then.settings.clone());
    let change = |name: &String| {
        let [then, now] = [&earlier, &now.settings].map(|settings| settings.get(name).map_or("none", String::as_str));
        (then != now).then(|| format!("{name} {then} (now {now})"))
    };
    let names = BTreeSet::from_iter(then.settings.keys().chain(now.settings.keys()));
    let changes = Vec::from_iter(names.into_iter().filter_map(change));
    (!changes.is_empty()).then(|| format!("was played with {}", changes.join(", ")))
}
