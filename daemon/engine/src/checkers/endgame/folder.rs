//! The tables in a user's folder.

use std::{path::Path, sync::Arc};

use spielwerk_games::checkers::Variant;

use super::{BUILT_IN, MAX_PIECES, Tables};
use crate::{EndgameError, endgames::GameTables};

/// A larger file would take over a tenth of a second to check before the first search.
const CHECKED_BYTES: usize = 256 << 20;

/// The variants that have tables, each with its most pieces.
pub const VARIANTS: [(Variant, u32); 2] = [(Variant::English, MAX_PIECES), (Variant::International, 5)];

pub fn file_name(variant: Variant, pieces: u32) -> String {
    match variant {
        Variant::English => format!("checkers-{pieces}.tables"),
        _ => format!("checkers-{}-{pieces}.tables", variant.name()),
    }
}

/// Its tables are a `Vec<Tables>`, with one for each variant that has files.
pub(crate) fn open(folder: &Path) -> Result<Option<GameTables>, EndgameError> {
    let (mut found, mut files) = (Vec::new(), Vec::new());
    for (variant, max_pieces) in VARIANTS {
        let path = |pieces| folder.join(file_name(variant, pieces));
        let Some(most) = (BUILT_IN..=max_pieces).rfind(|&pieces| path(pieces).exists()) else { continue };
        let mut tables = Tables::least(variant);
        for pieces in tables.next_pieces()..=most {
            // A win of many pieces goes on with fewer, and could not be played out without their tables.
            if !path(pieces).exists() {
                let cause =
                    format!("it needs {} beside it, which `spielwerk tables` builds", file_name(variant, pieces));
                return Err(EndgameError { path: path(most), cause });
            }
            tables.add_file(&path(pieces), CHECKED_BYTES)?;
            files.push(file_name(variant, pieces));
        }
        found.push(tables);
    }
    Ok((!found.is_empty()).then(|| GameTables { files, tables: Arc::new(found) }))
}
