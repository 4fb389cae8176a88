//! `summary.json` and `report.html`.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use spielwerk_files::Target;
use spielwerk_protocol::{Error, MatchSummary};
use spielwerk_resources::wire::file_error;

use super::{
    page::{REPLAYS, page},
    viewer::Library,
};
use crate::{plan::Plan, results::PairResult, tally::Tally};

const SUMMARY_VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 28;
/// The least time between two refreshes. It is longer where that keeps their cost under a fiftieth of the time.
const REFRESH: Duration = Duration::from_secs(2);

pub(crate) struct Reports {
    summary: Target,
    page: Target,
    library: Library,
    /// The pairs that the files show, and when they may next be written.
    written: Option<u64>,
    next: Instant,
    backups: Vec<PathBuf>,
}

impl Reports {
    pub(crate) fn new(folder: &Path) -> Self {
        let [summary, page] = ["summary.json", "report.html"].map(|name| Target::new(folder.join(name)));
        let library = Library::for_report(&folder.join(REPLAYS));
        Self { summary, page, library, written: None, next: Instant::now() + REFRESH / 4, backups: Vec::new() }
    }

    /// Refuses a folder in which other files have these names.
    pub(crate) fn check_free(&self) -> Result<(), Error> {
        let mut present = [&self.summary, &self.page].into_iter().filter(|target| target.path().exists());
        present.try_for_each(Target::check_free).map_err(file_error)
    }

    /// Lets an earlier summary and report be replaced. Any other file of these names is kept as a backup.
    pub(crate) fn adopted(self) -> Self {
        let is_summary =
            |bytes: &[u8]| serde_json::from_slice(bytes).is_ok_and(|old: Value| old["crosstable"].is_array());
        let is_page = |bytes: &[u8]| str::from_utf8(bytes).is_ok_and(|old| old.contains(">Crosstable</h2>"));
        Self {
            summary: self.summary.adopt_if(MAX_BYTES, is_summary),
            page: self.page.adopt_if(MAX_BYTES, is_page),
            ..self
        }
    }

    /// Lists a pair's games in the report. `bots` are White and Black of the first.
    pub(crate) fn add(&mut self, plan: &Plan, bots: [usize; 2], result: &PairResult) -> Result<(), Error> {
        let [first, second] = bots.map(|bot| plan.bots[bot].name());
        let mut games = result.contests.iter().zip([[&first, &second], [&second, &first]]);
        games.try_for_each(|(contest, names)| self.library.add(plan, names.map(|name| (&**name, None)), contest))
    }

    pub(crate) fn are_due(&self, tally: &Tally) -> bool {
        self.written != Some(tally.pairs()) && Instant::now() >= self.next
    }

    /// A failure is no reason to stop playing. If it lasts, the final [`write`](Self::write) tells of it.
    pub(crate) fn refresh(&mut self, tally: &Tally, summary: &MatchSummary) {
        if self.write(tally, summary).is_err() {
            self.next = Instant::now() + REFRESH;
        }
    }

    pub(crate) fn write(&mut self, tally: &Tally, summary: &MatchSummary) -> Result<(), Error> {
        let (began, mut versioned) = (Instant::now(), json!(summary));
        versioned["version"] = SUMMARY_VERSION.into();
        self.backups.extend(self.summary.write_with_backup(format!("{versioned:#}\n")).map_err(file_error)?);
        self.library.save()?;
        let page = page(tally, summary, &mut self.library);
        self.backups.extend(self.page.write_with_backup(page).map_err(file_error)?);
        (self.written, self.next) = (Some(tally.pairs()), Instant::now() + REFRESH.max(50 * began.elapsed()));
        Ok(())
    }

    pub(crate) fn take_backups(&mut self) -> Vec<PathBuf> {
        self.backups.append(&mut self.library.backups);
        std::mem::take(&mut self.backups)
    }
}

/// Tells the user of the files that were kept under another name.
pub(crate) fn backup_notes(backups: Vec<PathBuf>) -> Vec<String> {
    let more = if backups.len() > 1 {
        format!(", and {} more beside their successors", backups.len() - 1)
    } else {
        String::new()
    };
    Vec::from_iter(
        backups.first().map(|path| format!("a file that held something else is kept as {}{more}", path.display())),
    )
}
