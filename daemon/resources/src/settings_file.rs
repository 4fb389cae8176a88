//! Rule sets and bot profiles as TOML files.
//!
//! ```toml
//! version = 1
//! game = "puff"
//! bot = "classic"   # in a profile only
//! movetime = 500    # in a profile only, and optional
//!
//! bands = 12.5
//! ```

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use spielwerk_files::{self as files, Target};
use spielwerk_games::text;
use spielwerk_protocol::Settings;

const VERSION: u64 = 1;
pub const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SettingsFile {
    pub game: Option<String>,
    pub bot: Option<String>,
    /// A profile's milliseconds for a move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub movetime: Option<u32>,
    /// The rule options, or the bot's.
    pub values: Settings,
}

impl SettingsFile {
    /// Reads a file that is meant for `game`. One that was written by hand may leave out the version and the names.
    pub fn load(path: &Path, game: &str) -> Result<Self> {
        let file = Self::parse(&files::read_text(path, MAX_BYTES)?).with_context(|| path.display().to_string())?;
        match &file.game {
            Some(other) if !other.eq_ignore_ascii_case(game) => {
                bail!("{} is for `{other}`, not for `{game}`", path.display())
            }
            _ => Ok(file),
        }
    }

    /// Refuses a path that takes no file, or whose file is not a rule set or a profile as this one is.
    pub fn check_place(&self, path: &Path) -> files::Result<()> {
        let is_same_kind = |bytes: &[u8]| {
            Self::parse(&text::normalise(&text::decode(bytes))).is_ok_and(|old| {
                let is_flat = old.values.values().all(|value| !value.is_object() && !value.is_array());
                is_flat && (old.bot.is_some() == self.bot.is_some() || old.game.is_none() && old.bot.is_none())
            })
        };
        Target::new(path).adopt_if(MAX_BYTES, is_same_kind).check_free()
    }

    /// Earlier settings may have been edited by hand, so they are kept under the name returned.
    pub fn save(&self, path: &Path) -> Result<Option<PathBuf>> {
        self.check_place(path)?;
        Ok(Target::new(path).write_with_backup(self.to_text()?)?)
    }

    pub fn to_text(&self) -> Result<String> {
        let Self { game, bot, movetime, .. } = self;
        let head =
            [("version", json!(VERSION)), ("game", json!(game)), ("bot", json!(bot)), ("movetime", json!(movetime))];
        let mut all: Settings = head.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        all.extend(self.values.clone());
        all.retain(|_, value| !value.is_null());
        Ok(toml::to_string(&all)?)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut values = parse_toml(text, VERSION)?;
        let movetime = values.shift_remove("movetime").map(|value| {
            let milliseconds = value.as_u64().and_then(|time| u32::try_from(time).ok()).filter(|&time| time > 0);
            milliseconds.with_context(|| format!("`movetime` must be a whole number of milliseconds, not {value}"))
        });
        let mut name = |key: &str| match values.shift_remove(key) {
            None => Ok(None),
            Some(Value::String(name)) => Ok(Some(name)),
            Some(other) => bail!("`{key}` must be a name, not {other}"),
        };
        Ok(Self { game: name("game")?, bot: name("bot")?, movetime: movetime.transpose()?, values })
    }
}

/// A file's content as the web page takes it.
pub fn to_json(file: &[u8]) -> Result<Value, String> {
    let file = SettingsFile::parse(&text::normalise(&text::decode(file)));
    file.map(|file| json!(file)).map_err(|error| error.to_string())
}

/// The file's text for the web page's settings.
pub fn from_json(settings: Value) -> Result<String, String> {
    let file: SettingsFile = serde_json::from_value(settings).map_err(|error| error.to_string())?;
    file.to_text().map_err(|error| error.to_string())
}

/// The keys of a TOML file of ours, but for its `version`, which must be this one or be left out.
pub fn parse_toml(text: &str, version: u64) -> Result<Settings> {
    // A failed export leaves one, and the defaults would apply unnoticed.
    ensure!(!text.trim().is_empty(), "the file is empty");
    let mut values: Settings = toml::from_str(text)?;
    let found = values.shift_remove("version").unwrap_or(version.into());
    ensure!(found.is_number(), "`version` must be a number, not {found}");
    ensure!(found == version, "this release reads version {version} of the format, not {found}");
    Ok(values)
}
