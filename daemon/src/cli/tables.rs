//! `spielwerk tables`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::value_parser;
use serde_json::json;
use spielwerk_engine::endgame::{BUILT_IN, Census, MAX_PIECES, Tables, folder::file_name};
use spielwerk_files as files;

use super::output;
use crate::complaint::bad_input;

const MAX_FILE_BYTES: u64 = 2 << 30;

/// Build the endgame tables of 8x8 checkers, for --tables
///
/// Those to four pieces are built in. Five take 150 MB of memory, and six 2.6 GB, or 5 GB to build.
/// Files that the folder has are kept.
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk tables --pieces 6 --out tables && spielwerk serve --tables tables")]
pub(super) struct Args {
    /// The most pieces; 4 writes a copy of the built-in tables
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

pub(super) fn run(Args { pieces, out, threads, json }: Args) -> Result<()> {
    let threads = threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    fs::create_dir_all(&out).map_err(|error| bad_input(format!("cannot create {}: {error}", out.display())))?;
    let (mut tables, mut listed) = (if pieces == BUILT_IN { Tables::none() } else { Tables::built_in() }, Vec::new());
    while tables.pieces() < pieces {
        let path = next_file(&tables, &out);
        let census = if path.exists() {
            add(&mut tables, &path).map(|()| None)
        } else {
            build(&mut tables, &path, threads).map(Some)
        }?;
        if !json {
            output::line(format_args!(
                "{}: {}",
                path.display(),
                census.map_or("whole, and kept".to_owned(), describe)
            ))?;
        }
        listed.push(json!({"pieces": tables.pieces(), "file": path.to_string_lossy(), "solved": census}));
    }
    if json { output::json(&json!({ "tables": listed })) } else { Ok(()) }
}

fn next_file(tables: &Tables, folder: &Path) -> PathBuf {
    folder.join(file_name((tables.pieces() + 1).max(BUILT_IN)))
}

fn add(tables: &mut Tables, path: &Path) -> Result<()> {
    let refusal =
        |fault| format!("cannot use {}: {fault}; delete it, and `spielwerk tables` builds it anew", path.display());
    tables.add_file(&files::read(path, MAX_FILE_BYTES)?).map_err(|fault| bad_input(refusal(fault)))
}

fn build(tables: &mut Tables, path: &Path, threads: usize) -> Result<Census> {
    // A folder that takes no file should say so before the work.
    let mut target = files::Target::new(path);
    target.check_writable()?;
    let bar = output::progress_bar(tables.next_size()).with_message(format!("solving {}", path.display()));
    let census = tables.solve_next(threads, &|values| bar.inc(values));
    bar.set_message(format!("packing {}", path.display()));
    target.write(tables.latest_file())?;
    Ok(census)
}

fn describe(Census { wins, draws, losses, longest }: Census) -> String {
    format!("{wins} wins, {draws} draws and {losses} losses for the mover; the longest win takes {longest} plies")
}
