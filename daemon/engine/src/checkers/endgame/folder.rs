//! The tables in a user's folder.

use std::{path::Path, sync::Arc};

use super::{BUILT_IN, MAX_PIECES, Tables};
use crate::{EndgameError, endgames::GameTables};

/// A larger file would take over a tenth of a second to check before the first search.
const CHECKED_BYTES: usize = 256 << 20;

pub fn file_name(pieces: u32) -> String {
    format!("checkers-{pieces}.tables")
}

pub(crate) fn open(folder: &Path) -> Result<Option<GameTables>, EndgameError> {
    let path = |pieces| folder.join(file_name(pieces));
    let Some(most) = (BUILT_IN..=MAX_PIECES).rfind(|&pieces| path(pieces).exists()) else { return Ok(None) };
    let mut tables = Tables::built_in();
    for pieces in BUILT_IN + 1..=most {
        // A win of many pieces goes on with fewer, and could not be played out without their tables.
        if !path(pieces).exists() {
            let cause = format!("it needs {} beside it, which `spielwerk tables` builds", file_name(pieces));
            return Err(EndgameError { path: path(most), cause });
        }
        tables.add_file(&path(pieces), CHECKED_BYTES)?;
    }
    Ok(Some(GameTables { files: (BUILT_IN + 1..=most).map(file_name).collect(), tables: Arc::new(tables) }))
}
