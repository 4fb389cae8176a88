//! The flags that all adapters share: the daemon, the bot, the rules and the limits.

use std::net::TcpStream;

use anyhow::{Context, Result};
use clap::value_parser;
use spielwerk_adapters::{Limits, Setup};
use spielwerk_engine::MAX_DEPTH;
use spielwerk_protocol::Client;

use crate::cli::args::{BotArgs, RuleArgs};

#[derive(clap::Args)]
pub(super) struct SetupArgs {
    /// Use a running daemon instead of one in this process
    #[arg(long, value_name = "[HOST:]PORT")]
    connect: Option<String>,
    /// The token of that daemon
    #[arg(long, env = "SPIELWERK_TOKEN", hide_env_values = true)]
    token: Option<String>,
    #[command(flatten)]
    bot: BotArgs,
    #[command(flatten)]
    rules: RuleArgs,
    /// The most plies to look ahead for any move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// The most positions to visit for any move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most time for any move [default: the profile's]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Never resign or agree to a draw, as it otherwise does in XBoard and GNU Backgammon
    #[arg(long)]
    play_on: bool,
}

impl SetupArgs {
    pub(super) fn resolve(self, game: &str) -> Result<Setup> {
        let Self { connect: address, token, bot, rules, depth, nodes, movetime, play_on } = self;
        let client = address.map_or_else(|| bot.connect(), |address| remote(&address))?;
        let movetime = movetime.or(bot.movetime(game)?);
        let ((bot, options), rules) = (bot.resolve(game)?, rules.resolve(game)?);
        Ok(Setup {
            client,
            token,
            bot,
            options,
            game: game.to_owned(),
            rules,
            limits: Limits { depth, nodes, movetime },
            plays_on: play_on,
        })
    }
}

fn remote(address: &str) -> Result<Client> {
    let socket = call(address, "a daemon")?;
    Ok(Client::new(socket.try_clone()?, socket))
}

/// Connects to `[HOST:]PORT`.
pub(super) fn call(address: &str, whom: &str) -> Result<TcpStream> {
    let socket = match address.trim_start_matches(':').parse::<u16>() {
        Ok(port) => TcpStream::connect(("127.0.0.1", port)),
        Err(_) => TcpStream::connect(address),
    };
    let socket = socket.with_context(|| format!("cannot connect to {whom} at {address}"))?;
    socket.set_nodelay(true)?;
    Ok(socket)
}
