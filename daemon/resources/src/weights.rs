//! Weights files, and the bots that play with them.

use std::{path::Path, sync::Arc};

use spielwerk_engine::{BotError, BotKind, Endgames, Weights, registry};
use spielwerk_games as games;
use spielwerk_protocol::{Error, ErrorCode};

use crate::wire::file_error;

const MAX_BYTES: u64 = 64 << 20;

pub fn read(path: &Path) -> Result<Weights, Error> {
    let bytes = spielwerk_files::read(path, MAX_BYTES).map_err(file_error)?;
    Weights::from_bytes(&bytes).map_err(|damage| Error::new(ErrorCode::BadFile, refusal(path, damage)))
}

/// The default bot with these weights, and the game that it plays.
pub(crate) fn bot(name: &str, path: &Path, endgames: &Endgames) -> Result<(&'static str, BotKind), Error> {
    let weights = read(path)?;
    let kind =
        registry::trained(&weights, endgames).map_err(|error| Error::new(ErrorCode::BadFile, refusal(path, error)))?;
    let game = registry::game(&weights.game).expect("it has a bot").family.name;
    let (create, file) = (kind.create.clone(), path.to_owned());
    let kind = BotKind {
        name: name.to_owned().into(),
        about: format!("{}, with weights from a file", kind.about).into(),
        create: Arc::new(move |state, options| match create(state, options) {
            // Clients on the network learn the file's name, but not its folder.
            Err(BotError::Game(games::Error::Refused(mismatch))) => {
                Err(games::Error::Refused(refusal(Path::new(file.file_name().unwrap_or_default()), mismatch)).into())
            }
            created => created,
        }),
        ..kind
    };
    Ok((game, kind))
}

fn refusal(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("cannot use {}: {cause}", path.display())
}
