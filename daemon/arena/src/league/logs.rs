//! What the entries write to standard error. A log never fails a league, and never fills the disk.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use spielwerk_resources::Log;

/// A log that grows to twice this size keeps so much of its end.
const KEPT_BYTES: u64 = 1 << 20;

pub(super) fn append(log: &Path, text: &[u8]) {
    let write = || {
        let mut file = File::options().create(true).append(true).open(log)?;
        file.write_all(&[text, if text.ends_with(b"\n") { b"" } else { b"\n" }].concat())?;
        if file.metadata()?.len() > 2 * KEPT_BYTES { fs::write(log, end_of(log)?) } else { Ok(()) }
    };
    let _a_log_never_fails_a_league = write();
}

pub(super) fn end_of(log: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut end) = (File::open(log)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(KEPT_BYTES)))?;
    file.take(KEPT_BYTES).read_to_end(&mut end).map(|_| end)
}

/// The logs of pairs that are being played. They are kept apart until the games have their numbers in the season.
#[derive(Clone)]
pub(super) struct PairLogs(PathBuf);

impl PairLogs {
    pub(super) fn new(logs: &Path) -> io::Result<Self> {
        let folder = logs.join(".playing");
        let _only_after_a_kill = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).map(|()| Self(folder))
    }

    pub(super) fn of(&self, pair: u64) -> [Log; 2] {
        [0, 1].map(|bot| Log { path: self.0.join(format!("{pair}-{bot}.log")), trace: false })
    }

    /// Moves what the bots have written to their own logs, where the referee's headings get the games' numbers.
    pub(super) fn file(&self, pair: u64, first_game: u64, logs: [&Path; 2]) {
        for (Log { path, .. }, log) in self.of(pair).into_iter().zip(logs) {
            let mut text = String::from_utf8_lossy(&end_of(&path).unwrap_or_default()).into_owned();
            let _a_built_in_bot_has_none = fs::remove_file(path);
            if text.lines().any(|line| !line.starts_with("=== game ")) {
                for leg in 0..2 {
                    text = text.replace(
                        &format!("=== game {},", 2 * pair + leg + 1),
                        &format!("=== game {}:", first_game + leg),
                    );
                }
                append(log, text.as_bytes());
            }
        }
    }
}
