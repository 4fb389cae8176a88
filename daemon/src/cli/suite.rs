//! `spielwerk suite`.

use std::{path::PathBuf, process::ExitCode, time::Duration};

use anyhow::Result;
use spielwerk_arena::suite::{self, Examiner, MAX_SUITE_BYTES, Moment, Status, SuiteReport, Thresholds, Verdict};
use spielwerk_files::Target;
use spielwerk_protocol::Millis;
use spielwerk_resources::{BotSpec, Conditions, DEFAULT_BOT, limits, lookup};

use super::{output, resources::ResourceArgs};
use crate::complaint::bad_input;

/// How far a bot may overrun `--movetime` before it is told to stop.
const TIME_MARGIN: Duration = Duration::from_millis(250);
const MAX_JUNIT_BYTES: u64 = 1 << 30;

/// Test a bot on positions with expected answers, or its move generator on perft counts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spielwerk suite problems.pdn --movetime 200
  spielwerk suite tests.jsonl --bot exec:./engine --depth 8 --junit results.xml

The exit status is 3 if a problem fails, and else 2 if one cannot be read.")]
pub(super) struct Args {
    /// One JSON object a line, or problems as game records; - is standard input
    file: PathBuf,
    /// The bot, as in `spielwerk match`
    #[arg(long, value_name = "SPEC", default_value = DEFAULT_BOT)]
    bot: BotSpec,
    /// The game of the lines that name none
    #[arg(long)]
    game: Option<String>,
    /// The most plies to search, and the deepest perft count to check
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The most positions to search, and the largest perft count to check
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The most time for a search [default: 1000, unless there is another limit]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Take a score of this size for a win [default: a win must be proven]
    #[arg(long, value_name = "SCORE", value_parser = score)]
    win_score: Option<f64>,
    /// Take a score up to this size for a draw
    #[arg(long, value_name = "SCORE", value_parser = score, default_value_t = 0.25)]
    draw_score: f64,
    /// How long another program may take for a count, or for a search without a time limit
    #[arg(long, value_name = "MS", default_value_t = 600_000)]
    stall_time: u32,
    /// Whether a plugin may call the built-in evaluation
    #[arg(long, value_name = "BOOL", default_value_t = true, action = clap::ArgAction::Set)]
    host_eval: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    resources: ResourceArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn score(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|score: &f64| score.is_finite() && *score >= 0.0).ok_or("expected a number from 0 up")
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    args.game.as_deref().map(lookup::find_game).transpose()?;
    if args.win_score.is_some_and(|win| win <= args.draw_score) {
        return Err(bad_input("--win-score must be above --draw-score"));
    }
    let limits = limits::checked(args.depth, args.nodes, args.movetime.map(|time| Millis(time.into())), None)?;
    let thresholds = Thresholds { win: args.win_score, draw: args.draw_score };
    let stall_time = Duration::from_millis(args.stall_time.into());
    let conditions = Conditions { host_eval: args.host_eval, time_margin: TIME_MARGIN, stall_time, log: None };
    let resources = args.resources.load()?;

    let (file, text) = (args.file.display().to_string(), spielwerk_files::read_text(&args.file, MAX_SUITE_BYTES)?);
    let entries = suite::read(&text, &file, args.game.as_deref()).map_err(|why| bad_input(format!("{file}: {why}")))?;
    let junit = args.junit.map(|path| Target::new(path).adopt_if(MAX_JUNIT_BYTES, suite::is_our_junit));
    junit.as_ref().map(Target::check_free).transpose()?;
    let bot = resources.locate(args.bot);
    let mut report = SuiteReport { file, bot: bot.name(), ..SuiteReport::default() };
    let mut examiner = Examiner::new(bot, limits, thresholds, conditions, &resources)?;

    for entry in entries {
        let verdict = examiner.examine(entry)?;
        if verdict.finding.status == Status::Error {
            eprintln!("error: {}: {}: {}", output::printable(&report.file), verdict.place, verdict.finding.message);
        } else if !args.json {
            output::line(row(&verdict))?;
        }
        report.add(verdict);
    }
    report.notices = std::mem::take(&mut examiner.notices);
    junit.map(|mut file| file.write(suite::junit(&report))).transpose()?;
    if args.json {
        output::json(&report)?;
    } else {
        report.notices.iter().for_each(output::note);
        output::line(total(&report))?;
    }
    match examiner.never_started() {
        Some(error) => Err(error.into()),
        None if report.failed > 0 => Ok(ExitCode::from(3)),
        None if report.errors > 0 => Ok(ExitCode::from(2)),
        None if report.solved == 0 => {
            Err(bad_input(format!("{}: nothing in it could be put to this bot", report.file)))
        }
        None => Ok(ExitCode::SUCCESS),
    }
}

fn row(verdict: &Verdict) -> String {
    let mark = match verdict.finding.status {
        Status::Solved => "ok",
        Status::Skipped => "skipped",
        Status::Failed | Status::Error => "FAILED",
    };
    let when = match verdict.finding.found {
        Some(Moment { depth: depth @ 1.., nodes, time }) if verdict.finding.bestmove.is_some() => {
            format!(", found at depth {depth} after {nodes} nodes and {time} ms")
        }
        Some(Moment { time, .. }) => format!(", in {time} ms"),
        None => String::new(),
    };
    format!("{mark:7}  {}  {}{when}", verdict.title(), verdict.finding.message)
}

fn total(SuiteReport { bot, solved, failed, skipped, errors, time, .. }: &SuiteReport) -> String {
    let others = [(skipped, "skipped"), (errors, "could not be read")].into_iter().filter(|(count, _)| **count > 0);
    let others = String::from_iter(others.map(|(count, what)| format!("; {count} {what}")));
    format!("\n{bot} solved {solved} of {} in {:.1} s{others}.", solved + failed, *time as f64 / 1000.0)
}
