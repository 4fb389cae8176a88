//! Noticing entries as they arrive, change and go. It looks again and again, which also works on a network drive.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use spielwerk_games::text::printable;
use spielwerk_host::entry::{Files, Stamp};
use spielwerk_protocol::{Error, ErrorCode};

pub(super) const MAX_ENTRIES: usize = 500;
const INTERVAL: Duration = Duration::from_millis(250);
/// A file with one of these endings was meant to be an entry, even where plain files are.
const STRAY: [&str; 9] = ["zip", "gz", "tgz", "tar", "7z", "py", "java", "jar", "so"];

pub(super) enum Change {
    /// It has stayed the same for long enough. It has no stamp if it cannot be listed.
    Settled(PathBuf, Option<Stamp>),
    Gone(PathBuf),
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Gone,
    Present(Option<Stamp>),
}

struct Seen {
    state: State,
    since: Instant,
    /// The state that was last handed on.
    told: State,
}

pub(super) struct Intake {
    folder: PathBuf,
    /// The league's own folders, in case they are among the entries.
    own: Vec<PathBuf>,
    takes_files: bool,
    /// `None` if the entries are taken once, as they are.
    settle: Option<Duration>,
    seen: BTreeMap<PathBuf, Seen>,
    first_look: Option<Instant>,
    next_look: Option<Instant>,
    /// Whether all that was there at first has had the time to settle.
    pub(super) has_seen_all: bool,
    warned: BTreeSet<String>,
}

impl Intake {
    pub(super) fn new(folder: &Path, own: Vec<PathBuf>, takes_files: bool, settle: Option<Duration>) -> Self {
        let (seen, warned, first_look, has_seen_all) = Default::default();
        let next_look = Some(Instant::now());
        Self { folder: folder.into(), own, takes_files, settle, seen, first_look, next_look, has_seen_all, warned }
    }

    /// Looks at the entries if it is time to. A change of one that `is_busy` is held back.
    pub(super) fn changes(
        &mut self,
        is_busy: impl Fn(&Path) -> bool,
        warn: &mut dyn FnMut(&str),
    ) -> Result<Vec<Change>, Error> {
        let now = Instant::now();
        if self.next_look.is_none_or(|time| now < time) {
            return Ok(Vec::new());
        }
        self.next_look = self.settle.map(|_| now + INTERVAL);
        let mut warnings = Vec::new();
        let changes = match self.list(&mut warnings) {
            Ok(present) => self.compare(&present, now, is_busy, &mut warnings),
            Err(error) if self.first_look.is_none() => return Err(self.unreadable(&error)),
            // A network drive may come back.
            Err(error) => {
                warnings.push(self.unreadable(&error).message);
                Vec::new()
            }
        };
        warnings.iter().filter(|&warning| self.warned.insert(warning.clone())).for_each(|warning| warn(warning));
        self.next_look = self.next_look.map(|time| time.max(now + 10 * now.elapsed()));
        Ok(changes)
    }

    fn compare(
        &mut self,
        present: &BTreeSet<PathBuf>,
        now: Instant,
        is_busy: impl Fn(&Path) -> bool,
        warnings: &mut Vec<String>,
    ) -> Vec<Change> {
        for path in present {
            self.seen.entry(path.clone()).or_insert(Seen { state: State::Gone, since: now, told: State::Gone });
        }
        let (mut changes, settle) = (Vec::new(), self.settle.unwrap_or_default());
        for (path, seen) in &mut self.seen {
            let files = present.contains(path).then(|| Files::list(path).ok());
            let state = files.as_ref().map_or(State::Gone, |files| State::Present(files.as_ref().map(Files::stamp)));
            if state != seen.state {
                (seen.state, seen.since) = (state, now);
            }
            if state == seen.told || now - seen.since < settle || is_busy(path) {
                continue;
            }
            if self.settle.is_some() && files.flatten().is_some_and(|files| files.is_being_written()) {
                warnings.push(format!("{} is still being written, and waits", shown(path)));
                seen.since = now;
                continue;
            }
            seen.told = state;
            changes.push(match state {
                State::Present(stamp) => Change::Settled(path.clone(), stamp),
                State::Gone => Change::Gone(path.clone()),
            });
        }
        self.has_seen_all = now - *self.first_look.get_or_insert(now) >= settle;
        changes
    }

    fn list(&self, warnings: &mut Vec<String>) -> io::Result<BTreeSet<PathBuf>> {
        let mut present = BTreeSet::new();
        for item in self.folder.read_dir()? {
            let (path, name) = item.map(|item| (item.path(), item.file_name().to_string_lossy().to_lowercase()))?;
            let is_own = path.canonicalize().is_ok_and(|path| self.own.iter().any(|own| own.starts_with(&path)));
            if name.starts_with('.') || name.starts_with("__") || is_own {
                continue;
            } else if path.is_dir() {
                present.insert(path);
            } else if name.starts_with("readme") {
                continue;
            } else if !self.takes_files || path.extension().is_some_and(|ending| STRAY.iter().any(|it| ending == *it)) {
                warnings.push(format!(
                    "{} is no folder, and so no entry; give each entry a folder of its own",
                    shown(&path)
                ));
            } else if path.is_file() {
                present.insert(path);
            }
        }
        if present.len() > MAX_ENTRIES {
            return Err(io::Error::other(format!("it has over {MAX_ENTRIES} entries")));
        }
        Ok(present)
    }

    fn unreadable(&self, error: &io::Error) -> Error {
        Error::new(ErrorCode::BadFile, format!("cannot take the entries in {}: {error}", shown(&self.folder)))
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
