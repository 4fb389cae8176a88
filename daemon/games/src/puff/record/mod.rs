//! Games on file: our own record, which keeps every rule, and the match files of other backgammon programs.

mod mat_cells;
mod mat_header;
mod mat_reader;
mod mat_writer;
mod native;

use crate::record::Format;

pub(super) const PUFF: Format = Format {
    name: "puff",
    extension: "puff",
    holds_many: true,
    fit: native::fit,
    read: native::read,
    write: native::write,
};

pub(super) const MAT: Format = Format {
    name: "mat",
    extension: "mat",
    holds_many: false,
    fit: mat_reader::fit,
    read: mat_reader::read,
    write: mat_writer::write,
};

/// The lines that are not blank, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty())
}
