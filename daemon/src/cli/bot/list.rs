//! `spielwerk bot list`.

use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use spielwerk_engine::registry;
use spielwerk_host::plugin::{Library, folders};
use spielwerk_resources::{PluginStatus, Resources};

use crate::cli::{output, resources::ResourceArgs};

/// List the built-in bots and the plugins, and say why a library does not load
#[derive(clap::Args)]
#[command(after_help = "Example: SPIELWERK_BOTS=~/bots spielwerk bot list")]
pub(super) struct Args {
    #[command(flatten)]
    resources: ResourceArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed {
    name: String,
    version: String,
    games: Vec<&'static str>,
    /// `None` for a built-in bot.
    path: Option<String>,
}

#[derive(Serialize)]
struct Unusable {
    path: String,
    message: String,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (resources, host) = args.resources.load_with_host()?;
    let (mut listed, mut unusable) = (Vec::new(), Vec::new());
    for name in resources.built_in_names() {
        let games = resources.named(&name)?.into_iter().map(|(game, _)| game).collect();
        let path = resources.weights_of(&name).map(|path| path.display().to_string());
        listed.push(Listed { name, version: env!("CARGO_PKG_VERSION").to_owned(), games, path });
    }
    for library in host.catalogue.all() {
        match describe(library, &resources) {
            Ok(plugin) => listed.push(plugin),
            Err(message) => unusable.push(Unusable { path: library.path.display().to_string(), message }),
        }
    }
    let folders: Vec<String> = folders().iter().map(|folder| folder.display().to_string()).collect();
    if args.json {
        return output::json(&json!({ "bots": listed, "errors": unusable, "folders": folders }));
    }
    let row = |Listed { name, version, games, path }| {
        let games = if games.len() == registry::games().count() { "all".to_owned() } else { games.join(" ") };
        [name, version, games, path.unwrap_or_else(|| "built in".to_owned())]
            .map(|cell| output::printable(&cell))
            .into()
    };
    output::line(output::headed(&["bot", "version", "games", "from"], listed.into_iter().map(row), usize::MAX))?;
    for Unusable { path, message } in unusable {
        output::line(format_args!("\nLeft out {}:\n  {}", output::printable(&path), output::printable(&message)))?;
    }
    output::line(format_args!("\nPlugins are looked for in\n  {}", folders.join("\n  ")))
}

fn describe(library: &Arc<Library>, resources: &Resources) -> Result<Listed, String> {
    let plugin = match library.status(|_| None) {
        PluginStatus::Loaded(plugin) => plugin,
        PluginStatus::Failed(failure) => return Err(failure),
        PluginStatus::Loading(_) => unreachable!("there was no deadline"),
    };
    let name = plugin.kind.name.to_string();
    if !Arc::ptr_eq(&resources.named(&name).map_err(|error| error.message)?[0].1, &plugin.kind) {
        return Err(format!("another bot is called `{name}` too; --plugin NAME=PATH renames this one"));
    }
    let (version, games) = (plugin.version.clone(), plugin.games.clone());
    Ok(Listed { name, version, games, path: Some(library.path.display().to_string()) })
}
