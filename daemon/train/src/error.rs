//! Why training fails.

use std::{fmt::Display, path::Path};

use spielwerk_engine::BotError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What was asked for cannot be done with these settings or files.
    #[error("{0}")]
    Refused(String),
    /// The weights to start from do not fit.
    #[error("{0}")]
    UnfitWeights(String),
    #[error(transparent)]
    File(#[from] spielwerk_files::Error),
    #[error(transparent)]
    Bot(BotError),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn unusable(path: &Path, cause: impl Display) -> Self {
        Self::Refused(format!("cannot use {}: {cause}", path.display()))
    }
}

impl From<spielwerk_games::Error> for Error {
    fn from(error: spielwerk_games::Error) -> Self {
        Self::Refused(error.to_string())
    }
}

impl From<BotError> for Error {
    fn from(error: BotError) -> Self {
        match error {
            BotError::Game(refusal) => refusal.into(),
            failure => Self::Bot(failure),
        }
    }
}
