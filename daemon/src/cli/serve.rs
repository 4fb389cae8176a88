//! `spielwerk serve`.

use std::{
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
    sync::Arc,
};

use anyhow::{Context, Result};
use spielwerk_host::plugin::Catalogue;
use spielwerk_resources::{BotSpec, PluginStatus};
use spielwerk_service::daemon::{Caps, Daemon};

use super::resources::ResourceArgs;
use crate::{
    complaint::bad_input,
    transport::{stdio, tcp},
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
    /// A further bot for clients to name: an entry's folder, or exec:COMMAND
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<BotSpec>,
    #[command(flatten)]
    resources: ResourceArgs,
    #[command(flatten)]
    caps: CapArgs,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Caps for all connections together")]
struct CapArgs {
    /// Open connections [default: 1024]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_connections: Option<u32>,
    /// Threads of a job. Each job has one; the rest are shared [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1024))]
    max_threads: Option<u32>,
    /// Hash memory [default: 16384]
    #[arg(long, value_name = "MIB")]
    max_hash: Option<u32>,
    /// Requests that are being read or are queued [default: 512]
    #[arg(long, value_name = "MIB")]
    max_input: Option<u32>,
}

impl CapArgs {
    fn resolve(&self) -> Caps {
        let usual = Caps::default();
        Caps {
            max_connections: self.max_connections.unwrap_or(usual.max_connections),
            max_threads: self.max_threads.unwrap_or(usual.max_threads),
            max_hash: self.max_hash.unwrap_or(usual.max_hash),
            max_input: self.max_input.unwrap_or(usual.max_input),
        }
    }
}

impl DaemonArgs {
    /// `address` is where it will listen, if anywhere.
    pub(super) fn start(self, address: Option<SocketAddr>) -> Result<Arc<Daemon>> {
        let token = self.token.filter(|token| !token.is_empty());
        if let Some(address) = address.filter(|address| token.is_none() && !address.ip().is_loopback()) {
            return Err(bad_input(format!("others can reach {address}, so it needs --token or SPIELWERK_TOKEN")));
        }
        let (mut resources, host) = self.resources.load_with_host()?;
        for spec in self.bots {
            resources.add_guest(&resources.locate(spec))?;
        }
        if !host.catalogue.given().is_empty() {
            let taken = resources.built_in_names();
            let warn = move || warn_of_broken_plugins(&host.catalogue, &taken);
            std::thread::Builder::new().name("plugins".into()).spawn(warn)?;
        }
        Ok(Daemon::new(resources, self.caps.resolve(), token))
    }
}

pub(super) fn run(Args { tcp, daemon }: Args) -> Result<()> {
    let daemon = daemon.start(tcp)?;
    match tcp {
        Some(address) => tcp::serve(&daemon, address).with_context(|| format!("cannot listen on {address}")),
        None => Ok(stdio::serve(&daemon)?),
    }
}

/// Whoever names a plugin should hear at once if it is of no use, and need not wait to be served meanwhile.
fn warn_of_broken_plugins(catalogue: &Catalogue, taken: &[String]) {
    catalogue.given().iter().for_each(|library| library.begin());
    for library in catalogue.given() {
        match library.status(|_| None) {
            PluginStatus::Failed(failure) => eprintln!("warning: {failure}"),
            PluginStatus::Loaded(plugin) if taken.iter().any(|name| *name == plugin.kind.name) => {
                let (name, path) = (&plugin.kind.name, library.path.display());
                eprintln!(
                    "warning: a built-in bot is called `{name}` too; rename the plugin with --plugin NAME={path}"
                );
            }
            PluginStatus::Loaded(_) | PluginStatus::Loading(_) => {}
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
