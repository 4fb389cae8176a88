//! `spielwerk bot check`.

mod start;
mod subject;
mod trials;

use std::{process::ExitCode, time::Duration};

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use spielwerk_resources::{BotSpec, lookup};

use self::{start::Started, trials::Examiner};
use crate::cli::{output, resources::ResourceArgs};

/// Test that a bot plays legal moves in each game that it claims, keeps its limits and obeys `stop`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spielwerk bot check plugin:target/release/libmybot.so
  spielwerk bot check 'exec:python3 bot.py' --game duell
  spielwerk bot check ugi:./engine --game checkers")]
pub(super) struct Args {
    /// Any bot that `spielwerk match` takes, such as plugin:PATH, exec:COMMAND or ugi:COMMAND, or an entry's folder
    spec: BotSpec,
    /// Only this game [default: each that the bot claims]
    #[arg(long = "game", value_name = "GAME")]
    games: Vec<String>,
    /// How late a move may be
    #[arg(long, value_name = "MS", default_value_t = 250)]
    time_margin: u32,
    #[command(flatten)]
    resources: ResourceArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Finding {
    /// `None` for the start.
    game: Option<&'static str>,
    check: &'static str,
    passed: bool,
    message: String,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let chosen = args.games.iter().map(|game| lookup::find_game(game).map(|entry| entry.family.name));
    let chosen = chosen.collect::<Result<Vec<_>, _>>()?;
    let (location, mut setup) = subject::setup(args.spec, &args.resources)?;
    let margin = Duration::from_millis(args.time_margin.into());
    // The bot is judged before the host would step in with a `stop` of its own.
    setup.patience.margin = 2 * margin;
    (setup.patience.stall, setup.patience.trusts_info) = (setup.patience.start, false);
    let name = setup.name.clone();

    let mut findings = Vec::new();
    let mut note = |game, check, outcome: Result<String, String>| {
        let (passed, message) = (outcome.is_ok(), output::printable(&outcome.unwrap_or_else(|failure| failure)));
        if !args.json {
            let mark = if passed { "ok" } else { "FAILED" };
            output::line(format_args!("{mark:6}  {:10}  {check:11}  {message}", Option::unwrap_or(game, "")))?;
        }
        findings.push(Finding { game, check, passed, message });
        anyhow::Ok(passed)
    };
    match start::start(setup, &location, chosen)? {
        Err(failure) => drop(note(None, "start", Err(failure))?),
        Ok(Started { mut bot, called, games, rules }) => {
            note(None, "start", Ok(format!("{called} is tested in {}", games.join(", "))))?;
            for game in games {
                let (rules, may_decline_rules) = (&rules, location.is_foreign());
                let mut examiner = Examiner { bot: &mut *bot, game, rules, margin, may_decline_rules };
                for (number, (check, trial)) in trials::of(&location).enumerate() {
                    // A bot that cannot play at all would only fail the rest in the same way.
                    if !note(Some(game), check, trial(&mut examiner))? && number == 0 {
                        break;
                    }
                }
            }
        }
    }

    let failed = findings.iter().filter(|finding| !finding.passed).count();
    match (args.json, output::printable(&name), findings.len()) {
        (true, ..) => output::json(&json!({ "bot": name, "passed": failed == 0, "checks": findings }))?,
        (_, name, all) if failed == 0 => output::line(format_args!("\n{name} passes all {all} checks."))?,
        (_, name, all) => output::line(format_args!("\n{name} FAILS {failed} of {all} checks."))?,
    }
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
