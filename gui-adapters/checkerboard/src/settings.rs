//! The engine's options. CheckerBoard leaves it to an engine to remember them, as a rule in the registry.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use spielwerk_service::{Resources, protocol};

use crate::system;

const NAMES: [&str; 5] = ["hashsize", "searchthreads", "level", "allscores", "dbpath"];
/// CheckerBoard reads the answer to `get dbpath` into a buffer of 260 bytes.
const MAX_PATH_BYTES: usize = 255;

#[derive(Clone)]
pub(crate) struct Settings {
    /// In the user's part of the registry. Each value is the text that `set` was given.
    key: String,
    hash: u32,
    threads: u32,
    level: u32,
    pub(crate) scores_all: bool,
    /// A folder; empty for the built-in tables.
    pub(crate) tables: String,
}

impl Settings {
    /// Each file of the DLL has its own.
    pub(crate) fn load(file: &str) -> Self {
        let key = format!(r"Software\Spielwerk\CheckerBoard\1\{file}");
        let mut settings = Self { key, hash: 64, threads: 1, level: 10, scores_all: false, tables: String::new() };
        for name in NAMES {
            let _else_the_default = system::recall(&settings.key, name).map(|value| settings.change(name, &value));
        }
        settings
    }

    pub(crate) fn get(&self, name: &str) -> Option<String> {
        Some(match name {
            "hashsize" => self.hash.to_string(),
            "searchthreads" => self.threads.to_string(),
            "level" => self.level.to_string(),
            "allscores" => u8::from(self.scores_all).to_string(),
            "dbpath" => self.tables.clone(),
            _ => return None,
        })
    }

    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<()> {
        if name == "dbpath" {
            open_tables(value)?;
        }
        self.change(name, value)?;
        system::remember(&self.key, name, value).context("it is set, but cannot be kept for the next start")
    }

    fn change(&mut self, name: &str, value: &str) -> Result<()> {
        let number = |range: RangeInclusive<u32>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.with_context(|| format!("{name} is from {} to {}, not `{value}`", range.start(), range.end()))
        };
        match name {
            "hashsize" => self.hash = number(1..=1 << 20)?,
            "searchthreads" => self.threads = number(1..=1024)?,
            "level" => self.level = number(1..=10)?,
            "allscores" => self.scores_all = number(0..=1)? == 1,
            "dbpath" => {
                ensure!(value.len() <= MAX_PATH_BYTES, "dbpath may have {MAX_PATH_BYTES} bytes at most");
                self.tables = value.to_owned();
            }
            _ => bail!("there is no option `{name}`; there are {}", NAMES.join(", ")),
        }
        Ok(())
    }

    /// The bot's options.
    pub(crate) fn options(&self) -> protocol::Settings {
        let options = [("hash", self.hash), ("threads", self.threads), ("level", self.level)];
        options.into_iter().map(|(name, value)| (name.to_owned(), value.into())).collect()
    }
}

pub(crate) fn open_tables(folder: &str) -> Result<Resources> {
    if folder.is_empty() { Ok(Resources::default()) } else { Resources::with_tables(folder).context("dbpath") }
}
