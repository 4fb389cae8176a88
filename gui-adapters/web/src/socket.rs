//! `GET /ws`: the protocol, with one JSON object a message.

use axum::{
    extract::{
        State,
        ws::{Message, WebSocket, WebSocketUpgrade},
    },
    response::Response,
};
use futures_util::{SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;

use crate::{
    Shared,
    link::{Link, on_one_line},
};

/// A little over the daemon's limit for a line, so that it is the daemon that says `too_large`. A message is held
/// whole, so a longer one closes the socket.
const MAX_MESSAGE_BYTES: usize = 17 << 20;

pub(crate) async fn upgrade(State(backend): State<Shared>, request: WebSocketUpgrade) -> Response {
    let request = request.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    request.on_upgrade(move |socket| relay(socket, Link::open(&backend)))
}

/// A WebSocket has no half-closed state: when either side ends, the link is dropped, which cancels its jobs.
async fn relay(socket: WebSocket, Link { mut requests, mut replies }: Link) {
    let (mut to_client, mut from_client) = socket.split();
    let inward = async {
        while let Some(Ok(message)) = from_client.next().await {
            if matches!(message, Message::Text(_) | Message::Binary(_)) {
                let mut line = on_one_line(&message.into_data());
                line.push(b'\n');
                // If the daemon reads no more, its last replies end the relay.
                let _closed = requests.write_all(&line).await;
            }
        }
    };
    let outward = async {
        while let Ok(Some(line)) = replies.next_line().await {
            to_client.send(Message::text(line)).await?;
        }
        to_client.close().await
    };
    tokio::select! {
        () = inward => {}
        _ = outward => {}
    }
}
