//! `spielwerk web`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::{Context, Result};
use serde_json::Value;
use spielwerk_resources::settings_file;
use spielwerk_web::{Backend, Origin};
use tokio::{io::DuplexStream, task::JoinHandle};

use super::serve::DaemonArgs;
use crate::transport::{
    network::{self, Door},
    tcp,
};

/// What is on its way between the web server and a connection, as in a socket's buffer.
const BUFFER_BYTES: usize = 64 << 10;

/// Play in the browser, and serve the protocol over a WebSocket and HTTP
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk web --port 8080")]
pub(super) struct Args {
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7071)]
    port: u16,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Also serve pages from there, such as http://localhost:5173, and answer to its host name
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,
    #[command(flatten)]
    daemon: DaemonArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let address = SocketAddr::new(args.host, args.port);
    let served = network::serve(&args.daemon.start(Some(address))?, async |door| {
        let listener = tcp::listen(address)?;
        eprintln!("listening on http://{}", listener.local_addr()?);
        spielwerk_web::serve(listener, door, args.allow_origin).await
    });
    served.with_context(|| format!("cannot listen on {address}; --port chooses another port"))
}

impl Backend for Door {
    fn connect(&self) -> (DuplexStream, JoinHandle<()>) {
        let (theirs, ours) = tokio::io::duplex(BUFFER_BYTES);
        let (input, output) = tokio::io::split(ours);
        (theirs, self.admit(input, output))
    }

    fn max_connections(&self) -> usize {
        self.daemon.caps.max_connections as usize
    }

    fn read_settings(&self, file: &[u8]) -> Result<Value, String> {
        settings_file::to_json(file)
    }

    fn write_settings(&self, settings: Value) -> Result<String, String> {
        settings_file::from_json(settings)
    }
}
