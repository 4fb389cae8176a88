//! `spielwerk analyse`.

mod args;
mod folder;
mod listing;
mod position;
mod record;

use std::{path::Path, process::ExitCode};

use anyhow::Result;
pub(super) use args::Args;
use spielwerk_engine::registry;
use spielwerk_protocol::{Import, make};
use spielwerk_resources::lookup;
use spielwerk_service::records::Source;

use crate::complaint::bad_input;

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let (game, subject) = match (args.first.as_deref(), args.second.as_deref()) {
        (Some(first), None) if args.position.is_none() && registry::game(first).is_none() => (None, Some(first)),
        given => given,
    };
    let game_of =
        |text| Source::new(text, &make!(Import { game: game.map(str::to_owned) })).map(|it| it.game_of_position());
    let position = match subject.map(|text| (text, Path::new(text))) {
        Some((_, path)) if path.is_dir() => return folder::run(&args, game, path),
        Some((text, path)) if text == "-" || path.exists() => return record::run(&args, game, path),
        // What is no file may be a pasted position.
        Some((text, _)) if text.contains(':') || game_of(text).is_ok_and(|game| game.is_some()) => Some(text),
        Some((name, _)) if game.is_none() && !name.contains(['.', '/', '\\']) => return Err(unknown_game(name)),
        Some((_, missing)) => return record::run(&args, game, missing),
        None => args.position.as_deref(),
    };
    if args.index.is_some() || args.out.is_some() || args.player.is_some() {
        return Err(bad_input("--index, --out and --player are for a file or a folder, and none was given"));
    }
    let game = match (game, position.filter(|&text| text != "start")) {
        (None, Some(text)) => game_of(text).map_err(|error| bad_input(error.message))?,
        _ => game,
    };
    let game =
        game.ok_or_else(|| bad_input("name the game, as in `spielwerk analyse checkers`, or a record's file"))?;
    position::run(&args, game, position).map(|()| ExitCode::SUCCESS)
}

fn unknown_game(name: &str) -> anyhow::Error {
    let hint = lookup::find_game(name).err().map(|error| error.message).unwrap_or_default();
    bad_input(format!("there is no file `{name}`, and it is an {hint}"))
}
