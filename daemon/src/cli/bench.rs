//! `spielwerk bench`.

use std::time::Instant;

use anyhow::Result;
use serde_json::json;
use spielwerk_engine::registry::{self, Entry};
use spielwerk_games::{Rng, Turn, options::settings};
use spielwerk_protocol::{Client, Go, NewGame, Settings, make};
use spielwerk_resources::lookup;
use spielwerk_service::{Resources, connect};

use super::output;

/// The positions of each game: the start, and then one after every few plies of seeded random play.
const POSITIONS: u64 = 12;
const PLIES_APART: usize = 4;

/// Search a fixed set of positions, and print the speed and a signature of the search
///
/// With one thread the node count is the same on every machine, and changes whenever the search or an evaluation does.
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk bench checkers --threads 2")]
pub(super) struct Args {
    /// Only this game
    game: Option<String>,
    /// Threads to search with
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: u32,
    /// Another depth than each game's usual one
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    let entries: Vec<&Entry> = match &args.game {
        Some(game) => vec![lookup::find_game(game)?],
        None => registry::games().collect(),
    };
    let mut client = connect(&Resources::default());
    let (mut games, mut signature) = (Vec::new(), 0);
    for entry in entries {
        let (game, start) = (entry.family.name, Instant::now());
        let nodes = search_positions(&mut client, game, args.depth.unwrap_or(entry.bench_depth), args.threads)?;
        let (time, nps) = (start.elapsed().as_millis(), (nodes as f64 / start.elapsed().as_secs_f64()) as u64);
        if !args.json {
            output::line(format_args!("{game:<12} {nodes:>11} nodes {time:>6} ms {nps:>11} nodes/s"))?;
        }
        games.push(json!({ "game": game, "nodes": nodes, "time": time, "nps": nps }));
        signature += nodes;
    }
    if args.json {
        return output::json(&json!({ "games": games, "nodes": signature }));
    }
    output::line(format_args!("signature {signature}"))
}

fn search_positions(client: &mut Client, game: &str, depth: u32, threads: u32) -> Result<u64> {
    let bar = output::progress_bar(POSITIONS);
    let mut nodes = 0;
    for number in 0..POSITIONS {
        let (mut state, mut rng) = (lookup::open(game, &Settings::new(), None)?, Rng::new(1, number));
        while state.turn() == Turn::Chance || state.turn() != Turn::Over && state.ply() < number as usize * PLIES_APART
        {
            state.play(state.random_move(&mut rng))?;
        }
        client.call(&make!(NewGame { game: Some(game.to_owned()), moves: Some(state.history()) }))?;
        let options = Some(settings([("threads", threads.into()), ("seed", 1.into())]));
        nodes += client.call(&make!(Go { depth: Some(depth), options }))?.analysis.nodes;
        bar.inc(1);
    }
    Ok(nodes)
}
