//! The folder of `--out`. Its journal is the match; the other files are made from that.

use std::{
    fs,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use serde_json::{Value, json};
use spielwerk_arena::{Error, Host, Journal, Plan, Tally, report};
use spielwerk_games::record::{Format, Record};
use spielwerk_protocol::MatchSummary;

use super::failure;
use crate::{complaint::bad_input, files, lookup};

const SUMMARY_VERSION: u32 = 1;

pub(crate) struct Folder {
    path: PathBuf,
    pub(crate) journal: Journal,
}

impl Folder {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        fs::create_dir_all(path.join("logs")).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(Self { path: path.to_owned(), journal: Journal::open(&path.join("journal.jsonl")).map_err(failure)? })
    }

    /// A name is a user's text, so only its harmless characters reach the file system.
    pub(crate) fn log(&self, place: usize, name: &str) -> PathBuf {
        let harmless: String = name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_' || c == '-').collect();
        self.path.join("logs").join(format!("{}-{harmless}.log", place + 1))
    }

    /// What has been played so far. The journal must be new, or this very match's.
    pub(crate) fn resume(&mut self, plan: &Arc<Plan>) -> Result<Tally> {
        let mut tally = Tally::new(plan);
        let Some(mut earlier) = self.journal.plan().cloned() else {
            self.journal.begin(plan).map_err(failure)?;
            return Ok(tally);
        };
        let refuse =
            |what: String| bad_input(format!("{} holds another match: {what}. Use another --out", self.path.display()));
        let rebuilt =
            earlier.bots.iter().zip(&plan.bots).find(|(then, now)| then.build != now.build).map(|(_, bot)| &bot.name);
        earlier.bots.iter_mut().zip(&plan.bots).for_each(|(then, now)| then.build.clone_from(&now.build));
        if let Some(change) = difference("", &json!(earlier), &json!(**plan)) {
            return Err(refuse(change));
        }
        let rebuilt = rebuilt.map(|name| refuse(format!("the bot `{name}` has been rebuilt")));
        let count = |result| {
            tally.add(&result);
            Ok(())
        };
        self.journal.replay(count).map_err(failure)?;
        // A finished match plays no game that could be mixed in, so any release may write its reports again.
        rebuilt.filter(|_| !tally.is_complete()).map_or(Ok(tally), Err)
    }

    pub(crate) fn write_reports(&mut self, tally: &Tally, host: &dyn Host, summary: &MatchSummary) -> Result<()> {
        let mut versioned = json!(summary);
        versioned["version"] = SUMMARY_VERSION.into();
        let derived = |name| files::Target::new(self.path.join(name)).adopt_if(u64::MAX, |_| true);
        derived("summary.json").write(format!("{versioned:#}\n"))?;
        derived("report.html").write(report::page(tally))?;
        self.write_games(tally, host).with_context(|| format!("cannot write the games in {}", self.path.display()))
    }

    fn write_games(&mut self, tally: &Tally, host: &dyn Host) -> Result<()> {
        let format = record_format(tally.plan(), host)?;
        let (folder, extension) = (self.path.join("games"), format.extension);
        let mut collection = match format.holds_many {
            true => Some(BufWriter::new(AtomicWriteFile::open(folder.with_extension(extension))?)),
            false => fs::create_dir_all(&folder).map(|()| None)?,
        };
        let write = |result| {
            for (number, records) in report::records(tally, host, &result)? {
                let text = (format.write)(&records)?;
                let written = match &mut collection {
                    Some(file) => writeln!(file, "{text}"),
                    None => fs::write(folder.join(format!("{number:06}.{extension}")), text),
                };
                written.map_err(|error| Error::Failed(error.to_string()))?;
            }
            Ok(())
        };
        self.journal.replay(write).map_err(failure)?;
        collection.map_or(Ok(()), |file| file.into_inner()?.commit())?;
        Ok(())
    }
}

/// The game's usual format if it can hold these rules and start positions, and else its last, which holds any.
fn record_format(plan: &Plan, host: &dyn Host) -> Result<&'static Format> {
    let (formats, sample) =
        (lookup::find_game(&plan.game)?.family.formats, [Record::new(host.open(None)?, Vec::new())]);
    let candidates = if plan.openings.is_some() { &formats[formats.len() - 1..] } else { formats };
    Ok(lookup::first_fitting(candidates, |format| (format.write)(&sample))?.0)
}

/// The first value in which two plans differ.
fn difference(path: &str, then: &Value, now: &Value) -> Option<String> {
    match (then, now) {
        _ if then == now => None,
        (Value::Object(old), Value::Object(new)) => {
            old.keys().chain(new.keys()).find_map(|key| difference(&format!("{path}.{key}"), &then[key], &now[key]))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|index| difference(&format!("{path}[{index}]"), &old[index], &new[index]))
        }
        (Value::Array(old), Value::Array(new)) => {
            Some(format!("it has {} {}, not {}", old.len(), &path[1..], new.len()))
        }
        _ => Some(format!("its `{}` is {then}, not {now}", &path[1..])),
    }
}
