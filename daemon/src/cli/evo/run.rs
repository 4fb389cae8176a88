//! `spielwerk evo run`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use spielwerk_evo::Format;
use spielwerk_protocol::{EvoFormat, EvoLanguage, EvoReason, EvoRun, make};

use super::{
    folder,
    input::{HeaderFlags, Input, RuleFlags},
    job::{self, JobFlags},
    live::LiveTable,
    text::remark,
};
use crate::cli::output;

/// Play a tournament, and write NAME.AUS, NAME.TAB and NAME.HTM
///
/// Earlier files are kept as NAME.AUS.1.bak and so on. Ctrl-C prints the table so far, and writes nothing.
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk evo run LIGA.DAT --seed 7 --language de --out results")]
pub(super) struct Args {
    /// The tournament; case does not matter, and .DAT may be left out
    #[arg(value_name = "FILE.DAT")]
    file: PathBuf,
    /// The dice, to repeat a run [default: new ones]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Compute the expected table, with no luck in it, and write NAME-exact.*
    #[arg(long)]
    exact: bool,
    /// Refuse to play if a line-up is not legal
    #[arg(long)]
    strict: bool,
    /// Write into this folder [default: the file's]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The language of headings and decimal marks
    #[arg(long, visible_alias = "lang", value_enum, default_value_t = Language::En, env = "SPIELWERK_EVO_LANGUAGE")]
    language: Language,
    /// The heading of the files [default: NAME]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Print warnings and errors, but no table; the files stay the same
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    header: HeaderFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    job: JobFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Language {
    /// English
    En,
    /// German
    De,
}

pub(super) fn run(args: Args) -> Result<()> {
    let Args { file, seed, exact, strict, out, language, title, quiet, header, rules, job } = args;
    let mut input = Input::open(Some(&file), rules, header.fields())?;
    let file = input.path.clone().unwrap_or(file);
    let targets = targets(&file, out.as_deref(), exact);
    folder::check_targets(&file, &targets)?;
    let language = if language == Language::De { EvoLanguage::De } else { EvoLanguage::En };
    let mut live = LiveTable::new(language, input.check()?.rounds);
    let request = make!(EvoRun {
        seed,
        exact: Some(exact),
        strict: Some(strict),
        formats: Some(vec![EvoFormat::Aus, EvoFormat::Tab, EvoFormat::Htm]),
        language: Some(language),
        title: title.or_else(|| Some(folder::tournament_name(&file).to_string_lossy().into_owned())),
        threads: job.threads,
    });
    let mut result = job::watch(&mut input, request, |bar, standings| {
        if !quiet && !job.json {
            live.show(bar, &standings);
        }
        standings.progress
    })?;

    let texts = result.files.take().unwrap_or_default();
    let texts = [texts.aus, texts.tab, texts.htm].map(Option::unwrap_or_default);
    let table = texts[0].trim_end().to_owned();
    // Saving comes first, so that a closed pipe loses nothing; and if it fails, the table is still printed.
    let saved = match result.reason {
        EvoReason::Done => folder::save(&targets.iter().cloned().zip(texts).collect::<Vec<_>>()),
        _ => Err(anyhow!("stopped after {} rounds; no file was written", result.rounds)),
    };
    let printed = match job.json {
        true => output::json(&result),
        false if result.rounds == 0 && saved.is_err() || quiet && saved.is_ok() => Ok(()),
        false => output::line(table),
    };
    for (what, paths) in [("Kept the earlier files as", &saved?[..]), ("Wrote", &targets)] {
        if !quiet && !paths.is_empty() {
            let paths: Vec<_> = paths.iter().map(|path| folder::shown(path)).collect();
            remark(format_args!("{what} {}", paths.join(", ")));
        }
    }
    printed
}

fn targets(file: &Path, out: Option<&Path>, exact: bool) -> [PathBuf; 3] {
    let name = folder::tournament_name(file);
    let start = out.map_or_else(|| file.with_file_name(name), |out| out.join(name));
    let kind = if exact { "-exact" } else { "" };
    Format::ALL.map(|format| folder::with_suffix(&start, &format!("{kind}.{}", format.extension())))
}
