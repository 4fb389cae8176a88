//! The flags of `spielwerk league`.

use std::{
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
};

use clap::value_parser;
use spielwerk_arena::{MAX_CONCURRENCY, MAX_GAMES};
use spielwerk_resources::BotSpec;

use crate::cli::{
    args::{RuleArgs, game_names},
    limits::LimitFields,
    resources::ResourceArgs,
    sandbox::SandboxArgs,
};

/// Run a competition among folders of code, each in a sandbox, with a site that shows it
///
/// The same command goes on where it stopped, and a new or changed entry plays only its missing games.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spielwerk league checkers --entries entries --out season --games 20
  spielwerk league checkers --entries entries --out season --watch --serve 7072
  spielwerk league evo --entries clubs --out cup --rounds 10")]
pub(crate) struct Args {
    #[arg(help = format!("evo, {}", game_names()))]
    pub(super) game: String,
    /// The folder with a folder for each entry
    #[arg(long, value_name = "DIR")]
    pub(super) entries: PathBuf,
    /// The folder for the results and the site; the logs go beside it, into DIR.logs
    #[arg(long, value_name = "DIR")]
    pub(super) out: PathBuf,
    /// A full round robin of so many games a pairing, rounded up to pairs [default: the games that settle the ranking
    /// fastest; in EVO, 10000 matches a pairing in each round]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    pub(super) games: Option<u64>,
    /// Without --games, an entry is done when its rating is known this well, or its place is clear [default: 30]
    #[arg(long, value_name = "ELO", conflicts_with = "games", value_parser = value_parser!(u32).range(1..))]
    pub(super) precision: Option<u32>,
    /// The rounds of an EVO season [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1000))]
    pub(super) rounds: Option<u64>,
    /// A reference bot, as in `spielwerk match`
    #[arg(long = "bot", value_name = "SPEC")]
    pub(super) bots: Vec<BotSpec>,
    /// Keep running, and take entries as they arrive, change and go
    #[arg(long)]
    pub(super) watch: bool,
    /// For how long a folder must stay as it is before --watch takes it
    #[arg(long, value_name = "MS", default_value_t = 3000, requires = "watch")]
    pub(super) settle: u32,
    /// Serve the site until interrupted, on this machine only unless a host is given
    #[arg(long, value_name = "[HOST:]PORT", value_parser = address)]
    pub(super) serve: Option<SocketAddr>,
    /// Show the entries' logs on the site
    #[arg(long)]
    pub(super) publish_logs: bool,
    /// Games at once [default: half of the cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_CONCURRENCY))]
    pub(super) concurrency: Option<u64>,
    /// Have the games played by `spielwerk worker --entries DIR` processes, through this NATS server
    #[arg(long, value_name = "URL")]
    pub(super) nats: Option<String>,
    /// balanced, unbalanced, three-move or a file, as in `spielwerk match` [default: balanced]
    #[arg(long, value_name = "BOOK")]
    pub(super) openings: Option<PathBuf>,
    /// Decides the openings and the bots' seeds, but never the dice of a board game [default: the season's, or a new one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Print the standings as JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) rules: RuleArgs,
    #[command(flatten)]
    pub(super) resources: ResourceArgs,
    #[command(flatten)]
    pub(super) limits: LimitFields,
    /// Run the entries without a sandbox, with all of your rights
    #[arg(long, help_heading = "Sandbox", conflicts_with_all = ["memory", "processes", "scratch"])]
    pub(super) trust: bool,
    /// Whether entries that are plugins may use the built-in evaluation [default: false]
    #[arg(long, value_name = "BOOL", help_heading = "Sandbox")]
    pub(super) host_eval: Option<bool>,
    #[command(flatten)]
    pub(super) sandbox: SandboxArgs,
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let named = || text.to_socket_addrs().ok()?.next();
    let found = text.parse().ok().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into()).or_else(named);
    found.ok_or_else(|| "expected a port, or HOST:PORT as in 0.0.0.0:7072".to_owned())
}
