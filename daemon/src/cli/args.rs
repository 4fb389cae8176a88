//! Flags that several commands share.

use std::{path::PathBuf, sync::OnceLock};

use anyhow::Result;
use serde_json::Value;
use spielwerk_engine::registry;
use spielwerk_protocol::{Client, Settings};
use spielwerk_resources::{BotSpec, Location, Resources, lookup, settings::setting, settings_file::SettingsFile};

use super::{output, resources::ResourceArgs};
use crate::complaint::bad_input;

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
        let mut rules = file.unwrap_or_default().values;
        // Another variant sets the other rules anew.
        if self.rule.iter().any(|(name, value)| name == "variant" && rules.get(name).is_some_and(|it| it != value)) {
            rules.clear();
        }
        rules.extend(self.rule.iter().cloned());
        if let Some(path) = &self.save_rules {
            let values = lookup::open(game, &rules, None)?.rules();
            output::note_backup(
                SettingsFile { game: Some(game.to_owned()), bot: None, movetime: None, values }.save(path)?,
            );
        }
        Ok(rules)
    }
}

#[derive(clap::Args)]
pub(super) struct BotArgs {
    /// A bot's name, an entry's folder, or exec:COMMAND [default: the profile's, or spielwerk]
    #[arg(long, value_name = "BOT")]
    bot: Option<BotSpec>,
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
    resources: ResourceArgs,
    #[arg(skip)]
    loaded: OnceLock<Loaded>,
}

/// The resources with the bot among them, and what `--bot` has said of it.
struct Loaded {
    resources: Resources,
    name: Option<String>,
    options: Settings,
}

impl BotArgs {
    /// A session in this process, with the bot, plugins, weights and tables that were given.
    pub(super) fn connect(&self) -> Result<Client> {
        Ok(spielwerk_service::connect(&self.load()?.resources))
    }

    fn load(&self) -> Result<&Loaded> {
        if let Some(loaded) = self.loaded.get() {
            return Ok(loaded);
        }
        let mut resources = self.resources.load()?;
        let (name, options) = match self.bot.clone().map(|spec| resources.locate(spec)) {
            None => (None, Settings::new()),
            Some(BotSpec { location: Location::Named(name), options, limits, .. }) => {
                if limits != Default::default() {
                    return Err(bad_input("only a match takes depth, nodes, movetime or tc as part of a bot"));
                }
                (Some(name), options)
            }
            Some(guest) => (Some(resources.add_guest(&guest)?), Settings::new()),
        };
        Ok(self.loaded.get_or_init(|| Loaded { resources, name, options }))
    }

    /// The bot's name, if one was given, and its options.
    pub(super) fn resolve(&self, game: &str) -> Result<(Option<String>, Settings)> {
        let file = self.profile.as_deref().map(|path| SettingsFile::load(path, game).map_err(bad_input)).transpose()?;
        let SettingsFile { bot, values: mut options, .. } = file.unwrap_or_default();
        let loaded = self.load()?;
        options.extend(loaded.options.clone());
        options.extend(self.option.iter().cloned());
        for (name, value) in [("threads", self.threads), ("hash", self.hash)] {
            options.extend(value.map(|value| (name.to_owned(), value.into())));
        }
        Ok((loaded.name.clone().or(bot), options))
    }

    /// The profile's milliseconds for a move.
    pub(super) fn movetime(&self, game: &str) -> Result<Option<u32>> {
        let file = self.profile.as_deref().map(|path| SettingsFile::load(path, game).map_err(bad_input)).transpose()?;
        Ok(file.and_then(|file| file.movetime))
    }
}

/// The help of an argument that is a game.
pub(super) fn game_names() -> String {
    let names = Vec::from_iter(registry::games().map(|entry| entry.family.name));
    let (last, others) = names.split_last().expect("there are games");
    format!("{} or {last}", others.join(", "))
}
