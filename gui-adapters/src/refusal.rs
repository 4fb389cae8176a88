//! Faults in what the peer asked for. Like the daemon's own refusals, they are answered and do not end the adapter.

use anyhow::Result;
use spielwerk_protocol::{Error, ErrorCode};

pub(crate) fn refuse(message: impl Into<String>) -> anyhow::Error {
    Error::new(ErrorCode::BadRequest, message).into()
}

/// Takes a refusal's message, as one line, out of an outcome. Every other error is fatal.
pub(crate) fn refusal<T>(outcome: Result<T>) -> Result<Result<T, String>> {
    match outcome {
        Ok(value) => Ok(Ok(value)),
        Err(error) => Ok(Err(error.downcast::<Error>()?.message.replace(char::is_control, " "))),
    }
}
