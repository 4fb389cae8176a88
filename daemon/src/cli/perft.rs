//! `spielwerk perft`.

use anyhow::Result;
use spielwerk_protocol::{Perft, make};
use spielwerk_service::{Resources, connect};

use super::{
    args::{RuleArgs, game_names},
    output,
};

/// Count the positions some plies on
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk perft checkers 8 --rule order=5 --divide")]
pub(super) struct Args {
    #[arg(help = game_names())]
    game: String,
    /// The plies; throws count as plies, and draw rules are ignored
    depth: u32,
    /// Count from here instead of the start
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    position: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
    /// Threads to count with
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Hash memory, to count a transposed position once
    #[arg(long, value_name = "MIB")]
    hash: Option<usize>,
    /// Also print the count behind each first move
    #[arg(long)]
    divide: bool,
    /// Print the protocol's result
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Args { game, depth, position, rules, threads, hash, divide, json }: Args) -> Result<()> {
    let rules = Some(rules.resolve(&game)?);
    let request = make!(Perft { game: Some(game), rules, position, depth, threads, hash, divide: Some(divide) });
    let bar = output::progress_bar(1000);
    let count =
        connect(&Resources::default()).watch(&request, |info| bar.set_position((1000.0 * info.progress) as u64))?;
    bar.finish_and_clear();
    if json {
        return output::json(&count);
    }
    for (text, nodes) in count.divide.iter().flatten() {
        output::line(format_args!("{text}: {nodes}"))?;
    }
    output::line(count.nodes)
}
