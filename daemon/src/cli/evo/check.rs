//! `spielwerk evo check`.

use std::path::PathBuf;

use anyhow::Result;
use spielwerk_protocol::{EvoChecked, EvoCheckedClub, EvoCheckedRules, EvoRun, make};

use super::{
    input::{HeaderFlags, Input, RuleFlags},
    text::lineup_text,
};
use crate::cli::output;

/// Show a tournament as it is read, and its warnings
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk evo check LIGA.DAT --strict")]
pub(super) struct Args {
    /// The tournament; case does not matter, and .DAT may be left out
    #[arg(value_name = "FILE.DAT")]
    file: PathBuf,
    /// Fail if a line-up is not legal
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    header: HeaderFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// Print the protocol's result, which always has the line-ups
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Args { file, strict, header, rules, json }: Args) -> Result<()> {
    let mut input = Input::open(Some(&file), rules, header.fields())?;
    let checked = input.check()?;
    if strict {
        // A run of no rounds makes the very check that a real one would.
        let mut trial = input.request(make!(EvoRun { strict: Some(true) }));
        trial.rounds = Some(0);
        input.client.call(&trial).map_err(|error| input.blame(error))?;
    }
    if json { output::json(&checked) } else { output::line(summary(&checked).trim_end()) }
}

fn summary(checked: &EvoChecked) -> String {
    let EvoCheckedRules { wp, keeper_sides, sweeper_sides, wp_per_level, .. } = checked.rules;
    let or = |number: u64, zero: &str| if number == 0 { zero.to_owned() } else { number.to_string() };
    let switch = |on| if on { "yes" } else { "no" }.to_owned();
    let header = [
        ("Clubs", checked.clubs.len().to_string()),
        ("WP a club", or(wp.into(), "any")),
        ("Sides of the keeper's die", keeper_sides.to_string()),
        ("Sides of the sweeper's die", sweeper_sides.to_string()),
        ("WP a level", wp_per_level.to_string()),
        ("Rounds", checked.rounds.to_string()),
        ("Rounds between two reports", or(checked.report_every, "never")),
        ("Show line-ups", switch(checked.show_lineups)),
        ("Show goals", switch(checked.show_goals)),
        ("Warnings", checked.warnings.len().to_string()),
    ];
    let header = header.map(|(name, value)| vec![name.to_owned(), value]);
    let club = |club: &EvoCheckedClub| {
        [club.name.clone()].into_iter().chain(checked.show_lineups.then(|| lineup_text(club.lineup))).collect()
    };
    let clubs: Vec<_> = checked.clubs.iter().map(club).collect();
    format!("{}\n\n{}", output::columns(&header, 1), output::columns(&clubs, 1))
}
