//! A match's only state: a line with its plan, and then a line for each pair, in order.

use std::{
    fs::{File, TryLockError},
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, PairResult, Plan};

const FORMAT: &str = "spielwerk-journal";
const VERSION: u32 = 1;
/// A killed process loses nothing that it has written; a power cut loses this much at most.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);
const MAX_LINE_BYTES: u64 = 1 << 28;

#[derive(Serialize, Deserialize)]
struct Header<P> {
    format: String,
    version: u32,
    plan: P,
}

/// It is locked while it is open, so two runs cannot write to one.
pub struct Journal {
    file: File,
    path: PathBuf,
    plan: Option<Plan>,
    /// The bytes of the whole lines, once all have been read. What lies beyond was torn by a crash.
    intact: u64,
    torn: bool,
    /// Whether the last intact line lacks its line feed.
    unended: bool,
    last_sync: Instant,
}

impl Journal {
    /// Creates the file if there is none. Nothing that is in it is changed before the first append.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let failed = |error: io::Error| Error::Failed(format!("cannot open {}: {error}", path.display()));
        let file = File::options().read(true).append(true).create(true).open(path).map_err(failed)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::BadJournal(format!("{} is in use by another run", path.display())),
            TryLockError::Error(error) => failed(error),
        })?;
        let mut journal = Self {
            file,
            path: path.to_owned(),
            plan: None,
            intact: 0,
            torn: true,
            unended: false,
            last_sync: Instant::now(),
        };
        let mut line = Vec::new();
        let is_whole = journal.read_line(&mut journal.reader()?, &mut line)?;
        let line = content(&line);
        if line.contains(&0) || line.contains(&b'\r') {
            return Err(journal.damaged(1, "this is not a journal, which is UTF-8 with line feeds"));
        } else if is_whole {
            journal.plan = Some(journal.read_header(line)?);
        } else if !format!(r#"{{"format":"{FORMAT}""#).bytes().zip(line).all(|(expected, found)| expected == *found) {
            return Err(journal.damaged(1, "this is not a journal"));
        }
        Ok(journal)
    }

    fn read_header(&self, line: &[u8]) -> Result<Plan, Error> {
        let header = serde_json::from_slice::<Header<Value>>(line).ok().filter(|header| header.format == FORMAT);
        match header.ok_or_else(|| self.damaged(1, "this is not a journal"))? {
            Header { version: VERSION, plan, .. } => {
                serde_json::from_value(plan).map_err(|error| self.damaged(1, error))
            }
            Header { version, .. } => {
                Err(self.damaged(1, format!("this release reads version {VERSION}, not {version}")))
            }
        }
    }

    /// The plan of the match that it holds, if one has begun.
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// Gives a new journal its plan.
    pub fn begin(&mut self, plan: &Plan) -> Result<(), Error> {
        self.write_line(&Header { format: FORMAT.to_owned(), version: VERSION, plan })?;
        self.plan = Some(plan.clone());
        self.sync()
    }

    /// Reads every pair in order. A journal that has a plan must be read before it is appended to.
    pub fn replay(&mut self, mut visit: impl FnMut(PairResult) -> Result<(), Error>) -> Result<(), Error> {
        let (mut reader, mut line) = (self.reader()?, Vec::new());
        self.read_line(&mut reader, &mut line)?;
        let (mut intact, mut unended, mut pair) = (line.len() as u64, false, 0);
        for number in 2.. {
            let is_whole = self.read_line(&mut reader, &mut line)?;
            match serde_json::from_slice::<PairResult>(content(&line)) {
                Ok(result) if result.pair == pair => {
                    visit(result)?;
                    pair += 1;
                }
                Ok(result) => return Err(self.damaged(number, format!("pair {pair} is due, not {}", result.pair))),
                Err(_) if reader.fill_buf().is_ok_and(<[u8]>::is_empty) => break,
                Err(_) if content(&line).is_empty() => {}
                Err(error) => return Err(self.damaged(number, error)),
            }
            (intact, unended) = (intact + line.len() as u64, !is_whole);
        }
        (self.intact, self.unended) = (intact, unended);
        Ok(())
    }

    pub(crate) fn append(&mut self, result: &PairResult) -> Result<(), Error> {
        assert!(self.intact > 0, "the journal has been begun or replayed");
        self.write_line(result)?;
        if self.last_sync.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    pub(crate) fn sync(&mut self) -> Result<(), Error> {
        self.last_sync = Instant::now();
        self.file.sync_data().map_err(|error| self.unwritable(&error))
    }

    fn write_line(&mut self, value: &impl Serialize) -> Result<(), Error> {
        let mut line = Vec::from_iter(self.unended.then_some(b'\n'));
        serde_json::to_writer(&mut line, value).expect("the journal's lines are JSON");
        line.push(b'\n');
        let repaired = if self.torn { self.file.set_len(self.intact) } else { Ok(()) };
        self.torn = true;
        repaired.and_then(|()| self.file.write_all(&line)).map_err(|error| self.unwritable(&error))?;
        (self.intact, self.torn, self.unended) = (self.intact + line.len() as u64, false, false);
        Ok(())
    }

    fn reader(&self) -> Result<BufReader<File>, Error> {
        File::open(&self.path).map(BufReader::new).map_err(|error| self.unreadable(&error))
    }

    /// Says whether the line was whole.
    fn read_line(&self, reader: &mut BufReader<File>, line: &mut Vec<u8>) -> Result<bool, Error> {
        line.clear();
        match reader.take(MAX_LINE_BYTES).read_until(b'\n', line).map_err(|error| self.unreadable(&error))? as u64 {
            MAX_LINE_BYTES => {
                Err(Error::BadJournal(format!("{} has a line of over {MAX_LINE_BYTES} bytes", self.path.display())))
            }
            _ => Ok(line.ends_with(b"\n")),
        }
    }

    fn damaged(&self, line: u64, cause: impl std::fmt::Display) -> Error {
        Error::BadJournal(format!("{}, line {line}: {cause}", self.path.display()))
    }

    fn unreadable(&self, error: &io::Error) -> Error {
        Error::Failed(format!("cannot read {}: {error}", self.path.display()))
    }

    fn unwritable(&self, error: &io::Error) -> Error {
        Error::Failed(format!("cannot write {}: {error}; the same command resumes the match", self.path.display()))
    }
}

/// A line without what an editor may have added.
fn content(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}
