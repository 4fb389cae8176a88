//! Internals of the `spielwerk` binary: the board for the browser, and the protocol over a WebSocket and HTTP.
//!
//! It holds no rules and checks no token: each socket and each request becomes a connection of its own to the daemon.

mod accept;
mod frames;
mod guard;
mod link;
mod page;
mod rpc;
mod settings;
mod socket;

use std::sync::Arc;

use axum::{
    Router, middleware,
    routing::{get, post},
};
pub use guard::Origin;
use serde_json::Value;
use tokio::{io::DuplexStream, net::TcpListener, task::JoinHandle};

/// What the server needs of the daemon.
pub trait Backend: Send + Sync + 'static {
    /// A new connection, which speaks the line protocol, and the task that serves it. Dropping it cancels its jobs.
    fn connect(&self) -> (DuplexStream, JoinHandle<()>);

    /// How many of those it serves at once.
    fn max_connections(&self) -> usize;

    /// A rule set's or a profile's file as `{game, bot, values}`.
    fn read_settings(&self, file: &[u8]) -> Result<Value, String>;

    /// The reverse of [`read_settings`](Backend::read_settings).
    fn write_settings(&self, settings: Value) -> Result<String, String>;
}

type Shared = Arc<dyn Backend>;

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
