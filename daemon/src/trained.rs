//! The bots that play with the weights files of the command line.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use anyhow::Result;
use spielwerk_engine::{BotError, BotKind, Endgames, Weights, registry};
use spielwerk_games::Error;

use crate::{complaint::bad_input, files};

const MAX_BYTES: u64 = 64 << 20;

static GIVEN: OnceLock<Vec<Trained>> = OnceLock::new();
pub(crate) static ENDGAMES: OnceLock<Endgames> = OnceLock::new();

pub(crate) fn endgames() -> &'static Endgames {
    static NONE: std::sync::LazyLock<Endgames> = std::sync::LazyLock::new(Endgames::default);
    ENDGAMES.get().unwrap_or(&NONE)
}

pub(crate) struct Trained {
    pub(crate) game: &'static str,
    pub(crate) kind: BotKind,
    path: PathBuf,
}

pub(crate) fn given() -> &'static [Trained] {
    GIVEN.get().map_or(&[], Vec::as_slice)
}

/// The weights that the bot of this name plays with.
pub(crate) fn file_of(name: &str) -> Option<&'static Path> {
    given().iter().find(|bot| bot.kind.name == name).map(|bot| &*bot.path)
}

/// Loads each file as the bot of that name. Only the first call counts.
pub(crate) fn give(files: &[(String, &Path)]) -> Result<()> {
    let bots = files.iter().map(|(name, path)| load(name, path)).collect::<Result<_>>()?;
    GIVEN.get_or_init(|| bots);
    Ok(())
}

pub(crate) fn read(path: &Path) -> Result<Weights> {
    Weights::from_bytes(&files::read(path, MAX_BYTES)?).map_err(|damage| bad_input(refusal(path, damage)))
}

fn load(name: &str, path: &Path) -> Result<Trained> {
    let weights = read(path)?;
    let kind = registry::trained(&weights, endgames()).map_err(|error| bad_input(refusal(path, error)))?;
    let game = registry::game(&weights.game).expect("it has a bot").family.name;
    let (create, file) = (kind.create.clone(), path.to_owned());
    let kind = BotKind {
        name: name.to_owned().into(),
        about: format!("{}, with weights from a file", kind.about).into(),
        create: Arc::new(move |table, options| match create(table, options) {
            // Clients on the network learn the file's name, but not its folder.
            Err(BotError::Game(Error::Refused(mismatch))) => {
                Err(Error::Refused(refusal(Path::new(file.file_name().unwrap_or_default()), mismatch)).into())
            }
            created => created,
        }),
        ..kind
    };
    Ok(Trained { game, kind, path: path.to_owned() })
}

fn refusal(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("cannot use {}: {cause}", path.display())
}
