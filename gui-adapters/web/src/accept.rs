//! HTTP connections, under a cap and a deadline like those of the protocol's own.

use std::{sync::Arc, time::Duration};

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use spielwerk_protocol::ErrorCode;
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{sleep, timeout},
};

use crate::{
    link::Answer,
    visit::{PATIENCE, Visit},
};

/// How long a peer beyond the cap has to ask, and to read the refusal.
const REFUSAL: Duration = Duration::from_secs(2);
/// A browser fetches the page over several connections, which speak no protocol.
const SPARE_PLACES: usize = 32;
const MAX_HEAD_BYTES: usize = 64 << 10;

pub(crate) async fn forever(listener: TcpListener, routes: Router, max_connections: usize) -> ! {
    let places = Arc::new(Semaphore::new(max_connections + SPARE_PLACES));
    loop {
        match (listener.accept().await, places.clone().try_acquire_owned()) {
            (Ok((stream, _)), Ok(place)) => drop(tokio::spawn(receive(stream, routes.clone(), place))),
            (Ok((stream, _)), Err(_)) => drop(tokio::spawn(refuse(stream))),
            (Err(error), _) => {
                eprintln!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn receive(stream: TcpStream, routes: Router, place: OwnedSemaphorePermit) {
    let visit = Arc::new(Visit::new(place));
    let overdue = async {
        sleep(PATIENCE).await;
        if visit.is_admitted() {
            std::future::pending().await
        }
    };
    tokio::select! {
        () = answer(stream, routes.layer(Extension(visit.clone())), true) => {}
        () = overdue => {}
    }
}

async fn refuse(stream: TcpStream) {
    let busy = async || Answer::error(ErrorCode::Busy, "the daemon has its limit of connections");
    let _patience = timeout(REFUSAL, answer(stream, Router::new().fallback(busy), false)).await;
}

/// Ends with the connection, or when that has become a WebSocket.
async fn answer(stream: TcpStream, routes: Router, keep_alive: bool) {
    let _best_effort = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MAX_HEAD_BYTES).keep_alive(keep_alive);
    let _peers_fault =
        http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes)).with_upgrades().await;
}
