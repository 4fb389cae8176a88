//! The flags of `spielwerk match`.

use std::path::PathBuf;

use serde::Serialize;
use spielwerk_protocol::{Adjudication, make};
use spielwerk_resources::BotSpec;

use crate::cli::{
    args::{RuleArgs, game_names},
    limits::{LimitFields, number},
    resources::ResourceArgs,
    sandbox::SandboxArgs,
};

/// Play a match, a tournament or an SPRT between bots
///
/// A SPEC is NAME, a folder, plugin:PATH, exec:COMMAND, tcp:HOST:PORT, ugi:COMMAND, hub:COMMAND, ubgi:COMMAND,
/// gnubg:HOST:PORT, dxp:HOST:PORT or dxp:listen:PORT, followed by
/// ,key=value pairs: name, dir and env (for a command), bot (a bot inside another daemon), token,
/// its own limits (depth, nodes, movetime, tc) and its options.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spielwerk match checkers --bot spielwerk --bot classic --games 100 --movetime 20
  spielwerk match duell --bot exec:./new --bot exec:./old --tc 1+0.01 --sprt 0,10 --out test-1

Exit status: 0 done or SPRT passed, 1 failed or interrupted, 2 bad input, 3 SPRT failed, 4 SPRT undecided")]
pub(crate) struct Args {
    #[arg(help = game_names(), required_unless_present = "config")]
    pub(super) game: Option<String>,
    /// A bot; give two or more
    #[arg(long = "bot", value_name = "SPEC")]
    pub(super) bots: Vec<BotSpec>,
    #[command(flatten)]
    pub(super) rules: RuleArgs,
    #[command(flatten)]
    pub(super) resources: ResourceArgs,
    /// balanced, unbalanced, three-move, or a file: a game record, or a position or a line of moves on each line
    /// [default: balanced]
    #[arg(long, value_name = "BOOK", help_heading = "Openings")]
    pub(super) openings: Option<PathBuf>,
    /// A match file, which the flags override
    #[arg(long, value_name = "FILE.toml")]
    pub(super) config: Option<PathBuf>,
    /// The folder for the journal, the games and the reports; the same command resumes from it
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Also write every line to and from a bot in another process into its log, with its time
    #[arg(long)]
    pub(super) trace: bool,
    /// Have the games played by `spielwerk worker` processes, through this NATS server; commas part several
    #[arg(long, value_name = "URL")]
    pub(super) nats: Option<String>,
    /// Print the summary as JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) fields: Fields,
    /// Confine each bot that is not built in, as a league does
    #[arg(long, help_heading = "Sandbox")]
    pub(super) sandbox: bool,
    #[command(flatten)]
    pub(super) sandbox_limits: SandboxArgs,
}

/// The flags that are fields of the `match` job as they stand.
#[derive(clap::Args, Serialize)]
pub(super) struct Fields {
    /// Games for each pairing, rounded up to pairs; a larger number carries on the match in --out [default: 100, or no limit with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The first bot plays each other one, and they do not meet
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    gauntlet: bool,
    /// Whether a pair's second game repeats the dice [default: paired between built-in bots, else independent]
    #[arg(long, value_parser = ["paired", "independent"])]
    dice: Option<String>,
    /// Whether the luck of the dice is taken out of Elo and the SPRT [default: true]
    #[arg(long, value_name = "BOOL")]
    luck: Option<bool>,
    /// Whether plugins may use the host's evaluation [default: true, but false with --sandbox]
    #[arg(long, value_name = "BOOL")]
    host_eval: Option<bool>,
    /// Leave out a bot that does not start, instead of failing
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    skip_broken: bool,
    /// Decides openings, dice and the bots' seeds [default: the journal's, or a new one that no bot can get the dice from]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games at once [default: 1]
    #[arg(long, value_name = "N")]
    concurrency: Option<usize>,

    /// The order in which a book is played [default: shuffled, by the seed]
    #[arg(long, value_name = "ORDER", help_heading = "Openings", value_parser = ["shuffled", "sequential"])]
    opening_order: Option<String>,
    /// Play only so many plies of each opening of a book [default: all of a line, and 8 of a whole game]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    opening_plies: Option<usize>,

    #[command(flatten)]
    #[serde(flatten)]
    limits: LimitFields,

    /// Test whether the first bot is ELO1 stronger rather than ELO0
    #[arg(long, value_name = "ELO0,ELO1", help_heading = "SPRT", allow_hyphen_values = true, value_parser = bounds)]
    sprt: Option<[f64; 2]>,
    /// The kind of Elo [default: normalized]
    #[arg(long, value_name = "MODEL", help_heading = "SPRT", value_parser = ["normalized", "logistic"])]
    sprt_model: Option<String>,
    /// The chance of a false pass [default: 0.05]
    #[arg(long, help_heading = "SPRT", value_parser = number)]
    alpha: Option<f64>,
    /// The chance of a false fail [default: 0.05]
    #[arg(long, help_heading = "SPRT", value_parser = number)]
    beta: Option<f64>,

    /// A win once both bots have seen one side this far ahead for so many moves each
    #[arg(long, value_name = "SCORE,MOVES[,FROM_PLY]", help_heading = "Adjudication", value_parser = adjudication)]
    resign: Option<Adjudication>,
    /// A draw once both bots have seen the game this near to even for so many moves each
    #[arg(long, value_name = "SCORE,MOVES[,FROM_PLY]", help_heading = "Adjudication", value_parser = adjudication)]
    draw: Option<Adjudication>,
}

fn bounds(text: &str) -> Result<[f64; 2], String> {
    let (lower, upper) = text.split_once(',').ok_or("expected two numbers, as in 0,5")?;
    Ok([number(lower)?, number(upper)?])
}

fn adjudication(text: &str) -> Result<Adjudication, String> {
    let whole = |text: &str| text.trim().parse::<u32>().map_err(|_| format!("`{text}` is not a whole number"));
    match text.split(',').collect::<Vec<_>>()[..] {
        [score, moves] => Ok(make!(Adjudication { score: number(score)?, moves: whole(moves)? })),
        [score, moves, ply] => Ok(make!(Adjudication {
            score: number(score)?,
            moves: whole(moves)?,
            from_ply: Some(whole(ply)? as usize)
        })),
        _ => Err("expected a score and a number of moves, as in 3,4".to_owned()),
    }
}
