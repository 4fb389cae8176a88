//! The command line.

mod adapter;
mod analyse;
mod args;
mod bench;
mod bot;
mod evo;
mod interrupt;
mod league;
mod limits;
mod matches;
mod openings;
mod output;
mod perft;
mod play;
mod resources;
mod sandbox;
mod serve;
mod suite;
mod tables;
mod train;
mod web;

use std::{io, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::complaint::is_bad_input;

/// A game engine for checkers, Duell, Puff, backgammon and EVO football.
///
/// With no command it serves the JSON line protocol on standard input and output.
#[derive(Parser)]
#[command(version, after_help = r#"Example: echo '{"cmd":"go","game":"checkers"}' | spielwerk"#)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Args),
    Perft(perft::Args),
    Analyse(analyse::Args),
    Match(Box<matches::Args>),
    Report(matches::report::Args),
    Tune(Box<matches::tune::TuneArgs>),
    #[cfg(feature = "nats")]
    Worker(matches::worker::Args),
    Suite(Box<suite::Args>),
    League(Box<league::Args>),
    Evo(evo::Args),
    Bot(bot::Args),
    Adapter(adapter::Args),
    Web(web::Args),
    Play(play::Args),
    Train(train::Args),
    Tables(tables::Args),
    Bench(bench::Args),
    /// Print the protocol's JSON Schema
    #[command(after_help = "Example: spielwerk schema > spielwerk.schema.json")]
    Schema,
    /// Print a shell's completion script
    #[command(
        after_help = "Example: spielwerk completions bash > ~/.local/share/bash-completion/completions/spielwerk"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

pub(crate) fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        // Whoever closed the pipe, such as `head`, has all that it wanted.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        // An error may quote a file, over several lines.
        format!("error: {error:#}").lines().for_each(|line| eprintln!("{}", output::printable(line)));
        ExitCode::from(if is_bad_input(&error) { 2 } else { 1 })
    })
}

fn run(command: Option<Command>) -> Result<ExitCode> {
    match command.unwrap_or_else(|| Command::Serve(serve::Args::default())) {
        Command::Serve(args) => serve::run(args)?,
        Command::Perft(args) => perft::run(args)?,
        Command::Analyse(args) => return analyse::run(args),
        Command::Match(args) => return matches::run::run(*args),
        Command::Tune(args) => return matches::tune::run(*args),
        Command::Report(args) => return matches::report::run(args),
        #[cfg(feature = "nats")]
        Command::Worker(args) => matches::worker::run(args)?,
        Command::Suite(args) => return suite::run(*args),
        Command::League(args) => league::run(*args)?,
        Command::Evo(args) => return evo::run(args),
        Command::Bot(args) => return bot::run(args),
        Command::Adapter(args) => adapter::run(args)?,
        Command::Web(args) => web::run(args)?,
        Command::Play(args) => play::run(args)?,
        Command::Train(args) => train::run(args)?,
        Command::Tables(args) => tables::run(args)?,
        Command::Bench(args) => bench::run(args)?,
        Command::Schema => output::line(serde_json::to_string_pretty(&spielwerk_protocol::schema())?)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "spielwerk", &mut script);
            output::line(String::from_utf8(script)?)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
