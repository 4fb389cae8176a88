//! Flags that several commands share.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::builder::{OsStringValueParser, TypedValueParser};
use serde_json::Value;
use spielwerk_protocol::Settings;

use super::bad_input;
use crate::{
    bots::Bots,
    lookup,
    plugin::{self, Allowance, catalogue},
    settings::setting,
    settings_file::SettingsFile,
    trained,
};

#[derive(clap::Args)]
pub(super) struct RuleArgs {
    /// A rule option, such as order=5; it overrides --rules
    #[arg(long = "rule", value_name = "K=V", value_parser = setting)]
    rule: Vec<(String, Value)>,
    /// A rule set
    #[arg(long, value_name = "FILE.toml")]
    rules: Option<PathBuf>,
    /// Also save the rule set in force, with every option
    #[arg(long, value_name = "FILE.toml")]
    save_rules: Option<PathBuf>,
}

impl RuleArgs {
    pub(super) fn is_empty(&self) -> bool {
        self.rule.is_empty() && self.rules.is_none() && self.save_rules.is_none()
    }

    /// The rule options that were given.
    pub(super) fn resolve(&self, game: &str) -> Result<Settings> {
        let file = self.rules.as_deref().map(|path| SettingsFile::load(path, game).map_err(bad_input)).transpose()?;
        let rules = file.unwrap_or_default().values.into_iter().chain(self.rule.iter().cloned()).collect();
        if let Some(path) = &self.save_rules {
            let values = lookup::open(game, &rules, None)?.rules();
            SettingsFile { game: Some(game.to_owned()), bot: None, values }.save(path)?;
        }
        Ok(rules)
    }
}

#[derive(clap::Args)]
pub(super) struct BotArgs {
    /// The bot [default: the profile's, or spielwerk]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// One of the bot's options, such as level=5; it overrides --profile
    #[arg(long = "option", value_name = "K=V", value_parser = setting)]
    option: Vec<(String, Value)>,
    /// A bot's saved options
    #[arg(long, value_name = "FILE.toml")]
    profile: Option<PathBuf>,
    /// Threads to search with
    #[arg(long, value_name = "N")]
    threads: Option<u32>,
    /// Hash memory
    #[arg(long, value_name = "MIB")]
    hash: Option<u32>,
    #[command(flatten)]
    plugins: PluginArgs,
}

impl BotArgs {
    /// The bot's name, if one was given, and its options.
    pub(super) fn resolve(&self, game: &str) -> Result<(Option<String>, Settings)> {
        self.plugins.install()?;
        let file = self.profile.as_deref().map(|path| SettingsFile::load(path, game).map_err(bad_input)).transpose()?;
        let SettingsFile { bot, values: mut options, .. } = file.unwrap_or_default();
        options.extend(self.option.iter().cloned());
        for (name, value) in [("threads", self.threads), ("hash", self.hash)] {
            options.extend(value.map(|value| (name.to_owned(), value.into())));
        }
        Ok((self.bot.clone().or(bot), options))
    }
}

#[derive(clap::Args, Default)]
pub(super) struct PluginArgs {
    /// A plugin bot, besides those in SPIELWERK_BOTS, the data folder and beside the executable
    #[arg(long = "plugin", value_name = "[NAME=]PATH", value_parser = OsStringValueParser::new().try_map(named_path))]
    plugins: Vec<(Option<String>, PathBuf)>,
    /// Weights from `spielwerk train`, as a further bot; without NAME it is called after the file
    #[arg(long, value_name = "[NAME=]FILE", value_parser = OsStringValueParser::new().try_map(named_path))]
    weights: Vec<(Option<String>, PathBuf)>,
    /// A folder of checkers endgame tables from `spielwerk tables`
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    allowance: Allowance,
}

impl PluginArgs {
    /// Makes the plugins, weights and tables known to every daemon of this process.
    pub(super) fn install(&self) -> Result<()> {
        let weights = self.weights.iter().map(|(name, path)| Ok((weights_name(name, path)?, path.as_path())));
        let weights = weights.collect::<Result<Vec<_>>>()?;
        let bots = Bots::installed();
        let mut taken = bots.built_in_names();
        let plugin_names = self.plugins.iter().filter_map(|(name, _)| Some(("--plugin", name.as_deref()?)));
        for (flag, name) in plugin_names.chain(weights.iter().map(|(name, _)| ("--weights", name.as_str()))) {
            if taken.contains(&name) {
                return Err(bad_input(format!("{flag}: there is a bot called `{name}` already")));
            }
            taken.push(name);
        }
        trained::give(&weights)?;
        self.tables.as_deref().map_or(Ok(()), super::tables::install)?;
        self.allowance.grant();
        catalogue::give(&self.plugins).map_err(bad_input)
    }
}

fn weights_name(given: &Option<String>, path: &Path) -> Result<String> {
    let name = given.clone().unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    plugin::check_name(&name)
        .map_err(|fault| bad_input(format!("--weights needs NAME={}: {fault}", path.display())))?;
    Ok(name)
}

/// A path may have `=` in it too.
fn named_path(text: OsString) -> Result<(Option<String>, PathBuf), String> {
    match text.to_str().and_then(|text| text.split_once('=')) {
        Some((name, path)) if !name.contains('/') && !Path::new(&text).exists() => {
            plugin::check_name(name).map(|()| (Some(name.to_owned()), path.into()))
        }
        _ => Ok((None, text.into())),
    }
}
