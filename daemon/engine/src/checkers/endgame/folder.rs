//! The tables in a user's folder.

use std::{fs, path::Path, sync::Arc};

use super::{BUILT_IN, MAX_PIECES, Tables};
use crate::{EndgameError, endgames::GameTables};

pub fn file_name(pieces: u32) -> String {
    format!("checkers-{pieces}.tables")
}

pub(crate) fn open(folder: &Path) -> Result<Option<GameTables>, EndgameError> {
    let (mut tables, mut files) = (Tables::built_in(), Vec::new());
    for name in (BUILT_IN + 1..=MAX_PIECES).map(file_name).take_while(|name| folder.join(name).exists()) {
        let path = folder.join(&name);
        let refusal = |cause| EndgameError { path: path.clone(), cause };
        let bytes = fs::read(&path).map_err(|error| refusal(error.to_string()))?;
        let advice = |fault| refusal(format!("{fault}; delete it, and `spielwerk tables` builds it anew"));
        tables.add_file(&bytes).map_err(advice)?;
        files.push(name);
    }
    let has_any = !files.is_empty() || folder.join(file_name(BUILT_IN)).exists();
    Ok(has_any.then(|| GameTables { files, tables: Arc::new(tables) }))
}
