//! A copy of an entry's folder that never changes.

use std::{
    io,
    path::{Path, PathBuf},
};

use spielwerk_engine::Control;
use spielwerk_resources::Sandbox;

use super::{build, built::Entry, cache, files::Files, problem::Problem, recipe::Recipe};

const SOURCE: &str = "source";

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub digest: String,
    /// In the cache.
    folder: PathBuf,
}

impl Snapshot {
    /// Fails if the cache cannot be used, which is no entry's fault.
    pub fn check_cache() -> io::Result<()> {
        cache::root().map(drop)
    }

    pub fn take(files: &Files) -> io::Result<Self> {
        let snapshot = Self::at(&files.digest()?)?;
        cache::make_once(&snapshot.folder.join(SOURCE), |draft| {
            files.copy_to(draft)?;
            if Files::list(draft)?.digest()? == snapshot.digest { Ok(()) } else { Err(changed()) }
        })?;
        Ok(snapshot)
    }

    /// What the folder holds, or what it held when it had that digest.
    pub fn of(folder: &Path, digest: Option<&str>) -> io::Result<Self> {
        let kept = digest.map(Self::at).transpose()?.filter(|kept| kept.folder.join(SOURCE).exists());
        let snapshot = kept.map_or_else(|| Self::take(&Files::list(folder)?), Ok)?;
        if digest.is_none_or(|digest| digest == snapshot.digest) { Ok(snapshot) } else { Err(changed()) }
    }

    fn at(digest: &str) -> io::Result<Self> {
        let digest = String::from_iter(digest.chars().filter(char::is_ascii_hexdigit));
        Ok(Self { folder: cache::root()?.join(&digest), digest })
    }

    pub fn files(&self) -> io::Result<Files> {
        Ok(Files::list(&self.folder.join(SOURCE))?.unwrapped())
    }

    /// Such as `Python`.
    pub fn kind(&self) -> &'static str {
        self.recipe().map_or("unknown", |recipe| recipe.kind)
    }

    /// Whether it holds anything to build or to run.
    pub fn is_recognised(&self) -> bool {
        self.recipe().is_ok()
    }

    fn recipe(&self) -> Result<Recipe, Problem> {
        Recipe::of(&self.files()?)
    }

    /// Builds it unless that has been done, in a sandbox if it is to play in one.
    pub fn build(&self, sandbox: Option<Sandbox>, control: &Control) -> Result<Entry, Problem> {
        cache::touch(&self.folder)?;
        let (files, folder) = (self.files()?, self.folder.join(if sandbox.is_some() { "confined" } else { "trusted" }));
        let recipe = Recipe::of(&files)?;
        cache::make_once(&folder, |draft| match &recipe.build {
            Some(script) => build::run(script, &files.root, draft, sandbox, control),
            None => Ok(files.copy_to(draft)?),
        })?;
        Entry::new(folder, recipe, sandbox)
    }
}

fn changed() -> io::Error {
    io::Error::other("its folder has changed meanwhile")
}
