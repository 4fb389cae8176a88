//! The endgame tables that a user has given, whichever games they are for.

use std::{
    any::Any,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Tables beyond the built-in ones. Clones share them, and the default holds none.
#[derive(Clone, Default)]
pub struct Endgames(Option<Arc<Folder>>);

struct Folder {
    path: PathBuf,
    games: Vec<(&'static str, GameTables)>,
}

/// What one game has found in a folder.
pub(crate) struct GameTables {
    /// The names of the files that add to the built-in tables.
    pub(crate) files: Vec<String>,
    /// Only the game knows the type.
    pub(crate) tables: Arc<dyn Any + Send + Sync>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot use {}: {cause}", path.display())]
pub struct EndgameError {
    pub path: PathBuf,
    pub cause: String,
}

impl Endgames {
    pub(crate) fn new(folder: &Path, games: Vec<(&'static str, GameTables)>) -> Self {
        Self(Some(Arc::new(Folder { path: folder.to_owned(), games })))
    }

    pub fn folder(&self) -> Option<&Path> {
        self.0.as_deref().map(|folder| &*folder.path)
    }

    /// The names of the files that searches of this game use. Tables are exact, so a name says what a file holds.
    pub fn files(&self, game: &str) -> &[String] {
        self.of(game).map_or(&[], |found| &found.files)
    }

    pub(crate) fn tables<T: Any + Send + Sync>(&self, game: &str) -> Option<Arc<T>> {
        self.of(game)?.tables.clone().downcast().ok()
    }

    fn of(&self, game: &str) -> Option<&GameTables> {
        self.0.as_ref()?.games.iter().find(|(name, _)| *name == game).map(|(_, found)| found)
    }
}
