//! `POST /settings/read` and `/settings/write`: rule sets and profiles, by the command line's own reader and writer.

use axum::{
    body::{Body, Bytes, to_bytes},
    extract::State,
    http::HeaderMap,
};
use serde_json::json;
use spielwerk_protocol::ErrorCode;

use crate::{
    Shared,
    link::{Answer, Link},
};

const MAX_BYTES: usize = 1 << 20;

pub(crate) async fn read(State(backend): State<Shared>, headers: HeaderMap, body: Body) -> Result<Answer, Answer> {
    let settings = backend.read_settings(&admit(&backend, &headers, body).await?);
    settings.map(Answer::result).map_err(|message| Answer::error(ErrorCode::BadFile, &message))
}

pub(crate) async fn write(State(backend): State<Shared>, headers: HeaderMap, body: Body) -> Result<Answer, Answer> {
    let settings = serde_json::from_slice(&admit(&backend, &headers, body).await?)
        .map_err(|error| Answer::error(ErrorCode::BadJson, &error.to_string()))?;
    let text = backend.write_settings(settings).map_err(|message| Answer::error(ErrorCode::BadRequest, &message))?;
    Ok(Answer::result(json!({"text": text})))
}

/// The token rule and the cap on connections hold here too.
async fn admit(backend: &Shared, headers: &HeaderMap, body: Body) -> Result<Bytes, Answer> {
    let _place = Link::with_token(backend, headers).await?;
    let too_large = |_| Answer::error(ErrorCode::TooLarge, &format!("the file may have {MAX_BYTES} bytes at most"));
    to_bytes(body, MAX_BYTES).await.map_err(too_large)
}
