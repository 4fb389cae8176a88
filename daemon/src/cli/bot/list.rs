//! `spielwerk bot list`.

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use spielwerk_engine::registry;

use crate::{
    bots::Bots,
    cli::{bot_files::BotFiles, output},
    plugin::{Library, Status, catalogue},
};

/// List the built-in bots and the plugins, and say why a library does not load
#[derive(clap::Args)]
#[command(after_help = "Example: SPIELWERK_BOTS=~/bots spielwerk bot list")]
pub(super) struct Args {
    #[command(flatten)]
    bot_files: BotFiles,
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
    args.bot_files.install()?;
    let bots = Bots::installed();
    let (mut listed, mut unusable) = (Vec::new(), Vec::new());
    for name in bots.built_in_names() {
        let games = bots.named(name)?.into_iter().map(|(game, _)| game).collect();
        let path = crate::trained::file_of(name).map(|path| path.display().to_string());
        listed.push(Listed { name: name.to_owned(), version: env!("CARGO_PKG_VERSION").to_owned(), games, path });
    }
    for library in catalogue::all() {
        match describe(library, &bots) {
            Ok(plugin) => listed.push(plugin),
            Err(message) => unusable.push(Unusable { path: library.path.display().to_string(), message }),
        }
    }
    let folders: Vec<String> = catalogue::folders().iter().map(|folder| folder.display().to_string()).collect();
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

fn describe(library: &'static Library, bots: &Bots) -> Result<Listed, String> {
    let plugin = match library.status(|_| None) {
        Status::Loaded(plugin) => plugin,
        Status::Failed(failure) => return Err(failure),
        Status::Loading(_) => unreachable!("there was no deadline"),
    };
    let name = plugin.kind.name.to_string();
    if !std::ptr::eq(bots.named(&name).map_err(|error| error.message)?[0].1, &plugin.kind) {
        return Err(format!("another bot is called `{name}` too; --plugin NAME=PATH renames this one"));
    }
    let (version, games) = (plugin.manifest.version.clone(), plugin.manifest.games.clone());
    Ok(Listed { name, version, games, path: Some(library.path.display().to_string()) })
}
