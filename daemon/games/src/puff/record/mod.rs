//! Games on file: our own record, which keeps every rule, and the files of other backgammon programs.

mod foreign;
mod lines;
mod mat_cells;
mod mat_header;
mod mat_reader;
mod mat_replay;
mod mat_split;
mod mat_writer;
mod movetext;
mod native;
mod sgf_names;
mod sgf_reader;
mod sgf_setup;
mod sgf_syntax;
mod sgf_writer;

use crate::record::Format;

pub(super) const PUFF: Format = Format {
    name: "puff",
    extension: "puff",
    holds_many: true,
    fit: native::fit,
    read: native::read,
    write: native::write,
    drops: |_| Vec::new(),
};

pub(super) const MAT: Format = Format {
    name: "mat",
    extension: "mat",
    holds_many: false,
    fit: mat_reader::fit,
    read: mat_reader::read,
    write: mat_writer::write,
    drops: |_| Vec::new(),
};

pub(super) const SGF: Format = Format {
    name: "sgf",
    extension: "sgf",
    holds_many: false,
    fit: sgf_reader::fit,
    read: sgf_reader::read,
    write: sgf_writer::write,
    drops: sgf_writer::drops,
};
