//! `GET /ws`: the protocol, with one JSON object a message.

use std::{io, sync::Arc};

use axum::{
    Extension,
    body::Body,
    extract::{Request, State},
    response::Response,
};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use spielwerk_protocol::ErrorCode;
use tokio::{
    io::{AsyncBufRead, AsyncWrite, AsyncWriteExt, BufReader},
    sync::Mutex,
    time::sleep,
};
use tungstenite::{
    handshake::server::create_response_with_body,
    protocol::frame::coding::{CloseCode, Control, Data, OpCode},
};

use crate::{
    backend::Shared,
    frames::{Incoming, Outgoing, forbidden},
    link::{Answer, Link, on_one_line},
    visit::{PATIENCE, Visit},
};

pub(crate) async fn upgrade(
    State(backend): State<Shared>,
    Extension(visit): Extension<Arc<Visit>>,
    request: Request,
) -> Result<Response, Answer> {
    let response = create_response_with_body(&request, Body::empty)
        .map_err(|error| Answer::error(ErrorCode::BadRequest, &error.to_string()))?;
    tokio::spawn(async move {
        if let Ok(socket) = hyper::upgrade::on(request).await {
            relay(socket, Link::open(&backend)).await;
        }
        drop(visit);
    });
    Ok(response)
}

/// A WebSocket has no half-closed state: when the client ends, the link is dropped, which cancels its jobs.
async fn relay(socket: Upgraded, Link { mut requests, mut replies, ended }: Link) {
    let (from_client, to_client) = tokio::io::split(TokioIo::new(socket));
    let to_client = Mutex::new(Outgoing::new(to_client));
    let inward = async {
        let (code, reason) = match pass_on(BufReader::new(from_client), &mut requests, &to_client).await {
            Ok(()) => (CloseCode::Normal, String::new()),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => (CloseCode::Protocol, error.to_string()),
            Err(error) => return Err(error),
        };
        to_client.lock().await.close(code, &reason).await
    };
    let outward = async {
        while let Some(line) = replies.next_line().await? {
            to_client.lock().await.send(OpCode::Data(Data::Text), line.as_bytes()).await?;
        }
        to_client.lock().await.close(CloseCode::Normal, "").await
    };
    let overdue = async {
        let _ended = ended.await;
        sleep(PATIENCE).await;
    };
    // After our closing frame the client's is awaited: a socket with unread input would be reset, and its replies lost.
    tokio::select! {
        _ = inward => {}
        Err(_) = outward => {}
        () = overdue => {}
    }
}

/// Piece by piece, so that the daemon's limits decide how much is held. Ends at the client's closing frame.
async fn pass_on(
    mut input: impl AsyncBufRead + Unpin,
    requests: &mut (impl AsyncWrite + Unpin),
    to_client: &Mutex<Outgoing<impl AsyncWrite + Unpin>>,
) -> io::Result<()> {
    let mut in_message = false;
    loop {
        let mut frame = Incoming::begin(&mut input).await?;
        match frame.opcode {
            OpCode::Data(kind) if (kind == Data::Continue) != in_message => {
                return Err(forbidden("the fragments of a message must follow each other"));
            }
            OpCode::Data(_) => {
                // If the daemon reads no more, its last replies end the relay.
                while let Some(piece) = frame.piece(&mut input).await? {
                    let _closed = requests.write_all(&on_one_line(&piece)).await;
                }
                in_message = !frame.is_final;
                if frame.is_final {
                    let _closed = requests.write_all(b"\n").await;
                }
            }
            OpCode::Control(kind) => {
                let mut payload = Vec::new();
                while let Some(piece) = frame.piece(&mut input).await? {
                    payload.extend(piece);
                }
                match kind {
                    Control::Close => return Ok(()),
                    Control::Ping => to_client.lock().await.send(OpCode::Control(Control::Pong), &payload).await?,
                    Control::Pong | Control::Reserved(_) => {}
                }
            }
        }
    }
}
