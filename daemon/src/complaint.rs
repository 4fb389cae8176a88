//! Errors as the user gets them.

pub(crate) use spielwerk_games::text::printable;
use spielwerk_protocol::{ClientError, Error, ErrorCode};

/// Marks an error as the user's, for exit status 2.
pub(crate) fn bad_input(error: impl std::fmt::Display) -> anyhow::Error {
    Error::new(ErrorCode::BadRequest, format!("{error:#}")).into()
}

pub(crate) fn is_bad_input(error: &anyhow::Error) -> bool {
    let refusal = match error.downcast_ref() {
        Some(ClientError::Refused(refusal)) => Some(refusal),
        _ => error.downcast_ref::<Error>(),
    };
    refusal.is_some_and(|refusal| !matches!(refusal.code, ErrorCode::Busy | ErrorCode::BotFailed | ErrorCode::Internal))
        || error.downcast_ref().is_some_and(spielwerk_files::Error::is_bad_input)
}
