//! A connection to the daemon, and its replies as HTTP responses.

use std::sync::Arc;

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use serde_json::json;
use spielwerk_protocol::{Body, Error, ErrorCode, Reply};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, Lines, ReadHalf, WriteHalf},
    task::JoinHandle,
};

use crate::{backend::Shared, visit::Visit};

pub(crate) struct Link {
    pub(crate) requests: WriteHalf<DuplexStream>,
    pub(crate) replies: Replies,
    /// Ready when the daemon has let go of its side.
    pub(crate) ended: JoinHandle<()>,
}

pub(crate) type Replies = Lines<BufReader<ReadHalf<DuplexStream>>>;

impl Link {
    pub(crate) fn open(backend: &Shared) -> Self {
        let (stream, ended) = backend.connect();
        let (replies, requests) = tokio::io::split(stream);
        Self { requests, replies: BufReader::new(replies).lines(), ended }
    }
}

/// Opens a connection, and passes on the token of an `Authorization` header.
impl FromRequestParts<Shared> for Link {
    type Rejection = Answer;

    async fn from_request_parts(
        Parts { headers, extensions, .. }: &mut Parts,
        backend: &Shared,
    ) -> Result<Self, Answer> {
        let mut link = Self::open(backend);
        let credentials = headers.get(header::AUTHORIZATION).map(|value| String::from_utf8_lossy(value.as_bytes()));
        let token = credentials.as_deref().and_then(|credentials| credentials.split_once(' '));
        let first = match token.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
            Some((_, token)) => json!({"cmd": "hello", "token": token}),
            None => json!({"cmd": "isready"}),
        };
        // A connection that takes no request has said why.
        let _refused = link.requests.write_all(format!("{first}\n").as_bytes()).await;
        match Answer::next(&mut link.replies).await {
            Some(Answer { code: None, .. }) => {
                extensions.get::<Arc<Visit>>().expect("every connection has its place").admit();
                Ok(link)
            }
            Some(Answer { code: Some(ErrorCode::Unauthorized), .. }) => {
                Err(Answer::error(ErrorCode::Unauthorized, "send the token as `Authorization: Bearer TOKEN`"))
            }
            refusal => Err(refusal.unwrap_or_else(|| Answer::error(ErrorCode::Busy, "the daemon is shutting down"))),
        }
    }
}

/// Makes one line of a JSON text. A carriage return is blank space wherever a line feed is, and as wrong in a string.
pub(crate) fn on_one_line(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|&byte| if byte == b'\n' { b'\r' } else { byte }).collect()
}

/// A request's result or error.
pub(crate) struct Answer {
    line: String,
    code: Option<ErrorCode>,
}

impl Answer {
    pub(crate) fn result(result: serde_json::Value) -> Self {
        Self { line: json!({"id": null, "result": result}).to_string(), code: None }
    }

    pub(crate) fn error(code: ErrorCode, message: &str) -> Self {
        Self { line: json!({"id": null, "error": Error::new(code, message)}).to_string(), code: Some(code) }
    }

    /// Skips a job's progress.
    pub(crate) async fn next(replies: &mut Replies) -> Option<Self> {
        loop {
            let line = replies.next_line().await.ok()??;
            match serde_json::from_str::<Reply>(&line).ok()?.body {
                Body::Info(_) => {}
                Body::Result(_) => return Some(Self { line, code: None }),
                Body::Error(error) => return Some(Self { line, code: Some(error.code) }),
            }
        }
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let status = match self.code {
            None => StatusCode::OK,
            Some(ErrorCode::Unauthorized) => StatusCode::UNAUTHORIZED,
            Some(ErrorCode::TooLarge) => StatusCode::PAYLOAD_TOO_LARGE,
            Some(ErrorCode::Busy) => StatusCode::SERVICE_UNAVAILABLE,
            Some(ErrorCode::BotFailed | ErrorCode::Internal) => StatusCode::INTERNAL_SERVER_ERROR,
            Some(_) => StatusCode::BAD_REQUEST,
        };
        (status, [(header::CONTENT_TYPE, "application/json")], self.line + "\n").into_response()
    }
}
