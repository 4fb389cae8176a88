//! `spielwerk tables`.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::{builder::PossibleValuesParser, value_parser};
use serde_json::json;
use spielwerk_engine::endgame::{BUILT_IN, Census, MAX_PIECES, Tables, VARIANTS, folder::file_name, is_outdated};
use spielwerk_files as files;

use super::output;
use crate::complaint::bad_input;

const MAX_FILE_BYTES: u64 = 2 << 30;

/// Build the endgame tables of checkers, for --tables
///
/// The English ones to four pieces are built in. Five take about a minute to build, and six 15 minutes of CPU time and 4 GiB of memory.
/// Files that the folder has are checked and kept, and those of release 0.1.0 are built anew.
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk tables --pieces 6 --out tables && spielwerk serve --tables tables")]
pub(super) struct Args {
    /// The variant, on its usual board
    #[arg(long, default_value = "english", value_parser = PossibleValuesParser::new(VARIANTS.map(|(variant, _)| variant.name())))]
    variant: String,
    /// The most pieces, which is 5 in international draughts; in English checkers 4 writes a copy of the built-in tables
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(BUILT_IN as i64..=MAX_PIECES as i64))]
    pieces: u32,
    /// The folder to fill
    #[arg(long, value_name = "DIR", default_value = "tables")]
    out: PathBuf,
    /// Threads to solve on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Args { variant, pieces, out, threads, json }: Args) -> Result<()> {
    let (variant, most) = VARIANTS.into_iter().find(|(it, _)| it.name() == variant).expect("clap has checked it");
    if pieces > most {
        return Err(bad_input(format!("the tables of the variant {} have {most} pieces at most", variant.name())));
    }
    let threads = threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    fs::create_dir_all(&out).map_err(|error| bad_input(format!("cannot create {}: {error}", out.display())))?;
    let (mut tables, mut listed) =
        (if pieces == BUILT_IN { Tables::none(variant) } else { Tables::least(variant) }, Vec::new());
    for pieces in tables.next_pieces()..=pieces {
        let path = out.join(file_name(variant, pieces));
        let census = if is_current(&path) { None } else { Some(build(&tables, &path, threads)?) };
        tables.add_file(&path, usize::MAX).map_err(bad_input)?;
        if !json {
            output::line(format_args!(
                "{}: {}",
                path.display(),
                census.map_or("whole, and kept".to_owned(), describe)
            ))?;
        }
        listed.push(json!({"pieces": pieces, "file": path.to_string_lossy(), "solved": census}));
    }
    if json { output::json(&json!({ "tables": listed })) } else { Ok(()) }
}

/// Whether there is a file that need not be built, as one of an earlier release must.
fn is_current(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    path.exists() && !(read.is_ok() && is_outdated(&start))
}

fn build(tables: &Tables, path: &Path, threads: usize) -> Result<Census> {
    // A folder that takes no file should say so before the work.
    let mut target = files::Target::new(path).adopt_if(MAX_FILE_BYTES, is_outdated);
    target.check_free()?;
    let bar = output::progress_bar(tables.next_size()).with_message(format!("solving {}", path.display()));
    let (file, census) = tables.solve_next(threads, &|positions| bar.inc(positions));
    target.write(file)?;
    Ok(census)
}

fn describe(Census { wins, draws, losses, longest }: Census) -> String {
    format!("{wins} wins, {draws} draws and {losses} losses for the mover; the longest win takes {longest} plies")
}
