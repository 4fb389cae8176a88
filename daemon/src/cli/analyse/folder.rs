//! A player's trend over a folder of records.

use std::{
    collections::HashSet,
    fs,
    hash::{BuildHasher, RandomState},
    path::Path,
    process::ExitCode,
};

use anyhow::Result;
use serde_json::json;
use spielwerk_files::{self as files, Target};
use spielwerk_service::{
    records::Source,
    review::{self, Session, Trend},
};

use super::{
    args::Args,
    listing,
    record::{MAX_FILE_BYTES, Reviewer, format_of, hints, is_page, write},
};
use crate::{cli::output, complaint::bad_input};

pub(super) fn run(args: &Args, game: Option<&str>, folder: &Path) -> Result<ExitCode> {
    if args.index.is_some() || args.out.as_deref().is_some_and(|out| !is_page(out)) {
        return Err(bad_input("a folder takes no --index, and its --out is a page whose name ends in .html"));
    }
    args.out.iter().try_for_each(|out| Target::new(out).check_writable())?;
    let listed =
        fs::read_dir(folder).map_err(|error| bad_input(format!("cannot read {}: {error}", folder.display())))?;
    let mut paths: Vec<_> = listed.flatten().map(|entry| entry.path()).filter(|path| is_record(path)).collect();
    paths.sort();

    let (mut reviewer, mut sessions) = (Reviewer::new(args, false)?, Vec::new());
    let (hasher, mut seen) = (RandomState::new(), HashSet::new());
    for path in paths {
        let text = files::read_text(&path, MAX_FILE_BYTES)?;
        if !seen.insert(hasher.hash_one(&text)) {
            output::note(format_args!("{} is left out: it is a copy of another file", path.display()));
            continue;
        }
        let entries = match Source::new(&text, &hints(game, &path)).and_then(|source| source.entries(None)) {
            Ok(entries) => entries,
            Err(error) => {
                output::note(format_args!("{} is left out: {}", path.display(), error.message));
                continue;
            }
        };
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (mut date, mut players) = (None, Vec::new());
        for entry in entries {
            let Some(reviewed) = reviewer.review(&path, entry)? else { continue };
            if args.json {
                let mut line = listing::json(&reviewed);
                line["file"] = json!(file);
                output::json(&line)?;
            }
            date.get_or_insert_with(|| Session::date_of(&reviewed.game.tags));
            players.extend([reviewed.review.white, reviewed.review.black]);
        }
        sessions.push(Session { file, date: date.unwrap_or_default(), players: review::by_name(&players) });
    }

    let trend = Trend::new(sessions, args.player.as_deref());
    let trend = trend.map_err(|message| bad_input(format!("{}: {message}", folder.display())))?;
    if args.json {
        output::json(&json!({ "trend": trend }))?;
    } else {
        let rows = trend.rows().map(|row| row.iter().map(|cell| output::printable(cell)).collect());
        let (files, total) =
            (output::headed(&Trend::HEADINGS, rows, 3), listing::summary(std::slice::from_ref(&trend.total)));
        output::line(format_args!("{files}\n\n{total}\n\n{}", output::printable(&trend.sentence())))?;
    }
    args.out.iter().try_for_each(|out| write(out, &review::trend_page(&trend)))?;
    Ok(reviewer.exit_code)
}

/// Backgammon sites give their match files the ending `.txt`.
fn is_record(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_text = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
    path.is_file() && !is_hidden && (is_text || format_of(path).is_some())
}
