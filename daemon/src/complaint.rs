//! Errors as the user gets them.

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
}

/// Text from a file or a bot, made safe for a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
