//! Internals of the `spielwerk` binary: the board for the browser, and the protocol over a WebSocket and HTTP.
//!
//! It holds no rules and checks no token: each socket and each request becomes a connection of its own to the daemon.

mod accept;
mod backend;
mod frames;
mod guard;
mod link;
mod page;
mod rpc;
mod settings;
mod site;
mod socket;
mod visit;

use std::sync::Arc;

use axum::{
    Router, middleware,
    routing::{get, post},
};
use tokio::net::TcpListener;

use self::backend::Shared;
pub use self::{backend::Backend, guard::Origin, site::serve_site};

/// Serves until the future is dropped. Pages from `origins` may use the routes too.
pub async fn serve(listener: TcpListener, backend: impl Backend, origins: Vec<Origin>) -> ! {
    let max_connections = backend.max_connections();
    let routes = Router::new()
        .route("/ws", get(socket::upgrade))
        .route("/rpc", post(rpc::call))
        .route("/settings/read", post(settings::read))
        .route("/settings/write", post(settings::write))
        .fallback(get(page::file))
        .layer(middleware::from_fn_with_state(Arc::from(origins), guard::check))
        .with_state(Arc::new(backend) as Shared);
    accept::forever(listener, routes, max_connections).await
}
