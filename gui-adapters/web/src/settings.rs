//! `POST /settings/read` and `/settings/write`: rule sets and profiles, by the command line's own reader and writer.
//! Each opens a [`Link`], so that the token rule and the cap on connections hold here too.

use axum::{
    body::{Body, Bytes, to_bytes},
    extract::State,
};
use serde_json::json;
use spielwerk_protocol::ErrorCode;

use crate::{
    backend::Shared,
    link::{Answer, Link},
};

const MAX_BYTES: usize = 1 << 20;

pub(crate) async fn read(State(backend): State<Shared>, _admitted: Link, body: Body) -> Result<Answer, Answer> {
    let settings = backend.read_settings(&whole(body).await?);
    settings.map(Answer::result).map_err(|message| Answer::error(ErrorCode::BadFile, &message))
}

pub(crate) async fn write(State(backend): State<Shared>, _admitted: Link, body: Body) -> Result<Answer, Answer> {
    let settings = serde_json::from_slice(&whole(body).await?)
        .map_err(|error| Answer::error(ErrorCode::BadJson, &error.to_string()))?;
    let text = backend.write_settings(settings).map_err(|message| Answer::error(ErrorCode::BadRequest, &message))?;
    Ok(Answer::result(json!({"text": text})))
}

async fn whole(body: Body) -> Result<Bytes, Answer> {
    let too_large = |_| Answer::error(ErrorCode::TooLarge, &format!("the file may have {MAX_BYTES} bytes at most"));
    to_bytes(body, MAX_BYTES).await.map_err(too_large)
}
