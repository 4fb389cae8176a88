//! `spielwerk evo`.

mod check;
mod folder;
mod input;
mod job;
mod lineups;
mod live;
mod run;
mod search;
mod text;

use std::process::ExitCode;

use anyhow::Result;

use super::output;

/// Play EVO football tournaments, and judge and search line-ups
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk evo example > LIGA.DAT && spielwerk evo run LIGA")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Run(run::Args),
    Check(check::Args),
    Odds(lineups::OddsArgs),
    Lineups(lineups::ListArgs),
    Best(search::BestArgs),
    Evolve(search::EvolveArgs),
    Solve(search::SolveArgs),
    /// Print an example tournament
    #[command(after_help = "Example: spielwerk evo example > LIGA.DAT")]
    Example,
}

pub(super) fn run(Args { command }: Args) -> Result<ExitCode> {
    match command {
        Command::Run(args) => run::run(args),
        Command::Check(args) => check::run(args),
        Command::Odds(args) => lineups::odds(args),
        Command::Lineups(args) => lineups::list(args),
        Command::Best(args) => search::best(args),
        Command::Evolve(args) => search::evolve(args),
        Command::Solve(args) => search::solve(args),
        Command::Example => output::line(spielwerk_evo::EXAMPLE.trim_end()),
    }?;
    Ok(ExitCode::SUCCESS)
}
