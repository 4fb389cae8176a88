//! The flags that name files for bots: plugins, weights and endgame tables.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::builder::{OsStringValueParser, TypedValueParser};
use spielwerk_engine::registry;

use super::bad_input;
use crate::{
    bots::Bots,
    plugin::{self, Allowance, catalogue},
    trained,
};

#[derive(clap::Args, Default)]
pub(super) struct BotFiles {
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

impl BotFiles {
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
        if let Some(folder) = &self.tables {
            let endgames = registry::endgames(folder).map_err(|error| bad_input(error.to_string()))?;
            trained::ENDGAMES.get_or_init(|| endgames);
        }
        trained::give(&weights)?;
        self.allowance.grant();
        catalogue::give(&self.plugins).map_err(bad_input)
    }

    /// The flags that give another process the same weights and tables.
    pub(super) fn flags_for_built_in_bots(&self) -> Vec<OsString> {
        let flag = |start: String, path: &Path| OsString::from_iter([start.as_ref(), path.as_os_str()]);
        let weights = self.weights.iter().map(|(name, path)| match name {
            Some(name) => flag(format!("--weights={name}="), path),
            None => flag("--weights=".to_owned(), path),
        });
        weights.chain(self.tables.as_deref().map(|folder| flag("--tables=".to_owned(), folder))).collect()
    }

    /// The files of `--tables` that searches of this game use. Tables are exact, so a name says what a file holds.
    pub(super) fn tables_of(&self, game: &str) -> Vec<String> {
        trained::endgames().files(game).to_vec()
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
