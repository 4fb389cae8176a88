//! The review of a file's games, one `analyse` job for each.

use std::{collections::BTreeSet, path::Path, process::ExitCode};

use anyhow::{Context, Result};
use spielwerk_engine::registry;
use spielwerk_files::{self as files, Target};
use spielwerk_protocol::{Analyse, Client, Import, ImportError, Millis, make};
use spielwerk_service::{
    records::{self, Entry, Source},
    review::{self, ReviewedGame},
};

use super::{args::Args, listing, position};
use crate::{cli::output, complaint::bad_input};

/// The records of a large tournament take some hundred megabytes.
pub(super) const MAX_FILE_BYTES: u64 = 1 << 30;

pub(super) struct Reviewer<'a> {
    args: &'a Args,
    client: Client,
    annotate: bool,
    pub(super) notices: BTreeSet<String>,
    /// 2 once a game could not be read.
    pub(super) exit_code: ExitCode,
}

impl<'a> Reviewer<'a> {
    pub(super) fn new(args: &'a Args, annotate: bool) -> Result<Self> {
        if !args.rules.is_empty() {
            return Err(bad_input("a record brings its own rules, so it takes no --rule or --rules"));
        } else if args.rollout.is_some() {
            return Err(bad_input("--rollout is for one position; paste its ID or give it with --position"));
        }
        Ok(Self { args, client: args.bot.connect()?, annotate, notices: BTreeSet::new(), exit_code: ExitCode::SUCCESS })
    }

    /// Reports the faults and doubts of a game, and reviews it if it could be read.
    pub(super) fn review(
        &mut self,
        path: &Path,
        Entry { index, game, warnings }: Entry,
    ) -> Result<Option<ReviewedGame>> {
        let tell = |kind: &str, fault: &ImportError| {
            eprintln!(
                "{}",
                output::printable(&format!("{kind}: {}: line {}: {}", path.display(), fault.line, fault.message))
            );
        };
        warnings.iter().for_each(|warning| tell("warning", warning));
        let Ok(game) = game.inspect_err(|error| tell("error", error)) else {
            self.exit_code = ExitCode::from(2);
            return Ok(None);
        };
        let Args { depth, nodes, movetime, .. } = *self.args;
        let (bot, options) = self.args.bot.resolve(&game.game)?;
        let mut request = make!(Analyse { bot, options: Some(options), depth, nodes, movetime: movetime.map(Millis) });
        (request.games, request.annotate) = (Some(vec![game.clone().into()]), Some(self.annotate));
        let bar = output::progress_bar(1).with_message(output::printable(&format!("{}, game {index}", path.display())));
        let mut review = self.client.watch(&request, |progress| {
            bar.set_length(progress.total.max(1) as u64);
            bar.set_position(progress.done as u64);
        })?;
        if let Some(notice) = review.notice.filter(|notice| self.notices.insert(notice.clone())) {
            bar.suspend(|| output::note(notice));
        }
        Ok(review.games.pop().map(|review| ReviewedGame { index, game, review }))
    }
}

pub(super) fn hints(game: Option<&str>, path: &Path) -> Import {
    make!(Import { game: game.map(str::to_owned), name: Some(path.to_string_lossy().into_owned()) })
}

pub(super) fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["html", "htm"].iter().any(|it| ending.eq_ignore_ascii_case(it)))
}

/// Keeps what the file held before under another name.
pub(super) fn write(path: &Path, text: &str) -> Result<()> {
    let backup = Target::new(path).write_with_backup(text)?;
    backup
        .inspect(|backup| output::note(format_args!("the earlier {} is kept as {}", path.display(), backup.display())));
    Ok(())
}

pub(super) fn run(args: &Args, game: Option<&str>, path: &Path) -> Result<ExitCode> {
    if args.player.is_some() {
        return Err(bad_input("--player picks whose trend a folder shows, and this is no folder"));
    }
    let in_file = |error: spielwerk_protocol::Error| bad_input(format!("{}: {}", path.display(), error.message));
    let text = files::read_text(path, MAX_FILE_BYTES)?;
    let source = Source::new(&text, &hints(game, path)).map_err(in_file)?;
    let entries = source.entries(args.index).map_err(in_file)?;
    if let Some(game) = source.game_of_position().filter(|_| args.out.is_none()) {
        return position::run(args, game, Some(text.trim())).map(|()| ExitCode::SUCCESS);
    }
    let record_path = args.out.as_deref().filter(|out| !is_page(out));
    let format = record_path.and_then(format_of).or(Some(source.format()).filter(|&name| name != "position"));
    args.out.iter().try_for_each(|out| Target::new(out).check_writable())?;
    if record_path.is_some_and(|out| out.canonicalize().is_ok_and(|out| path.canonicalize().is_ok_and(|it| it == out)))
    {
        let is_left_out = |entry: &Entry| entry.game.is_err() || args.index.is_some_and(|index| index != entry.index);
        if let Some(Entry { index, game, .. }) = source.entries(None).map_err(in_file)?.find(is_left_out) {
            let why = game
                .err()
                .map_or(format!("game {index} is not chosen"), |bad| format!("line {}: {}", bad.line, bad.message));
            return Err(bad_input(format!(
                "{}: {why}; give another --out, or that game would be lost",
                path.display()
            )));
        }
    }

    let (mut reviewer, mut kept, mut totals) =
        (Reviewer::new(args, record_path.is_some())?, Vec::new(), listing::Totals::default());
    for entry in entries {
        // A format that cannot hold the game is refused before the work.
        if let (Some(out), Ok(game)) = (record_path, &entry.game) {
            records::write([game.clone()], format)
                .map_err(|error| bad_input(format!("{}: {}", out.display(), error.message)))?;
        }
        let Some(reviewed) = reviewer.review(path, entry)? else { continue };
        if args.json { output::json(&listing::json(&reviewed)) } else { output::line(listing::text(&reviewed)?) }?;
        totals.add(&reviewed);
        kept.extend(args.out.is_some().then_some(reviewed));
    }
    totals.text().filter(|_| !args.json).map_or(Ok(()), output::line)?;

    match args.out.as_deref().filter(|_| !kept.is_empty()) {
        Some(out) if is_page(out) => {
            let title = format!("Review of {}", path.file_name().unwrap_or_default().display());
            write(out, &review::page(&title, &kept, reviewer.notices.first().map(String::as_str))?)?;
        }
        Some(out) => {
            let exported = records::write(kept.into_iter().filter_map(|it| it.review.record), format)
                .with_context(|| out.display().to_string())?;
            exported
                .dropped
                .iter()
                .flatten()
                .for_each(|loss| output::note(format_args!("in {}, {loss}", out.display())));
            write(out, &exported.text)?;
        }
        None => {}
    }
    Ok(reviewer.exit_code)
}

/// The format that a file's ending names.
pub(super) fn format_of(path: &Path) -> Option<&'static str> {
    let mut formats = registry::games().flat_map(|entry| entry.family.formats);
    formats
        .find(|format| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(format.extension)))
        .map(|it| it.name)
}
