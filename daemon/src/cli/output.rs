//! Printing results and progress.

use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

pub(super) use crate::complaint::printable;

/// Unlike `println!`, it does not panic when the pipe is closed.
pub(super) fn line(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// On standard error, apart from the results.
pub(super) fn note(text: impl Display) {
    eprintln!("note: {}", printable(&text.to_string()));
}

pub(super) fn note_backup(backup: Option<PathBuf>) {
    if let Some(path) = backup {
        note(format_args!("the earlier file is kept as {}", path.display()));
    }
}

pub(super) fn json(value: &impl Serialize) -> Result<()> {
    line(serde_json::to_string(value)?)
}

/// A bar on standard error, which shows only on a terminal and clears itself when it is dropped.
pub(super) fn progress_bar(steps: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed} {wide_msg}").expect("the template is valid");
    let bar = ProgressBar::new(steps).with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

/// Rows in columns: the first `text_columns` flush left, the others flush right.
pub(super) fn columns(rows: &[Vec<String>], text_columns: usize) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let pad = |(column, cell): (usize, &String)| match " ".repeat(widths[column] - cell.width()) {
        padding if column < text_columns => format!("{cell}{padding}"),
        padding => padding + cell,
    };
    let lines =
        rows.iter().map(|row| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

/// The same under a row of headings.
pub(super) fn headed(headings: &[&str], rows: impl Iterator<Item = Vec<String>>, text_columns: usize) -> String {
    let headings = headings.iter().map(ToString::to_string).collect();
    columns(&[headings].into_iter().chain(rows).collect::<Vec<_>>(), text_columns)
}
