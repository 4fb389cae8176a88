//! `spielwerk serve`.

use std::{
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
    sync::Arc,
};

use anyhow::{Context, Result};

use super::{bad_input, bot_files::BotFiles};
use crate::{
    bots::Bots,
    daemon::{Caps, Daemon},
    os::Stream,
    plugin::{Status, catalogue},
    server::{pipe, tcp},
};

/// Serve the protocol on standard input and output, or on TCP
#[derive(clap::Args, Default)]
#[command(after_help = "Example: spielwerk serve --tcp 7070")]
pub(super) struct Args {
    /// Listen there instead; the host is 127.0.0.1 by default, and port 0 picks a free one
    #[arg(long, value_name = "[HOST:]PORT", value_parser = address)]
    tcp: Option<SocketAddr>,
    #[command(flatten)]
    daemon: DaemonArgs,
}

/// The flags of every command that serves clients.
#[derive(clap::Args, Default)]
pub(super) struct DaemonArgs {
    /// What clients on the network must send; any address but loopback needs one
    #[arg(long, env = "SPIELWERK_TOKEN", hide_env_values = true)]
    token: Option<String>,
    #[command(flatten)]
    bot_files: BotFiles,
    #[command(flatten)]
    caps: Caps,
}

impl DaemonArgs {
    /// `address` is where it will listen, if anywhere.
    pub(super) fn start(self, address: Option<SocketAddr>) -> Result<Arc<Daemon>> {
        let token = self.token.filter(|token| !token.is_empty());
        if let Some(address) = address.filter(|address| token.is_none() && !address.ip().is_loopback()) {
            return Err(bad_input(format!("others can reach {address}, so it needs --token or SPIELWERK_TOKEN")));
        }
        self.bot_files.install()?;
        if !catalogue::given().is_empty() {
            std::thread::Builder::new().name("plugins".into()).spawn(warn_of_broken_plugins)?;
        }
        Ok(Daemon::new(Bots::installed(), self.caps, token))
    }
}

pub(super) fn run(Args { tcp, daemon }: Args) -> Result<()> {
    let daemon = daemon.start(tcp)?;
    match tcp {
        Some(address) => tcp::serve(&daemon, address).with_context(|| format!("cannot listen on {address}")),
        None => {
            let (input, output) = Stream::standard()?;
            Ok(pipe::serve(&daemon, input, output)?)
        }
    }
}

/// Whoever names a plugin should hear at once if it is of no use, and need not wait to be served meanwhile.
fn warn_of_broken_plugins() {
    catalogue::given().iter().for_each(|library| library.begin());
    for library in catalogue::given() {
        match library.status(|_| None) {
            Status::Failed(failure) => eprintln!("warning: {failure}"),
            Status::Loaded(plugin) if Bots::installed().built_in_names().contains(&&*plugin.kind.name) => {
                let (name, path) = (&plugin.kind.name, library.path.display());
                eprintln!(
                    "warning: a built-in bot is called `{name}` too; rename the plugin with --plugin NAME={path}"
                );
            }
            Status::Loaded(_) | Status::Loading(_) => {}
        }
    }
}

fn address(text: &str) -> Result<SocketAddr, String> {
    if let Ok(port) = text.strip_prefix(':').unwrap_or(text).parse() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let mut addresses = text.to_socket_addrs().map_err(|error| format!("expected a port or HOST:PORT ({error})"))?;
    addresses.next().ok_or_else(|| "the host has no address".to_owned())
}
