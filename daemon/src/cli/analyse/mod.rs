//! `spielwerk analyse`.

mod annotation;
mod errors;
mod position;
mod record;

use std::{path::Path, process::ExitCode};

use anyhow::Result;
use spielwerk_engine::registry;
use spielwerk_protocol::{Go, Millis, Settings, make};
use spielwerk_resources::lookup;

use super::args::{BotArgs, RuleArgs};
use crate::complaint::bad_input;

/// Analyse a position, or every move of a game record
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spielwerk analyse checkers --position B:W18,24,27:B10,11,K15 --depth 14
  spielwerk analyse games.pdn --index 3 --threads 2
  spielwerk analyse match.mat")]
pub(super) struct Args {
    /// The game, where it cannot be told from the position or the file
    #[arg(value_name = "GAME")]
    first: Option<String>,
    /// A game record; - is standard input
    #[arg(value_name = "FILE", conflicts_with = "position")]
    second: Option<String>,
    /// The position, in any format that the game reads [default: the start]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    position: Option<String>,
    /// Only this game of the file, counted from 1
    #[arg(long, value_name = "N")]
    index: Option<usize>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    bot: BotArgs,
    /// The most plies to look ahead
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The most positions for a search
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The most time for a search [default: 1000 for a position, 200 for a move of a record, or with dice depth 3]
    #[arg(long, value_name = "MS")]
    movetime: Option<f64>,
    /// With dice, play each of the best moves to the end so many times
    #[arg(long, value_name = "GAMES")]
    rollout: Option<u32>,
    /// How many of a position's best moves to show
    #[arg(long, value_name = "N", default_value_t = 3)]
    multipv: usize,
    /// Print JSON; for a record, one line for each game
    #[arg(long)]
    json: bool,
}

impl Args {
    /// A search of the connection's current position, by the bot and under the limits that were asked for.
    fn search(&self, game: &str, default: Go) -> Result<Go> {
        let (bot, options) = self.bot.resolve(game)?;
        let (depth, nodes, movetime, rollout) = (self.depth, self.nodes, self.movetime.map(Millis), self.rollout);
        let limits = make!(Go { depth, nodes, movetime, rollout });
        let mut search = if limits == Go::default() { default } else { limits };
        (search.bot, search.options) = (bot, Some(options));
        Ok(search)
    }
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let (game, subject) = match (args.first.as_deref(), args.second.as_deref()) {
        (Some(first), None) if args.position.is_none() && registry::game(first).is_none() => (None, Some(first)),
        given => given,
    };
    // What is no file may be a pasted position.
    let pasted = subject.filter(|&text| text != "-" && !Path::new(text).exists());
    let position = match (subject, pasted) {
        (_, Some(text)) if text.contains(':') || game_of(text).is_some() => Some(text),
        (_, Some(name)) if game.is_none() && !name.contains(['.', '/']) => return Err(unknown_game(name)),
        (Some(file), _) => return record::run(&args, game, Path::new(file)),
        (None, _) => args.position.as_deref(),
    };
    if args.index.is_some() {
        return Err(bad_input("--index picks a game of a file, and no file was given"));
    }
    let game = game.or_else(|| game_of(position?));
    let game =
        game.ok_or_else(|| bad_input("name the game, as in `spielwerk analyse checkers`, or a record's file"))?;
    position::run(&args, game, position).map(|()| ExitCode::SUCCESS)
}

fn unknown_game(name: &str) -> anyhow::Error {
    let hint = lookup::find_game(name).err().map(|error| error.message).unwrap_or_default();
    bad_input(format!("there is no file `{name}`, and it is an {hint}"))
}

/// The game that reads this position. Where variants share a notation, the later one is the more widely played.
fn game_of(position: &str) -> Option<&'static str> {
    let names = registry::games().map(|entry| entry.family.name);
    names.filter(|game| position != "start" && lookup::open(game, &Settings::new(), Some(position)).is_ok()).last()
}

/// A score as people read it.
fn verdict(score: f64, mate_plies: Option<i32>) -> String {
    match mate_plies {
        Some(plies @ 1..) => format!("wins in {plies}"),
        Some(plies) => format!("loses in {}", -plies),
        None => format!("{:+.2}", score + 0.0),
    }
}
