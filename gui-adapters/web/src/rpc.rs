//! `POST /rpc`: one request, and its result or error.

use std::io;

use axum::body::Body;
use futures_util::StreamExt;
use spielwerk_protocol::ErrorCode;
use tokio::io::{AsyncWrite, AsyncWriteExt};

use crate::link::{Answer, Link, on_one_line};

/// When the client hangs up, this future is dropped, and the job's connection with it.
pub(crate) async fn call(Link { mut requests, mut replies, .. }: Link, body: Body) -> Result<Answer, Answer> {
    tokio::select! {
        biased;
        answer = Answer::next(&mut replies) => {
            answer.ok_or_else(|| Answer::error(ErrorCode::BadJson, "the body holds no request"))
        }
        Err(error) = pass_on(body, &mut requests) => {
            Err(Answer::error(ErrorCode::BadRequest, &format!("the body cannot be read: {error}")))
        }
    }
}

/// Piece by piece, so that the daemon's limits decide how much is held.
async fn pass_on(body: Body, requests: &mut (impl AsyncWrite + Unpin)) -> io::Result<()> {
    let mut pieces = body.into_data_stream();
    while let Some(piece) = pieces.next().await {
        requests.write_all(&on_one_line(&piece.map_err(io::Error::other)?)).await?;
    }
    requests.shutdown().await
}
