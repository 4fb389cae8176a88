//! `spielwerk evo best`, `evolve` and `solve`.

use std::path::PathBuf;

use anyhow::Result;
use spielwerk_protocol::{EvoBest, EvoCheck, EvoEvolve, EvoLineup, EvoSolve, make};

use super::{
    input::{Input, RuleFlags, club_fields, lineup},
    job::{self, JobFlags},
    text::lineup_text,
};
use crate::cli::output::{self, headed};

/// Find the legal line-ups with the most expected points against a tournament's clubs
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk evo best LIGA.DAT --top 5")]
pub(super) struct BestArgs {
    /// The tournament
    #[arg(value_name = "FILE.DAT", required_unless_present = "against")]
    file: Option<PathBuf>,
    /// An opponent, in place of the file's clubs; may be repeated
    #[arg(long, value_name = "T-A-V-M-S", value_parser = lineup)]
    against: Vec<EvoLineup>,
    /// How many to list [default: 10]
    #[arg(long, value_name = "N")]
    top: Option<u64>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    job: JobFlags,
}

pub(super) fn best(BestArgs { file, against, top, rules, job: JobFlags { threads, json } }: BestArgs) -> Result<()> {
    let mut input = Input::open(file.as_deref(), rules, club_fields(against))?;
    let best = job::watch(&mut input, make!(EvoBest { top, threads }), |_, info| info.progress)?;
    let rows = best.lineups.iter().map(|reply| vec![lineup_text(reply.lineup), format!("{:.4}", reply.points)]);
    if json { output::json(&best) } else { output::line(headed(&["Line-up", "Points a round"], rows, 1)) }?;
    job::require_done(best.reason)
}

/// Evolve line-ups: play, drop the weakest, add random and mutated ones
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk evo evolve LIGA.DAT --seed 7 --generations 500")]
pub(super) struct EvolveArgs {
    /// A tournament whose rules apply, and whose clubs are met in every generation [default: United's, and none]
    #[arg(value_name = "FILE.DAT")]
    file: Option<PathBuf>,
    /// An opponent, in place of the file's clubs; may be repeated
    #[arg(long, value_name = "T-A-V-M-S", value_parser = lineup)]
    against: Vec<EvoLineup>,
    /// The dice, to repeat a run [default: new ones]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The line-ups in a generation [default: 100]
    #[arg(long, value_name = "N")]
    population: Option<u64>,
    /// The generations to play [default: 200]
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// How many survivors to list; --json has them all
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    job: JobFlags,
}

pub(super) fn evolve(args: EvolveArgs) -> Result<()> {
    let EvolveArgs { file, against, seed, population, generations, top, rules, job: JobFlags { threads, json } } = args;
    let mut input = Input::open(file.as_deref(), rules, club_fields(against))?;
    let evolution =
        job::watch(&mut input, make!(EvoEvolve { seed, population, generations, threads }), |bar, info| {
            if let Some(leader) = info.leader {
                bar.set_message(format!("generation {}: {} leads", info.generation, lineup_text(leader.lineup)));
            }
            info.progress
        })?;
    if json {
        output::json(&evolution)?;
    } else {
        let rows = evolution.survivors.iter().take(top).map(|survivor| {
            let parent = survivor.parent.map_or("random".to_owned(), lineup_text);
            vec![lineup_text(survivor.lineup), format!("{:.4}", survivor.points), survivor.born.to_string(), parent]
        });
        output::line(headed(&["Line-up", "Points a match", "Born", "Parent"], rows, 1))?;
        output::line(format_args!("\nGeneration {}, seed {}", evolution.history.len(), evolution.seed))?;
    }
    job::require_done(evolution.reason)
}

/// Find the mix of line-ups that no line-up beats on average
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk evo solve --wp 90")]
pub(super) struct SolveArgs {
    /// A tournament whose rules apply [default: United's]
    #[arg(value_name = "FILE.DAT")]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    job: JobFlags,
}

pub(super) fn solve(SolveArgs { file, rules, job: JobFlags { threads, json } }: SolveArgs) -> Result<()> {
    let mut input = Input::open(file.as_deref(), rules, EvoCheck::default())?;
    let solved = job::watch(&mut input, make!(EvoSolve { threads }), |bar, info| {
        let exploitability = info.exploitability.unwrap_or(1.0);
        bar.set_message(format!("iteration {}: exploitability {exploitability:.6}", info.iteration));
        // The search ends when six decimals are zero.
        (-exploitability.log10() / 6.0).min(1.0)
    })?;
    if json {
        output::json(&solved)?;
    } else {
        let rows =
            solved.mix.iter().map(|part| vec![lineup_text(part.lineup), format!("{:.3} %", 100.0 * part.weight)]);
        output::line(headed(&["Line-up", "Weight"], rows, 1))?;
        output::line(format_args!("\nExploitability {:.6} points a match", solved.exploitability))?;
    }
    job::require_done(solved.reason)
}
