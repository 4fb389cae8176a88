//! `spielwerk evo odds` and `spielwerk evo lineups`.

use std::path::PathBuf;

use anyhow::Result;
use spielwerk_evo::limits;
use spielwerk_protocol::{EvoCheck, EvoLineup, EvoLineups, EvoOdds, make};

use super::{
    input::{Input, RuleFlags, lineup},
    text::{lineup_text, remark},
};
use crate::cli::output::{self, headed};

/// Compute the exact odds of one match
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk evo odds 10-10-30-30-10 0-10-18-18-54")]
pub(super) struct OddsArgs {
    /// Keeper, sweeper, defence, midfield and attack
    #[arg(value_name = "T-A-V-M-S", value_parser = lineup)]
    first: EvoLineup,
    /// The opponent's
    #[arg(value_name = "T-A-V-M-S", value_parser = lineup)]
    second: EvoLineup,
    /// A tournament whose rules apply [default: United's]
    #[arg(value_name = "FILE.DAT")]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Print the protocol's result
    #[arg(long)]
    json: bool,
}

pub(super) fn odds(OddsArgs { first, second, file, rules, json }: OddsArgs) -> Result<()> {
    let mut input = Input::open(file.as_deref(), rules, EvoCheck::default())?;
    let request = input.request(make!(EvoOdds { lineups: [first, second] }));
    let odds = input.client.call(&request).map_err(|error| input.blame(error))?;
    if json {
        return output::json(&odds);
    }
    let row = |side: usize| {
        let [win, loss] = if side == 0 { [odds.win, odds.loss] } else { [odds.loss, odds.win] };
        let lineup = lineup_text(request.lineups[side]);
        let mut cells = vec![lineup, odds.chances[side].to_string(), format!("{:.3}", odds.goals[side])];
        cells.extend([win, odds.draw, loss].map(|share| format!("{:.3} %", 100.0 * share)));
        cells
    };
    output::line(headed(&["Line-up", "Chances", "Goals", "Win", "Draw", "Loss"], (0..2).map(row), 1))
}

/// Count and list the legal line-ups
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk evo lineups --wp 90 --all > lineups.txt")]
pub(super) struct ListArgs {
    /// A tournament whose rules apply [default: United's]
    #[arg(value_name = "FILE.DAT")]
    file: Option<PathBuf>,
    /// How many to pass over
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: u64,
    /// The most to list [default: 100]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// List them to the end
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    #[command(flatten)]
    rules: RuleFlags,
    /// Print the protocol's result; with --all, one for each page
    #[arg(long)]
    json: bool,
}

pub(super) fn list(ListArgs { file, offset, limit, all, rules, json }: ListArgs) -> Result<()> {
    let mut input = Input::open(file.as_deref(), rules, EvoCheck::default())?;
    let mut request = input.request(make!(EvoLineups { limit: if all { Some(limits::PAGE) } else { limit } }));
    let (bar, mut listed) = (output::progress_bar(1), 0);
    let count = loop {
        request.offset = Some(offset + listed);
        let page = input.client.call(&request).map_err(|error| input.blame(error))?;
        let lines: Vec<_> = page.lineups.iter().copied().map(lineup_text).collect();
        bar.suspend(|| match json {
            true => output::json(&page),
            false if lines.is_empty() => Ok(()),
            false => output::line(lines.join("\n")),
        })?;
        listed += lines.len() as u64;
        if !all || offset + listed >= page.count {
            break page.count;
        }
        bar.set_length(page.count - offset);
        bar.set_position(listed);
    };
    bar.finish_and_clear();
    if !json {
        remark(format_args!("{listed} of {count} legal line-ups"));
    }
    Ok(())
}
