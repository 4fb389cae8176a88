//! A match's only state: a line with its plan, and then a line for each pair, in order.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use spielwerk_files::{Lock, Target};
use spielwerk_protocol::{Error, ErrorCode};
use spielwerk_resources::wire::file_error;

use crate::{plan::Plan, request::check_bot_count, results::PairResult};

const FORMAT: &str = "spielwerk-journal";
/// Version 2 only adds fields, so both versions are read alike.
const VERSION: u32 = 2;
/// A killed process loses nothing that it has written; a power cut loses this much at most.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);
const MAX_LINE_BYTES: u64 = 1 << 28;

#[derive(Serialize, Deserialize)]
struct Header<P> {
    format: String,
    version: u32,
    plan: P,
}

pub(crate) struct Journal {
    /// `None` if it is only read. Otherwise it is locked, so that two runs cannot write to one journal.
    file: Option<File>,
    path: PathBuf,
    header: Option<Header<Plan>>,
    /// The bytes of the whole lines, once all have been read. What lies beyond was torn by a crash.
    intact: u64,
    torn: bool,
    /// Whether the last intact line lacks its line feed.
    unended: bool,
    last_sync: Instant,
}

impl Journal {
    /// Creates the file if there is none. Nothing that is in it is changed before the first write.
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let file = Lock::appending(path).map_err(file_error)?;
        Ok(Self { file: Some(file), ..Self::read(path)? })
    }

    /// Opens it only to read, which works while a match goes on in it.
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let (path, last_sync) = (path.to_owned(), Instant::now());
        let mut journal = Self { file: None, path, header: None, intact: 0, torn: true, unended: false, last_sync };
        let mut line = Vec::new();
        let is_whole = journal.read_line(&mut journal.reader()?, &mut line)?;
        let line = content(&line);
        if line.contains(&0) || line.contains(&b'\r') {
            return Err(journal.damaged(1, "this is not a journal, which is UTF-8 with line feeds"));
        } else if is_whole {
            journal.header = Some(journal.read_header(line)?);
        } else if !format!(r#"{{"format":"{FORMAT}""#).bytes().zip(line).all(|(expected, found)| expected == *found) {
            return Err(journal.damaged(1, "this is not a journal"));
        }
        Ok(journal)
    }

    fn read_header(&self, line: &[u8]) -> Result<Header<Plan>, Error> {
        let header = serde_json::from_slice::<Header<Value>>(line).ok().filter(|header| header.format == FORMAT);
        let Header { format, version, plan } = header.ok_or_else(|| self.damaged(1, "this is not a journal"))?;
        if !(1..=VERSION).contains(&version) {
            return Err(self.damaged(1, format!("this release reads up to version {VERSION}, not {version}")));
        }
        let plan: Plan = serde_json::from_value(plan).map_err(|error| self.damaged(1, error))?;
        check_bot_count(plan.bots.len()).map_err(|error| self.damaged(1, error))?;
        Ok(Header { format, version, plan })
    }

    /// The plan of the match that it holds, if one has begun.
    pub(crate) fn plan(&self) -> Option<&Plan> {
        self.header.as_ref().map(|header| &header.plan)
    }

    pub(crate) fn is_of_an_earlier_release(&self) -> bool {
        self.header.as_ref().is_some_and(|header| header.version < VERSION)
    }

    /// Gives the journal this plan, and keeps its pairs. One that has a plan must have been replayed.
    pub(crate) fn set_plan(&mut self, plan: &Plan) -> Result<(), Error> {
        let header = Header { format: FORMAT.to_owned(), version: VERSION, plan: plan.clone() };
        match self.plan() {
            Some(earlier) if json!(earlier) == json!(plan) => return Ok(()),
            Some(_) => self.replace_first_line(&header)?,
            None => self.write_line(&header)?,
        }
        self.header = Some(header);
        self.sync()
    }

    fn replace_first_line(&mut self, header: &Header<Plan>) -> Result<(), Error> {
        let mut target = Target::adopted(&self.path).map_err(file_error)?;
        let (mut draft, mut reader, mut old) = (target.draft().map_err(file_error)?, self.reader()?, Vec::new());
        self.read_line(&mut reader, &mut old)?;
        let line = format!("{}\n", json!(header));
        let mut pairs = reader.take(self.intact - old.len() as u64);
        let copied = draft.write_all(line.as_bytes()).and_then(|()| io::copy(&mut pairs, &mut draft));
        self.intact = line.len() as u64 + copied.map_err(|error| self.unwritable(&error))?;
        // Windows replaces no file that is open.
        drop((pairs, self.file.take()));
        let committed = target.commit(draft);
        self.file = Some(Lock::appending(&self.path).map_err(file_error)?);
        committed.map_err(file_error)
    }

    /// Reads every pair in order. A journal that has a plan must be read before it is written to.
    pub(crate) fn replay(&mut self, mut visit: impl FnMut(PairResult) -> Result<(), Error>) -> Result<(), Error> {
        let (mut reader, mut line) = (self.reader()?, Vec::new());
        self.read_line(&mut reader, &mut line)?;
        let (mut intact, mut unended, mut pair) = (line.len() as u64, false, 0);
        for number in 2.. {
            let is_whole = self.read_line(&mut reader, &mut line)?;
            match serde_json::from_slice::<PairResult>(content(&line)) {
                Ok(result) if result.pair == pair => {
                    visit(result).map_err(|error| match error.code {
                        ErrorCode::Internal => error,
                        _ => self.damaged(number, error.message),
                    })?;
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
        self.writer().and_then(File::sync_data).map_err(|error| self.unwritable(&error))
    }

    fn write_line(&mut self, value: &impl Serialize) -> Result<(), Error> {
        let mut line = Vec::from_iter(self.unended.then_some(b'\n'));
        serde_json::to_writer(&mut line, value).expect("the journal's lines are JSON");
        line.push(b'\n');
        let was_torn = std::mem::replace(&mut self.torn, true);
        let write = |mut file: &File| {
            if was_torn {
                file.set_len(self.intact)?;
                file.seek(SeekFrom::End(0))?;
            }
            file.write_all(&line)
        };
        self.writer().and_then(write).map_err(|error| self.unwritable(&error))?;
        (self.intact, self.torn, self.unended) = (self.intact + line.len() as u64, false, false);
        Ok(())
    }

    fn writer(&self) -> io::Result<&File> {
        self.file.as_ref().ok_or_else(|| io::Error::other("it is not open for writing"))
    }

    fn reader(&self) -> Result<BufReader<File>, Error> {
        File::open(&self.path).map(BufReader::new).map_err(|error| self.unreadable(&error))
    }

    /// Says whether the line was whole.
    fn read_line(&self, reader: &mut BufReader<File>, line: &mut Vec<u8>) -> Result<bool, Error> {
        line.clear();
        match reader.take(MAX_LINE_BYTES).read_until(b'\n', line).map_err(|error| self.unreadable(&error))? as u64 {
            MAX_LINE_BYTES => Err(Error::new(
                ErrorCode::BadFile,
                format!("{} has a line of over {MAX_LINE_BYTES} bytes", self.path.display()),
            )),
            _ => Ok(line.ends_with(b"\n")),
        }
    }

    fn damaged(&self, line: u64, cause: impl std::fmt::Display) -> Error {
        Error::new(ErrorCode::BadFile, format!("{}, line {line}: {cause}", self.path.display()))
    }

    fn unreadable(&self, error: &io::Error) -> Error {
        Error::new(ErrorCode::BadFile, format!("cannot read {}: {error}", self.path.display()))
    }

    fn unwritable(&self, error: &io::Error) -> Error {
        Error::new(
            ErrorCode::Internal,
            format!("cannot write {}: {error}; the same command resumes the match", self.path.display()),
        )
    }
}

/// A line without what an editor may have added.
fn content(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}
