//! The plugins of a session: those that it was given, and those in the usual folders.

use std::{
    env::{self, consts::DLL_EXTENSION},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use spielwerk_resources::{Plugin, PluginStatus};

use super::{allowance::Allowance, library::Library};
use crate::os;

/// How long a library may hold up requests that do not name it, counted from when it began to load.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Catalogue {
    given: Vec<Arc<Library>>,
    /// The folders are read when a name is first looked for.
    found: OnceLock<Vec<Arc<Library>>>,
    allowance: Allowance,
}

/// The folders in which plugins are looked for, in that order.
pub fn folders() -> Vec<PathBuf> {
    let listed = env::var_os("SPIELWERK_BOTS").map_or(Vec::new(), |list| env::split_paths(&list).collect());
    let beside = env::current_exe().ok().and_then(|executable| Some(executable.parent()?.to_owned()));
    let data = os::data_folder().map(|folder| folder.join("spielwerk/bots"));
    listed.into_iter().filter(|folder| folder != Path::new("")).chain(data).chain(beside).collect()
}

impl Catalogue {
    pub(crate) fn new(plugins: &[(Option<String>, PathBuf)], allowance: Allowance) -> Result<Self, String> {
        let open = |(name, path): &(Option<String>, PathBuf)| {
            Library::new(path, name.clone(), allowance)
                .map_err(|error| format!("no plugin at {}: {error}", path.display()))
        };
        Ok(Self { given: plugins.iter().map(open).collect::<Result<_, _>>()?, found: OnceLock::new(), allowance })
    }

    pub fn given(&self) -> &[Arc<Library>] {
        &self.given
    }

    /// Every library once, all of them loading side by side.
    pub fn all(&self) -> Vec<&Arc<Library>> {
        let mut libraries = Vec::from_iter(&self.given);
        for found in self.found() {
            if !libraries.iter().any(|listed| listed.path == found.path && listed.given_name.is_none()) {
                libraries.push(found);
            }
        }
        libraries.iter().for_each(|library| library.begin());
        libraries
    }

    pub(crate) fn loaded(&self) -> Vec<Arc<Plugin>> {
        let ready = |library: &Arc<Library>| match library.status(|began| Some(began + PATIENCE)) {
            PluginStatus::Loaded(plugin) => {
                Some((!self.is_given(library) && library.label != plugin.kind.name, plugin))
            }
            PluginStatus::Loading(_) | PluginStatus::Failed(_) => None,
        };
        let mut loaded: Vec<_> = self.all().into_iter().filter_map(ready).collect();
        loaded.sort_by_key(|&(is_misnamed, _)| is_misnamed);
        loaded.into_iter().map(|(_, plugin)| plugin).collect()
    }

    /// A file that is called after the plugin is tried before the others of the folders, so that as a rule no other
    /// has to be loaded.
    pub(crate) fn find(&self, name: &str, deadline: Option<Instant>) -> Option<PluginStatus> {
        let look = |library: &Arc<Library>| {
            let is_meant = library.label == name;
            if is_meant {
                library.forgive();
            }
            let end = |began| deadline.into_iter().chain((!is_meant).then_some(began + PATIENCE)).min();
            let status = library.status(end);
            let settles = match &status {
                PluginStatus::Loaded(plugin) => plugin.kind.name == name,
                PluginStatus::Loading(began) => is_meant || began.elapsed() < PATIENCE,
                PluginStatus::Failed(_) => is_meant,
            };
            settles.then_some(status)
        };
        let given = self.given.iter().filter(|library| library.given_name.as_ref().is_none_or(|given| given == name));
        let called_so = self.found().iter().filter(|library| library.label == name);
        let others = || self.all().into_iter().filter(|library| !self.is_given(library));
        given.chain(called_so).find_map(look).or_else(|| others().find_map(look))
    }

    fn found(&self) -> &[Arc<Library>] {
        let open = |path: PathBuf| Library::new(&path, None, self.allowance).ok();
        self.found.get_or_init(|| folders().iter().flat_map(|folder| libraries_in(folder)).filter_map(open).collect())
    }

    fn is_given(&self, library: &Arc<Library>) -> bool {
        self.given.iter().any(|given| Arc::ptr_eq(given, library))
    }
}

fn libraries_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_library = |path: &PathBuf| path.extension().is_some_and(|end| end == DLL_EXTENSION || end == "so");
    let mut paths: Vec<PathBuf> = paths.filter(|path| is_library(path) && path.is_file()).collect();
    paths.sort();
    paths
}
