//! `spielwerk bot check`.

mod subject;
mod trials;

use std::{process::ExitCode, time::Duration};

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use spielwerk_engine::{Control, registry};
use spielwerk_host::external::ExternalBot;
use spielwerk_resources::{BotSpec, lookup};

use self::trials::{Examiner, TRIALS};
use crate::cli::{output, resources::ResourceArgs};

/// Test that a bot plays legal moves in each game that it claims, keeps its limits and obeys `stop`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spielwerk bot check plugin:target/release/libmybot.so
  spielwerk bot check 'exec:python3 bot.py' --game duell")]
pub(super) struct Args {
    /// NAME, plugin:PATH, exec:COMMAND or tcp:HOST:PORT, then any options as ,key=value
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
    let mut setup = subject::setup(args.spec, &args.resources)?;
    let margin = Duration::from_millis(args.time_margin.into());
    // The bot is judged before the host would step in with a `stop` of its own.
    setup.patience.margin = 2 * margin;
    (setup.patience.stall, setup.patience.trusts_info) = (setup.patience.start, false);
    let (name, inner) = (setup.name.clone(), setup.bot.clone());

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
    let mut bot = ExternalBot::new(setup);
    match bot.start(&Control::default()).cloned() {
        Err(failure) => drop(note(None, "start", Err(failure.to_string()))?),
        Ok(greeting) => {
            let games = if chosen.is_empty() { claimed_games(&greeting, inner.as_deref()) } else { chosen };
            let called = inner.as_deref().or(greeting["name"].as_str()).unwrap_or("it");
            let claim = (!games.is_empty()).then(|| format!("{called} is tested in {}", games.join(", ")));
            note(None, "start", claim.ok_or_else(|| "it claims none of the games".to_owned()))?;
            for game in games {
                let mut examiner = Examiner { bot: &mut bot, game, margin };
                for (number, (check, trial)) in TRIALS.into_iter().enumerate() {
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

/// A daemon lists games for each of its bots, and any other bot may give `games`. One that does not claims them all.
fn claimed_games(greeting: &Value, inner: Option<&str>) -> Vec<&'static str> {
    let listed = greeting["bots"].as_array().and_then(|bots| bots.iter().find(|bot| bot["name"].as_str() == inner));
    let claims = listed.unwrap_or(greeting)["games"].as_array();
    let is_claimed =
        |game: &&str| claims.is_none_or(|claims| claims.iter().any(|claim| claim == game || claim["name"] == *game));
    registry::games().map(|entry| entry.family.name).filter(is_claimed).collect()
}
