//! Rule sets and bot profiles as TOML files.
//!
//! ```toml
//! version = 1
//! game = "puff"
//! bot = "classic"   # in a profile only
//!
//! bands = 12.5
//! ```

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use spielwerk_protocol::Settings;

use crate::files;

const VERSION: u64 = 1;
pub(crate) const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SettingsFile {
    pub(crate) game: Option<String>,
    pub(crate) bot: Option<String>,
    /// The rule options, or the bot's.
    pub(crate) values: Settings,
}

impl SettingsFile {
    /// Reads a file that is meant for `game`. One that was written by hand may leave out the version and the names.
    pub(crate) fn load(path: &Path, game: &str) -> Result<Self> {
        let file = Self::parse(&files::read_text(path, MAX_BYTES)?).with_context(|| path.display().to_string())?;
        match &file.game {
            Some(other) if other != game => bail!("{} is for `{other}`, not for `{game}`", path.display()),
            _ => Ok(file),
        }
    }

    pub(crate) fn save(&self, path: &Path) -> Result<()> {
        files::write(path, self.to_text()?.as_bytes())
    }

    pub(crate) fn to_text(&self) -> Result<String> {
        let head = [("version", json!(VERSION)), ("game", json!(self.game)), ("bot", json!(self.bot))];
        let mut all: Settings = head.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        all.extend(self.values.clone());
        all.retain(|_, value| !value.is_null());
        Ok(toml::to_string(&all)?)
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let mut values = parse_toml(text, VERSION)?;
        let mut name = |key: &str| match values.shift_remove(key) {
            None => Ok(None),
            Some(Value::String(name)) => Ok(Some(name)),
            Some(other) => bail!("`{key}` must be a name, not {other}"),
        };
        Ok(Self { game: name("game")?, bot: name("bot")?, values })
    }
}

/// The keys of a TOML file of ours, but for its `version`, which must be this one or be left out.
pub(crate) fn parse_toml(text: &str, version: u64) -> Result<Settings> {
    // A failed export leaves one, and the defaults would apply unnoticed.
    ensure!(!text.trim().is_empty(), "the file is empty");
    let mut values: Settings = toml::from_str(text)?;
    let found = values.shift_remove("version").unwrap_or(version.into());
    ensure!(found.is_number(), "`version` must be a number, not {found}");
    ensure!(found == version, "this release reads version {version} of the format, not {found}");
    Ok(values)
}
