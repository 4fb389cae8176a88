//! The flags that name files for bots: plugins, weights and endgame tables.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::Result;
use clap::builder::{OsStringValueParser, TypedValueParser};
use spielwerk_host::{ProcessHost, plugin::Allowance};
use spielwerk_resources::{Resources, check_name};

use crate::complaint::bad_input;

#[derive(clap::Args, Default)]
pub(super) struct ResourceArgs {
    /// A plugin bot, besides those in SPIELWERK_BOTS, the data folder and beside the executable
    #[arg(long = "plugin", value_name = "[NAME=]PATH", value_parser = OsStringValueParser::new().try_map(named_path))]
    plugins: Vec<(Option<String>, PathBuf)>,
    /// Weights from `spielwerk train`, as a further bot; without NAME it is called after the file
    #[arg(long, value_name = "[NAME=]FILE", value_parser = OsStringValueParser::new().try_map(named_path))]
    weights: Vec<(Option<String>, PathBuf)>,
    /// A folder of checkers endgame tables from `spielwerk tables`
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// The memory beyond its `hash` at which a plugin is killed [default: 1024]
    #[arg(long, value_name = "MIB")]
    plugin_memory: Option<u32>,
    /// How long a plugin may take to set up, or search without a time limit and without a sign of life [default: 10000]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(200..))]
    plugin_timeout: Option<u32>,
}

impl ResourceArgs {
    pub(super) fn load(&self) -> Result<Resources> {
        Ok(self.load_with_host()?.0)
    }

    /// Also gives their host, for a command that looks at the plugins or the processes themselves.
    pub(super) fn load_with_host(&self) -> Result<(Resources, Arc<ProcessHost>)> {
        let mut resources = self.tables.as_ref().map_or_else(|| Ok(Resources::default()), Resources::with_tables)?;
        for (name, path) in &self.weights {
            let name = weights_name(name, path)?;
            resources.check_new_name(&name).map_err(|error| error.at("--weights"))?;
            resources.add_weights(&name, path)?;
        }
        let plugin_names = Vec::from_iter(self.plugins.iter().filter_map(|(name, _)| name.as_deref()));
        for (place, name) in plugin_names.iter().enumerate() {
            resources.check_new_name(name).map_err(|error| error.at("--plugin"))?;
            if plugin_names[..place].contains(name) {
                return Err(bad_input(format!("--plugin: there is a bot called `{name}` already")));
            }
        }
        let usual = Allowance::default();
        let allowance = Allowance {
            memory: self.plugin_memory.unwrap_or(usual.memory),
            timeout: self.plugin_timeout.map_or(usual.timeout, |time| Duration::from_millis(time.into())),
        };
        let host = Arc::new(ProcessHost::new(&self.plugins, allowance).map_err(bad_input)?);
        resources.set_host(host.clone());
        Ok((resources, host))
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
}

fn weights_name(given: &Option<String>, path: &Path) -> Result<String> {
    let name = given.clone().unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    check_name(&name).map_err(|fault| bad_input(format!("--weights needs NAME={}: {fault}", path.display())))?;
    Ok(name)
}

/// A path may have `=` in it too.
fn named_path(text: OsString) -> Result<(Option<String>, PathBuf), String> {
    match text.to_str().and_then(|text| text.split_once('=')) {
        Some((name, path)) if !name.contains(std::path::is_separator) && !Path::new(&text).exists() => {
            check_name(name).map(|()| (Some(name.to_owned()), path.into()))
        }
        _ => Ok((None, text.into())),
    }
}
