//! Why a request failed.

use std::fmt;

names! {
    /// The kind of a failure.
    #[non_exhaustive]
    ErrorCode {
        /// The line is not a JSON text in UTF-8.
        BadJson,
        /// An unknown command or field, or a bad value.
        BadRequest,
        /// No game has that name.
        UnknownGame,
        /// No bot has that name, or it does not play that game.
        UnknownBot,
        /// The request names no game, and the connection has none.
        NoGame,
        /// The position is malformed or impossible.
        BadPosition,
        /// The move breaks a rule.
        IllegalMove,
        /// Several legal moves fit the text.
        AmbiguousMove,
        /// A file's text cannot be read.
        BadFile,
        /// The input is beyond a limit.
        TooLarge,
        /// The daemon lacks room now; the same request may work later.
        Busy,
        /// The token is missing or wrong.
        Unauthorized,
        /// A bot outside the daemon broke down.
        BotFailed,
        /// A fault in the daemon.
        #[default]
        Internal,
        /// One that a later release has added. The daemon never sends this name.
        #[serde(other)]
        #[schemars(skip)]
        Unknown,
    }
}

reply! {
    /// Why a request failed. It changed nothing, and the connection goes on.
    Error {
        /// The kind of failure.
        code: ErrorCode,
        /// The cause, for people.
        message: String;
        /// The path of the field at fault, such as `moves[2]`.
        field: String,
        /// The line of a file, counted from 1.
        line: usize,
        /// For an illegal move the legal ones, and for an ambiguous one those that fit.
        legal: Vec<String>
    }
}

impl Error {
    /// An error that names no field yet.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), ..Self::default() }
    }

    /// Names the field at fault. If one is named already, that one lies inside this one.
    #[must_use]
    pub fn at(mut self, field: impl fmt::Display) -> Self {
        self.field = Some(self.field.map_or_else(|| field.to_string(), |inner| format!("{field}.{inner}")));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        } else if let Some(field) = &self.field {
            write!(f, "{field}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_releases_code_is_still_an_error() {
        let error: Error = serde_json::from_str(r#"{"code":"new_kind","message":"no"}"#).unwrap();
        assert_eq!((error.code, &*error.message), (ErrorCode::Unknown, "no"));
    }
}
