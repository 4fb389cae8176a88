//! The flag `--openings`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;
use spielwerk_arena::openings::read_book;
use spielwerk_protocol::{Book, Match};

use super::output::printable;
use crate::complaint::bad_input;

/// Gives a request the book that `--openings` names.
pub(super) fn add_openings(request: &mut Match, book: Option<PathBuf>) -> Result<()> {
    match book.map(|path| (built_in_book(&path), path)) {
        Some((Some(book), _)) => request.book = Some(book),
        Some((None, path)) if !path.exists() && path.extension().is_none() => {
            let built_in = "the built-in openings are balanced, unbalanced and three-move";
            return Err(bad_input(format!("there is no file {}, and {built_in}", path.display())));
        }
        Some((None, path)) => {
            let rules = request.rules.get_or_insert_default();
            let (openings, warnings) = read_book(&path, &request.game, rules, request.opening_plies)?;
            warnings.iter().for_each(|warning| eprintln!("warning: {}", printable(warning)));
            (request.openings, request.book) = (Some(openings), None);
        }
        None => {}
    }
    Ok(())
}

/// A file of the same name comes first.
fn built_in_book(path: &Path) -> Option<Book> {
    serde_json::from_value(json!(path.file_name()?.to_str()?)).ok().filter(|_| !path.is_file())
}
